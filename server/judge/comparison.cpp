#include "server/judge/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <stdexcept>

#include "protocol/json.hpp"
#include "server/judge/crew.hpp"
#include "server/task/practice.hpp"

namespace parley::judge {
namespace {

using protocol::Report;
using protocol::Verdict;

// Whether the result is the one that `wanted` stands for among a filed solution's verdicts.
bool fits(Verdict wanted, const Report& report, const std::optional<task::Grade>& grade) {
  // With no full marks, nothing tells a partial result from the best one.
  if (report.goal != protocol::Goal::full_marks && grade && grade->mark.is_accepted())
    return wanted == Verdict::partial || wanted == report.verdict;
  if (report.verdict == Verdict::compile_error || report.verdict == Verdict::judge_error ||
      report.verdict == Verdict::accepted) {
    return wanted == report.verdict;
  }
  if (wanted == Verdict::partial) return report.score > 0 || (grade && grade->mark.is_accepted());
  return wanted != Verdict::accepted &&
         (wanted == task::status_of(report.verdict) || (grade && wanted == grade->mark.status));
}

// Whoever checks a task is one of its judges.
JobResult judge_openly(CheckedJudge& checked_judge, const Job& job, const OnProgress& on_progress,
                       JudgePool& pool) {
  JobResult result = checked_judge.judge(job, on_progress, &pool);
  for (task::SessionRecord& session : result.sessions)
    session.result.message = message_for_judges(session);
  return result;
}

// A solution's results, case by case. Demands are also on the cases that grading had no need of,
// and each of those is run only when it is asked for.
class CaseResults {
 public:
  CaseResults(const task::TaskSpec& spec, const Report& report,
              std::function<protocol::CaseResult(const task::Case&)> run)
      : cases_(spec.cases), run_(std::move(run)) {
    for (const protocol::CaseResult& result : report.cases)
      known_[first_of(static_cast<std::size_t>(result.place->index))] = result;
  }

  // The positions of the cases that the pattern names, with those first that need no run.
  std::vector<std::size_t> named_by(const std::string& pattern) const {
    std::vector<std::size_t> positions;
    for (const bool is_known : {true, false}) {
      for (std::size_t i = 0; i < cases_.size(); ++i) {
        if (known_.contains(first_of(i)) == is_known &&
            (pattern.empty() || task::matches_pattern(pattern, cases_[i].name)))
          positions.push_back(i);
      }
    }
    return positions;
  }

  const protocol::CaseResult& at(std::size_t position) {
    const std::size_t first = first_of(position);
    if (!known_.contains(first)) known_[first] = run_(cases_[first]);
    return known_.at(first);
  }

 private:
  std::size_t first_of(std::size_t position) const {
    return cases_.at(position).same_as.value_or(position);
  }

  const std::vector<task::Case>& cases_;
  std::function<protocol::CaseResult(const task::Case&)> run_;
  std::map<std::size_t, protocol::CaseResult> known_;
};

std::string scope_of(const task::Demand& demand) {
  return demand.cases.empty() ? "" : fmt::format(" of {}", demand.cases);
}

bool permits_all(const task::Demand& demand) {
  const auto is_permitted = [&](Verdict status) {
    return std::ranges::count(demand.permitted, status) > 0;
  };
  return demand.permitted.empty() ||
         (is_permitted(Verdict::accepted) && is_permitted(Verdict::wrong_answer) &&
          is_permitted(Verdict::time_limit) && is_permitted(Verdict::runtime_error));
}

// Each says why the demand is not met, and is empty if it is.
std::string shortfall_in_cases(const task::TaskSpec& spec, const task::Demand& demand,
                               CaseResults& results) {
  const auto named = [&](const std::vector<Verdict>& verdicts) {
    task::Words names;
    for (const Verdict verdict : verdicts) {
      const auto name = spec.verdict_names.find(verdict);
      names.emplace_back(name != spec.verdict_names.end() ? name->second : name_of(verdict));
    }
    return fmt::format("{}", fmt::join(names, " or "));
  };
  bool has_required = demand.required.empty();
  bool has_message = demand.message.empty();
  for (const std::size_t position : results.named_by(demand.cases)) {
    if (has_required && has_message && permits_all(demand)) break;
    const protocol::CaseResult& result = results.at(position);
    const Verdict status = task::status_of(result.verdict);
    if (!demand.permitted.empty() && std::ranges::count(demand.permitted, status) == 0) {
      return fmt::format("{} got {}, and only {} is permitted: {}", spec.cases[position].name,
                         named({status}), named(demand.permitted), result.message);
    }
    has_required = has_required || std::ranges::count(demand.required, status) > 0;
    has_message = has_message || result.message.find(demand.message) != std::string::npos;
  }
  const std::string scope = scope_of(demand);
  if (!has_required) return fmt::format("no case{} got {}", scope, named(demand.required));
  if (!has_message) return fmt::format("no case{} has the message \"{}\"", scope, demand.message);
  return "";
}

std::string shortfall_in_score(const task::Demand& demand, const Report& report) {
  if (!demand.score) return "";
  const std::string scope = scope_of(demand);
  constexpr double rounding = 1e-6;
  const auto [least, most] = *demand.score;
  for (const std::string& name : demand.scored_groups) {
    const auto group = std::ranges::find(report.groups, name, &protocol::GroupResult::name);
    const double score = name.empty() ? report.score : group->score;
    if (score < least - rounding || score > most + rounding)
      return fmt::format("the score{} is {:g}, outside {:g}..{:g}", scope, score, least, most);
  }
  return demand.scored_groups.empty() ? fmt::format("there is no score{}", scope) : "";
}

Comparison compare_one(const task::Task& task, const task::FiledSolution& solution, Job job,
                       CheckedJudge& checked_judge, const OnProgress& on_progress,
                       JudgePool& pool) {
  Comparison comparison{solution.program.path, solution.expected, solution.why_unfit};
  job.files = task.sources_of(solution.program.files);
  if (!solution.why_unfit) comparison.skipped_because = checked_judge.problem_with(job.files);
  if (comparison.skipped_because) return comparison;

  const JobResult result = judge_openly(checked_judge, job, on_progress, pool);
  const Report& report = comparison.report = report_of(task.manifest(), places_of(job), result);
  if (!solution.group_demands.empty()) {
    if (result.compile_error || report.verdict == Verdict::judge_error) return comparison;
    comparison.shortfall = task::shortfall_of(solution.group_demands, report);
    comparison.as_expected = comparison.shortfall.empty();
  } else if (solution.demands.empty()) {
    const auto is_fitting = [&](Verdict wanted) { return fits(wanted, report, result.grade); };
    comparison.as_expected = std::ranges::any_of(solution.verdicts, is_fitting) &&
                             (!solution.expectation || is_met(*solution.expectation, report));
  } else if (!result.compile_error && report.verdict != Verdict::judge_error) {
    CaseResults results(task.spec(), report, [&](const task::Case& item) {
      job.cases = {{protocol::dump(case_json(item))}};
      return judge_openly(checked_judge, job, on_progress, pool).sessions.at(0).result;
    });
    comparison.as_expected = std::ranges::all_of(solution.demands, [&](const task::Demand& demand) {
      comparison.shortfall = shortfall_in_cases(task.spec(), demand, results);
      if (comparison.shortfall.empty()) comparison.shortfall = shortfall_in_score(demand, report);
      return comparison.shortfall.empty();
    });
  }
  return comparison;
}

}  // namespace

std::string Comparison::first_failure() const {
  if (!shortfall.empty()) return shortfall;
  if (!report.message.empty()) return report.message;
  const auto failed = std::ranges::find_if(report.cases, [](const protocol::CaseResult& result) {
    return result.verdict != Verdict::accepted;
  });
  return failed == report.cases.end() ? "" : failed->message;
}

std::vector<Comparison> compare(const task::Task& task,
                                const std::vector<task::FiledSolution>& solutions,
                                std::string_view seed, CheckedJudge& checked_judge, int threads,
                                const ComparisonWatch& watch) {
  const protocol::Manifest& manifest = task.manifest();
  if (solutions.empty()) throw std::runtime_error(manifest.id + " has no filed solutions");
  const Job job{.task_version = task.version(),
                .options = task::read_options(manifest, nullptr).value(),
                .cases = cases_of(manifest, task::practice_suite(task, seed))};
  std::vector<Comparison> comparisons(solutions.size());
  Crew crew(solutions.size(), watch.on_progress);
  std::atomic<std::size_t> unfinished = solutions.size();
  JudgePool pool(threads, [&] { return unfinished.load(); });
  crew.run(threads, [&](std::size_t i) {
    comparisons[i] = compare_one(
        task, solutions[i], job, checked_judge, [&](double share) { crew.note_progress(i, share); },
        pool);
    --unfinished;
    crew.in_turn([&] { watch.on_result(i, comparisons[i]); });
  });

  if (std::ranges::all_of(comparisons, &Comparison::is_skipped)) {
    throw std::runtime_error("nothing can be judged: " + *comparisons.front().skipped_because);
  }
  return comparisons;
}

}  // namespace parley::judge
