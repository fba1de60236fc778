#include "server/cli/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"
#include "server/package/grading.hpp"

namespace parley::cli {
namespace {

using protocol::Json;
using protocol::Report;

bool fits_folder(const std::string& folder, const Report& report,
                 const std::optional<judge::Grade>& grade) {
  using protocol::Verdict;
  // By the package format's codes for verdicts.
  static const std::map<std::string, std::set<std::string_view>> failures = {
      {"wrong_answer", {"WA"}},          {"time_limit_exceeded", {"TLE"}},
      {"run_time_error", {"RTE"}},       {"runtime_error", {"RTE"}},
      {"run_time_exception", {"RTE"}},   {"brute_force", {"RTE", "TLE"}},
      {"rejected", {"WA", "RTE", "TLE"}}};
  if (report.verdict == Verdict::compile_error || report.verdict == Verdict::judge_error ||
      report.verdict == Verdict::accepted) {
    return folder == name_of(report.verdict);
  }
  if (folder == "partially_accepted") return report.score > 0 || (grade && grade->code == "AC");
  const auto codes = failures.find(folder);
  if (codes == failures.end()) return false;
  return codes->second.contains(package::code_of(report.verdict)) ||
         (grade && codes->second.contains(grade->code));
}

// Demands are on all cases, so this also runs those that grading had no need of.
std::string first_shortfall(const FiledSolution& solution, const protocol::Manifest& manifest,
                            judge::Job job, const Report& report, judge::Workshop& workshop) {
  std::map<int, protocol::CaseResult> results;
  for (const protocol::CaseResult& result : report.cases) results[result.place->index] = result;
  std::map<std::string, package::SeenCase> cases;
  for (const judge::JobCase& item : std::exchange(job.cases, {})) {
    job.cases = {item};
    const auto known = results.find(item.place->index);
    const protocol::CaseResult result =
        known != results.end() ? known->second : workshop.judge(job).sessions.at(0).result;
    cases[Json::parse(item.whole_case).at("name").get<std::string>()] = {
        std::string(package::code_of(result.verdict)), result.message};
  }
  std::map<std::string, double> scores = {{"", report.score}, {"secret", report.score}};
  for (std::size_t i = 0; i < report.groups.size(); ++i)
    scores.emplace(package::node_name(manifest.groups.at(i)), report.groups[i].score);
  for (const package::Demand& demand : solution.demands.list) {
    if (const auto why = shortfall(demand, cases, scores)) return *why;
  }
  return "";
}

std::string expected_of(const FiledSolution& solution) {
  if (!solution.demands.list.empty()) return "submissions.yaml";
  if (!solution.instead_of_folder.empty())
    return fmt::format("{}", fmt::join(solution.instead_of_folder, "|"));
  if (!solution.expectation) return solution.folder;
  const auto& [verdicts, min_score, max_score] = *solution.expectation;
  std::vector<std::string_view> names;
  names.reserve(verdicts.size());
  for (const protocol::Verdict verdict : verdicts) names.push_back(name_of(verdict));
  return fmt::format("{} {:g}..{:g}", fmt::join(names, "|"), min_score, max_score);
}

Comparison compare_one(const FiledSolution& solution, const protocol::Manifest& manifest,
                       const judge::Job& blank_job, judge::Workshop& workshop) {
  Comparison comparison{.path = solution.path(), .expected = expected_of(solution)};
  comparison.skipped_because = why_unfit(solution);
  if (!comparison.skipped_because)
    comparison.skipped_because = workshop.problem_with(**runner::language_of(solution.files));
  if (comparison.skipped_because) return comparison;

  judge::Job job = blank_job;
  job.files = solution.files;
  const bool has_demands = !solution.demands.list.empty();
  if (has_demands) job.build_name = game::fresh_id();
  job.has_later_part = has_demands;
  const judge::JobResult result = workshop.judge(job);
  comparison.report = report_of(manifest, places_of(job), result);
  if (has_demands) {
    if (result.compile_error || comparison.report.verdict == protocol::Verdict::judge_error)
      return comparison;
    comparison.shortfall = first_shortfall(solution, manifest, job, comparison.report, workshop);
    comparison.as_expected = comparison.shortfall.empty();
    return comparison;
  }
  const auto fits = [&](const std::string& folder) {
    return fits_folder(folder, comparison.report, result.grade);
  };
  comparison.as_expected =
      (solution.instead_of_folder.empty()
           ? fits(solution.folder)
           : std::ranges::any_of(solution.instead_of_folder, fits)) &&
      (!solution.expectation || is_met(*solution.expectation, comparison.report));
  return comparison;
}

bool is_skipped(const Comparison& comparison) { return comparison.skipped_because.has_value(); }

bool is_surprise(const Comparison& comparison) {
  return !is_skipped(comparison) && !comparison.as_expected;
}

// What demand is not met, or else why points were lost; empty if none were.
std::string first_failure(const Comparison& comparison) {
  const Report& report = comparison.report;
  if (!comparison.shortfall.empty()) return comparison.shortfall;
  if (!report.message.empty()) return report.message;
  const auto failed = std::ranges::find_if(report.cases, [](const protocol::CaseResult& result) {
    return result.verdict != protocol::Verdict::accepted;
  });
  return failed == report.cases.end() ? "" : failed->message;
}

protocol::Row row_of(const Comparison& comparison) {
  if (is_skipped(comparison)) return {comparison.path, "", "", comparison.expected, "skipped"};
  return {comparison.path, std::string(name_of(comparison.report.verdict)),
          protocol::format_score(comparison.report.score), comparison.expected,
          comparison.as_expected ? "ok" : "NOT AS EXPECTED"};
}

}  // namespace

judge::Problem why_unfit(const FiledSolution& solution) {
  const auto language = runner::language_of(solution.files);
  if (!language) return language.error().message;
  std::string_view code = solution.demands.language;
  for (const runner::SourceFile& file : solution.files) {
    const std::string_view line = std::string_view(file.text).substr(0, file.text.find('\n'));
    if (line.starts_with("#!") && line.find("python2") != std::string_view::npos) code = "python2";
  }
  if (!code.empty() && code != (*language)->package_code)
    return fmt::format("{} is in {}, which is not one of the languages", solution.name, code);
  if (const auto checked = runner::check_sources(solution.files); !checked)
    return fmt::format("{}: {}", solution.name, checked.error().message);
  return std::nullopt;
}

std::vector<Comparison> compare(const std::vector<FiledSolution>& solutions,
                                const protocol::Manifest& manifest, const judge::Job& job,
                                judge::Workshop& workshop, int threads) {
  if (solutions.empty()) throw std::runtime_error(manifest.id + " has no filed solutions");
  std::vector<Comparison> comparisons(solutions.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < solutions.size(); i = next++) {
      comparisons[i] = compare_one(solutions[i], manifest, job, workshop);
    }
  };
  std::vector<std::future<void>> workers(static_cast<std::size_t>(threads));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();

  if (std::ranges::all_of(comparisons, is_skipped)) {
    throw std::runtime_error("nothing can be judged: " + *comparisons.front().skipped_because);
  }
  return comparisons;
}

bool all_as_expected(const std::vector<Comparison>& comparisons) {
  return std::ranges::none_of(comparisons, is_surprise);
}

void print_json(std::ostream& out, const protocol::Manifest& manifest,
                const std::vector<Comparison>& comparisons) {
  Json submissions = Json::array();
  Json skipped = Json::array();
  for (const Comparison& comparison : comparisons) {
    if (comparison.skipped_because) {
      skipped.push_back({{"path", comparison.path}, {"problem", *comparison.skipped_because}});
    } else {
      submissions.push_back({{"path", comparison.path},
                             {"verdict", name_of(comparison.report.verdict)},
                             {"score", protocol::score_json(comparison.report.score)},
                             {"as_expected", comparison.as_expected},
                             {"expected", comparison.expected},
                             {"message", first_failure(comparison)}});
    }
  }
  out << protocol::dump({{"ok", all_as_expected(comparisons)},
                         {"time_limit_ms", manifest.limits.cpu_time.count()},
                         {"submissions", std::move(submissions)},
                         {"skipped", std::move(skipped)}})
      << '\n';
}

void print_text(std::ostream& out, const protocol::Manifest& manifest,
                const std::vector<Comparison>& comparisons) {
  std::vector<protocol::Row> rows = {{"solution", "verdict", "score", "expected", "result"}};
  std::set<std::string> notes;
  for (const Comparison& comparison : comparisons) {
    rows.push_back(row_of(comparison));
    const std::string failure = first_failure(comparison);
    if (comparison.skipped_because) notes.insert("Skipped: " + *comparison.skipped_because);
    if (is_surprise(comparison) && !failure.empty()) notes.insert(comparison.path + ": " + failure);
  }
  out << protocol::format_table(rows, "llr") << '\n';
  for (const std::string& note : notes) out << protocol::printable(note) << '\n';
  if (manifest.speaks_text)
    out << fmt::format("The time limit is {} ms\n", manifest.limits.cpu_time.count());
  out << fmt::format("{} as expected, {} not, {} skipped\n",
                     std::ranges::count_if(comparisons, &Comparison::as_expected),
                     std::ranges::count_if(comparisons, is_surprise),
                     std::ranges::count_if(comparisons, is_skipped));
}

}  // namespace parley::cli
