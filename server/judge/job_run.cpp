#include "server/judge/job_run.hpp"

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "protocol/json.hpp"
#include "server/judge/marking.hpp"
#include "server/judge/task_type.hpp"
#include "server/judge/work_ahead.hpp"
#include "server/task/scoring.hpp"

namespace parley::judge {
namespace {

class JobRun {
 public:
  JobRun(const CaseContext& context, const languages::Program& program, const Job& job,
         const OnProgress& on_progress, JudgePool* pool)
      : context_(context),
        task_(context.task),
        program_(program),
        job_(job),
        on_progress_(on_progress),
        pool_(pool),
        places_(places_of(job)),
        to_run_(positions_to_run()),
        played_(job.cases.size()),
        ahead_(pool, job.cases.size(),
               [this] { return std::bind_front(&JobRun::run_from, this); }) {}

  JobResult run() {
    result_.compiler_output = program_.compiler_output;
    if (places_.empty()) {
      for (std::size_t i = 0; i < job_.cases.size(); ++i) add_record(i);
    } else if (has_every_stored_case()) {
      result_.grade = task::grade(
          task_.spec().scheme, task_.manifest().groups,
          {std::bind_front(&JobRun::mark, this), std::bind_front(run_grader, std::cref(context_))});
    } else {
      result_.grade = task::grade_suite(task_, places_, [this](std::size_t position) {
        add_record(position);
        return &result_.sessions.back().result;
      });
      // A drawn suite may be judged in parts, so it is graded once all are known.
      if (!task_.has_stored_cases()) result_.grade.reset();
    }
    return std::move(result_);
  }

 private:
  bool has_every_stored_case() const { return job_.cases.size() == task_.spec().cases.size(); }

  // For each case, the one that is run for it.
  std::vector<std::size_t> positions_to_run() const {
    std::vector<std::size_t> positions(job_.cases.size());
    for (std::size_t i = 0; i < positions.size(); ++i)
      positions[i] = has_every_stored_case() ? task_.spec().cases[i].same_as.value_or(i) : i;
    return positions;
  }

  void tell_progress(std::size_t position, double cases_done) const {
    on_progress_((static_cast<double>(position) + cases_done) /
                 static_cast<double>(job_.cases.size()));
  }

  void run_from(std::size_t position) {
    const Upload upload{program_, job_.files, job_.options, pool_,
                        std::bind_front(&JobRun::tell_progress, this, position)};
    for (PlayedCase& played :
         type_of(task_).run_case(context_, upload, std::span(job_.cases).subspan(position)))
      played_[position++] = std::move(played);
  }

  const PlayedCase& play(std::size_t position) {
    if (task_.has_stored_cases()) {
      ahead_.finish_first(std::span(to_run_).subspan(position),
                          [&] { tell_progress(position, 0); });
    } else if (!played_[position]) {
      run_from(position);
    }
    return played_[to_run_[position]].value();
  }

  const Award& add_record(std::size_t position) {
    const task::Case* stored = has_every_stored_case() ? &task_.spec().cases[position] : nullptr;
    const PlayedCase& played = play(position);
    task::SessionRecord& record = result_.sessions.emplace_back(played.record);
    record.result.id = base::fresh_id();
    if (!places_.empty()) record.result.place = places_[position];
    if (stored != nullptr) record.whole_case = protocol::dump(case_json(*stored));
    return played.award;
  }

  task::CaseMark mark(std::size_t position, const task::Grading& grading) {
    const Award& award = add_record(position);
    return mark_case(result_.sessions.back().result, award, grading,
                     program_.runs.empty() ? task_.manifest().limits.cpu_time
                                           : program_.only_run().limits.cpu_time);
  }

  const CaseContext& context_;
  const task::Task& task_;
  const languages::Program& program_;
  const Job& job_;
  const OnProgress& on_progress_;
  JudgePool* pool_;
  std::vector<protocol::Place> places_;
  std::vector<std::size_t> to_run_;
  std::vector<std::optional<PlayedCase>> played_;  // by position
  JobResult result_;
  WorkAhead ahead_;  // last, since its threads use the rest
};

}  // namespace

JobResult run_job(const CaseContext& context, const languages::Program& program, const Job& job,
                  const OnProgress& on_progress, JudgePool* pool) {
  return JobRun(context, program, job, on_progress, pool).run();
}

}  // namespace parley::judge
