#include "client/cli/report_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "client/cli/record_view.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"

namespace parley::cli {
namespace {

using protocol::CaseResult;
using protocol::printable;
using protocol::Report;
using protocol::Verdict;

struct Tally {
  int cases = 0;
  int accepted = 0;
  int partial = 0;
  long long queries = 0;
  int most_queries = 0;
  bool has_queries = true;
};

bool is_withheld(const CaseResult& result) { return result.verdict == Verdict::withheld; }

Tally tally_of(const Report& report, const std::string& group) {
  Tally tally;
  for (const CaseResult& result : report.cases) {
    if (!result.place || result.place->group != group || is_withheld(result)) continue;
    ++tally.cases;
    if (result.verdict == Verdict::accepted) ++tally.accepted;
    if (result.verdict == Verdict::partial) ++tally.partial;
    tally.has_queries = tally.has_queries && result.has_queries;
    tally.queries += result.queries;
    tally.most_queries = std::max(tally.most_queries, result.queries);
  }
  return tally;
}

std::string group_table(const Report& report, const protocol::Manifest& task,
                        const std::map<std::string, int>& skipped) {
  std::vector<protocol::Row> rows = {
      {"Group", "Score", "Accepted", "Queries", "Most in one", "Skipped", "Cases"}};
  bool has_skipped = false;
  for (const protocol::GroupResult& group : report.groups) {
    const Tally tally = tally_of(report, group.name);
    const auto shown = [&](long long queries) {
      return tally.has_queries ? fmt::to_string(queries) : "-";
    };
    const auto known = std::ranges::find(task.groups, group.name, &protocol::Group::name);
    // The server's judge always stops such a group, and does not tell how many cases were left. A
    // case that earns a part is no failure.
    const bool was_stopped =
        report.trust == protocol::Trust::isolated && tally.accepted + tally.partial < tally.cases &&
        known != task.groups.end() && known->scoring == protocol::Scoring::all_or_nothing;
    const int count = skipped.contains(group.name) ? skipped.at(group.name) : 0;
    has_skipped = has_skipped || was_stopped || count > 0;
    rows.push_back({group.name,
                    protocol::format_score(group.score) +
                        (report.goal == protocol::Goal::full_marks || group.max_score > 0
                             ? fmt::format(" / {:g}", group.max_score)
                             : ""),
                    fmt::format("{}/{}", tally.accepted, tally.cases), shown(tally.queries),
                    shown(tally.most_queries), was_stopped ? "the rest" : fmt::to_string(count),
                    known == task.groups.end() ? "" : known->summary});
  }
  const bool has_queries = std::ranges::any_of(report.cases, &CaseResult::has_queries);
  for (protocol::Row& row : rows) {
    if (!has_skipped) row.erase(row.end() - 2);
    if (!has_queries) row.erase(row.begin() + 3, row.begin() + 5);
  }
  return protocol::format_table(rows, 'l' + std::string(rows.front().size() - 2, 'r')) +
         (has_skipped
              ? "\nOne failed case loses an all-or-nothing group, so the rest of it was skipped.\n"
              : "");
}

std::string describe_isolation(const Report& report) {
  if (report.trust != protocol::Trust::isolated) return "";
  const auto has_cost = [](const CaseResult& result) { return result.cost.has_value(); };
  if (std::ranges::none_of(report.cases, has_cost)) return "Trust: isolated.\n";
  protocol::Cost most;
  for (const CaseResult& result : report.cases) {
    const protocol::Cost cost = result.cost.value_or(protocol::Cost{});
    most.cpu_time_ms = std::max(most.cpu_time_ms, cost.cpu_time_ms);
    most.peak_memory_kib = std::max(most.peak_memory_kib, cost.peak_memory_kib);
  }
  return fmt::format("Trust: isolated. A run used at most {}.\n", describe_cost(most));
}

}  // namespace

bool lost_points(const CaseResult& result) {
  return result.verdict != Verdict::accepted && !is_withheld(result);
}

const CaseResult* case_to_show(const Report& report) {
  if (report.cases.size() == 1) return &report.cases.front();
  const auto lost = std::ranges::find_if(report.cases, lost_points);
  return lost == report.cases.end() ? nullptr : &*lost;
}

std::string describe_case(const Report& report, const Diagnosis& diagnosis) {
  const CaseResult* shown = case_to_show(report);
  if (shown == nullptr) return "";
  const std::string heading =
      lost_points(*shown) && shown->place
          ? fmt::format("The first case that lost points is number {}, in group {}:\n",
                        shown->place->index + 1, printable(shown->place->group))
          : "";
  return "\n" + heading + describe_result(*shown) +
         describe_record(diagnosis.record, Extent::ends) +
         section(diagnosis.record.value("shared", true)
                     ? "To watch it in a browser"
                     : "To watch it in a browser where you are logged in",
                 diagnosis.replay_address) +
         section("To see the whole record", diagnosis.replay_command) +
         section("To download this case", diagnosis.download_command) +
         section("To repeat this case", diagnosis.repeat_command);
}

std::string describe_stress(const Report& report, const Diagnosis& diagnosis, long long tried) {
  const auto& case_file = diagnosis.case_file;
  const std::string heading =
      fmt::format("{}: {}, small ones first, seed {}\n", printable(report.task),
                  protocol::counted(tried, "random case", "random cases"), printable(report.seed));
  if (!lost_points(report.cases.back())) return heading + "\nNo case lost points.\n";
  const char* which =
      report.trust == protocol::Trust::isolated ? "The smallest that" : "The last one";
  return heading + "\n" + which + " lost points:" + describe_case(report, diagnosis) +
         (case_file ? fmt::format("\nThe case is saved in {}\n", printable(*case_file)) : "");
}

std::string describe_score(const Report& report) {
  const bool is_of_samples = report.samples_only && !report.cases.empty();
  std::string scale =
      report.goal == protocol::Goal::full_marks ? fmt::format(" / {:g}", max_score_of(report)) : "";
  if (report.goal == protocol::Goal::lowest) scale = " (lower is better)";
  std::string score = fmt::format("\nScore {}{}: {}{}\n", protocol::format_score(report.score),
                                  scale, name_of(report.verdict),
                                  is_of_samples ? " (on the samples only; it does not count)" : "");
  if (report.withheld_cases == 0) return score;
  return fmt::format(
             "\n{} withheld until the contest ends, so this score is for the visible ones.",
             protocol::counted(report.withheld_cases, "hidden case is", "hidden cases are")) +
         score;
}

std::string describe(const Report& report, const protocol::Manifest& task,
                     const Diagnosis& diagnosis, const std::map<std::string, int>& skipped) {
  const auto visible = std::ssize(report.cases) - std::ranges::count_if(report.cases, is_withheld);
  std::string text =
      fmt::format("{}: {}", printable(report.task), protocol::counted(visible, "case", "cases"));
  if (!report.seed.empty()) text += ", seed " + printable(report.seed);
  text += '\n' + describe_isolation(report);
  if (report.time_factor) {
    text += fmt::format("The contest gives this language {:g} times the task's time limit.\n",
                        *report.time_factor);
  }
  if (!report.groups.empty()) text += '\n' + group_table(report, task, skipped);
  text += describe_case(report, diagnosis);
  if (!report.message.empty()) text += fmt::format("\nNote: {}.\n", printable(report.message));
  return text + describe_score(report);
}

}  // namespace parley::cli
