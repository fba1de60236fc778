#include "server/library/time_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "protocol/json.hpp"
#include "server/base/draft_file.hpp"
#include "server/base/random.hpp"
#include "server/judge/comparison.hpp"

namespace parley::library {
namespace {

using protocol::Json;
using std::chrono::milliseconds;

// For the solutions that are timed, while there is no limit yet.
constexpr std::chrono::seconds provisional_limit(60);

// Not the task's version: a corrected statement, or a newer Parley, must not move the limit.
std::string memo_key_of(const task::TaskSpec& spec) {
  std::string text = fmt::format("{} {}", spec.timing->multiplier, spec.timing->resolution.count());
  const auto add_files = [&](const task::Files& files) {
    for (const task::File& file : files) text += fmt::format(" {} {}", file.name, file.hash);
  };
  for (const task::FiledSolution& solution : spec.solutions) {
    text += fmt::format("\n{} {} {}", solution.program.path, solution.is_timed,
                        fmt::join(solution.timed_cases, " "));
    add_files(solution.program.files);
  }
  for (const task::Case& item : spec.cases) {
    text += fmt::format("\n{} {} {} {}", item.name, item.input, item.answer,
                        fmt::join(item.arguments, " "));
  }
  for (const auto& [role, program] : spec.programs) add_files(program.files);
  for (const auto& [language, files] : spec.source_rules.included) add_files(files);
  return fmt::format("{}-{}", spec.manifest.id, task::hash_of(text));
}

Json read_memo(const std::filesystem::path& memo) {
  const auto read = protocol::parse_json(base::read_file(memo, 1 << 24).value_or(""));
  return read && read->is_object() ? *read : Json::object();
}

// Finds the slowest case of the solutions that bound the time limit.
class Stopwatch {
 public:
  Stopwatch(const task::Task& task, const AddOptions& options, task::Words& notes)
      : task_(task), options_(options), judge_(*options.judge), notes_(notes) {}

  void time_solutions() {
    std::vector<task::FiledSolution> whole;
    std::vector<task::FiledSolution> in_part;
    for (const task::FiledSolution& solution : task_.spec().solutions) {
      if (solution.why_unfit) continue;
      if (solution.is_timed) whole.push_back(solution);
      if (!solution.timed_cases.empty()) in_part.push_back(solution);
    }
    total_ = whole.size() + in_part.size();
    tell_progress();
    if (!whole.empty()) time_whole(whole);
    for (const task::FiledSolution& solution : in_part) {
      time_part(solution);
      ++done_;
    }
  }

  milliseconds limit(const task::Timing& timing) const {
    const double steps =
        std::ceil(slowest_ms_ * timing.multiplier / static_cast<double>(timing.resolution.count()));
    return timing.resolution * std::max(1, static_cast<int>(steps));
  }

  // Whether this machine could judge them all.
  bool is_certain() const { return is_certain_ && !judge_.present_problem(); }

 private:
  void tell_progress() const { options_.on_progress({"timing the solutions", done_, total_}); }

  void time_whole(const std::vector<task::FiledSolution>& solutions) {
    const judge::ComparisonWatch watch{[&](double) { tell_progress(); },
                                       [&](std::size_t, const judge::Comparison&) { ++done_; }};
    for (const judge::Comparison& comparison :
         compare(task_, solutions, "", judge_, options_.threads, watch)) {
      if (comparison.skipped_because) {
        skip(comparison.path, *comparison.skipped_because);
      } else if (!comparison.as_expected) {
        notes_.push_back(comparison.path +
                         " does not get its verdict, so the time limit may be wrong; "
                         "`parley-server check` tells more");
      }
      for (const protocol::CaseResult& result : comparison.report.cases) add(result);
    }
  }

  // On the other cases it may run for ever.
  void time_part(const task::FiledSolution& solution) {
    judge::Job job{.task_version = task_.version(),
                   .files = task_.sources_of(solution.program.files)};
    if (const judge::Problem problem = judge_.problem_with(job.files))
      return skip(solution.program.path, *problem);
    for (const task::Case& item : task_.spec().cases) {
      const auto names_it = [&](const std::string& pattern) {
        return task::matches_pattern(pattern, item.name);
      };
      if (std::ranges::none_of(solution.timed_cases, names_it)) continue;
      tell_progress();
      job.cases = {{protocol::dump(case_json(item))}};
      const judge::JobResult result = judge_.judge(job);
      if (result.compile_error) return;
      add(result.sessions.front().result);
    }
  }

  void add(const protocol::CaseResult& result) {
    if (result.verdict == protocol::Verdict::judge_error) is_certain_ = false;
    if (task::status_of(result.verdict) != protocol::Verdict::time_limit)
      slowest_ms_ = std::max(slowest_ms_, result.cost->cpu_time_ms);
  }

  void skip(const std::string& path, const std::string& problem) {
    is_certain_ = false;
    notes_.push_back(
        fmt::format("{} is not timed, so the time limit may be too low: {}", path, problem));
  }

  const task::Task& task_;
  const AddOptions& options_;
  judge::CheckedJudge& judge_;
  task::Words& notes_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  int slowest_ms_ = 0;
  bool is_certain_ = true;
};

}  // namespace

std::optional<milliseconds> time_limit_for(const task::TaskSpec& spec, Versions& versions,
                                           const std::filesystem::path& memo,
                                           const AddOptions& options, task::Words& notes) {
  const task::Timing& timing = *spec.timing;
  const std::string key = memo_key_of(spec);
  Json limits = read_memo(memo);
  Json limit_ms = limits.value(key, Json());
  if (limit_ms.is_number_integer()) return milliseconds(limit_ms.get<std::int64_t>());

  for (const std::string& earlier : timing.earlier_keys) limit_ms = limits.value(earlier, limit_ms);
  if (!limit_ms.is_number_integer()) {
    if (options.judge == nullptr) return std::nullopt;
    if (!timing.obstacle.empty())
      throw std::runtime_error(spec.manifest.id + '/' + timing.obstacle);
    task::TaskSpec provisional = spec;
    provisional.manifest.limits.cpu_time = provisional_limit;
    provisional.timing.reset();
    const Versions::Draft draft(versions, std::move(provisional));
    Stopwatch stopwatch(draft.task(), options, notes);
    stopwatch.time_solutions();
    if (!stopwatch.is_certain()) return stopwatch.limit(timing);
    limit_ms = stopwatch.limit(timing).count();
    limits = read_memo(memo);  // another task may have been timed meanwhile
  }
  // An earlier key is blind to some changes, so it is used up.
  for (const std::string& earlier : timing.earlier_keys) limits.erase(earlier);
  limits[key] = limit_ms;
  base::DraftFile(memo, protocol::dump(limits)).publish_over();
  return milliseconds(limit_ms.get<std::int64_t>());
}

}  // namespace parley::library
