#include "server/judge/own_job.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/stress.hpp"
#include "protocol/text.hpp"
#include "server/judge/fresh_inputs.hpp"
#include "server/judge/job_run.hpp"
#include "server/task/practice.hpp"

namespace parley::judge {
namespace {

// A stress test is one upload, so it should cost about as much as one.
constexpr std::chrono::seconds max_stress_time(30);
constexpr int draws_after_a_failure = 20;

// The time for which the job is paused does not count, nor that of the first case, for which the
// task's programs may be built.
class StressTime {
 public:
  explicit StressTime(const OnProgress& on_progress) : on_progress_(on_progress) {}

  bool is_left() const { return spent_ < max_stress_time; }

  void spend_on(double share_done, const std::function<void()>& one_case) {
    on_progress_(share_done);
    const auto start = std::chrono::steady_clock::now();
    one_case();
    if (std::exchange(has_started_, true)) spent_ += std::chrono::steady_clock::now() - start;
  }

 private:
  const OnProgress& on_progress_;
  std::chrono::steady_clock::duration spent_{};
  bool has_started_ = false;
};

// Of the case that has failed, or else of the last one, which is then taken out.
task::SessionRecord stress_record(task::SessionRecord record, bool has_failed, std::size_t tried) {
  protocol::Json whole_case = protocol::Json::object();
  if (has_failed) {
    whole_case = protocol::Json::parse(record.whole_case);
  } else {
    record.transcript = "[]";
    record.answer.clear();
  }
  whole_case["tried"] = tried;
  record.whole_case = protocol::dump(whole_case);
  return record;
}

class Stress {
 public:
  Stress(CaseMaker& maker, const std::string& seed, const PlayOwnCase& play,
         const OnProgress& on_progress)
      : maker_(maker),
        inputs_(maker.task().spec(), maker.tools(), maker.work_folder(), seed),
        play_(play),
        time_(on_progress) {}

  task::SessionRecord run(std::size_t count) {
    const std::size_t calls = maker_.task().spec().generators.size();
    std::size_t position = 0;
    for (std::size_t i = 0; i < count && !failing_ && time_.is_left(); ++i) {
      position = std::max(position, protocol::stress_step(i, count, calls));
      while (!try_call(position, static_cast<double>(i) / static_cast<double>(count)) &&
             position + 1 < calls && time_.is_left())
        ++position;
    }
    for (int i = 0; i < draws_after_a_failure && failing_ && time_.is_left(); ++i)
      try_call(position, 1);
    if (tried_ == 0) return maker_.refusal("the task's generators give no new input that is legal");

    if (failing_) record_ = maker_.conclude(*failing_, std::move(record_));
    return stress_record(std::move(record_), failing_ != nullptr, tried_);
  }

 private:
  // False if the call gives no more inputs.
  bool try_call(std::size_t position, double share_done) {
    bool has_input = false;
    time_.spend_on(share_done, [&] {
      auto input = inputs_.draw(position);
      has_input = input.has_value();
      if (input && (!failing_ || input->size() < failing_->input().size()))
        try_input(std::move(*input));
    });
    return has_input;
  }

  void try_input(std::string input) {
    auto own = maker_.make(std::move(input));
    if (!own) return;
    task::SessionRecord record = maker_.play(**own, play_);
    if (record.result.verdict == protocol::Verdict::judge_error) return;
    ++tried_;
    const bool has_lost = record.result.verdict != protocol::Verdict::accepted;
    if (has_lost || !failing_) record_ = std::move(record);
    if (has_lost) failing_ = std::move(*own);
  }

  CaseMaker& maker_;
  FreshInputs inputs_;
  const PlayOwnCase& play_;
  StressTime time_;
  std::size_t tried_ = 0;
  std::unique_ptr<OwnCase> failing_;
  task::SessionRecord record_;  // of that, or else of the latest case
};

}  // namespace

bool is_own_job(const Job& job) {
  if (job.cases.size() != 1 || job.cases.front().place) return false;
  const auto whole_case = protocol::Json::parse(job.cases.front().whole_case);
  return whole_case.contains("input") || whole_case.contains("generate");
}

JobResult stress_game(const CaseContext& context, const languages::Program& program, const Job& job,
                      const OnProgress& on_progress) {
  const auto wanted = protocol::Json::parse(job.cases.front().whole_case);
  const std::size_t count = wanted.at("generate");
  const std::string seed = wanted.at("seed");
  StressTime time(on_progress);
  task::SessionRecord record;
  bool has_failed = false;
  std::size_t tried = 0;
  for (; tried < count && !has_failed && time.is_left(); ++tried) {
    const auto choice = protocol::stress_choice(context.task.manifest(), seed, tried, count);
    const auto match = task::practice_match(context.task, choice, job.options);
    const Job one{.options = job.options, .cases = {{match.value().reveal().whole_case}}};
    time.spend_on(static_cast<double>(tried) / static_cast<double>(count),
                  [&] { record = run_job(context, program, one, [](double) {}).sessions.at(0); });
    has_failed = record.result.verdict != protocol::Verdict::accepted;
  }
  return {.compiler_output = program.compiler_output,
          .sessions = {stress_record(std::move(record), has_failed, tried)}};
}

JobResult run_own_job(CaseMaker& maker, const languages::Program& program, const Job& job,
                      const OnProgress& on_progress) {
  const PlayOwnCase play = [&](const CaseContext& context) {
    const Job one{.cases = {{protocol::dump(case_json(context.task.spec().cases.front()))}}};
    return run_job(context, program, one, [](double) {}).sessions.at(0);
  };
  const auto wanted = protocol::Json::parse(job.cases.front().whole_case);
  task::SessionRecord record;
  try {
    record = wanted.contains("input")
                 ? play_own_input(maker, wanted.at("input"), play)
                 : Stress(maker, wanted.at("seed"), play, on_progress).run(wanted.at("generate"));
  } catch (const task::BrokenPackage& broken) {
    spdlog::error("stress of {}: {}", maker.task().manifest().id,
                  protocol::printable(broken.what()));
    record = maker.refusal("a program of the task does not build; the server's log has the cause");
  }
  record.result.id = base::fresh_id();
  record.result.trust = protocol::Trust::isolated;
  return {.compiler_output = program.compiler_output, .sessions = {std::move(record)}};
}

}  // namespace parley::judge
