#include "client/cli/report_view.hpp"

#include <fmt/core.h>

#include <algorithm>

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
  long long queries = 0;
  int most_queries = 0;
};

Tally tally_of(const Report& report, const std::string& group) {
  Tally tally;
  for (const CaseResult& result : report.cases) {
    if (!result.place || result.place->group != group) continue;
    ++tally.cases;
    if (result.verdict == Verdict::accepted) ++tally.accepted;
    tally.queries += result.queries;
    tally.most_queries = std::max(tally.most_queries, result.queries);
  }
  return tally;
}

std::string group_table(const Report& report, const protocol::Manifest& task) {
  std::size_t name_width = std::string_view("Group").size();
  for (const auto& group : report.groups) {
    name_width = std::max(name_width, protocol::count_characters(printable(group.name)));
  }
  const auto row = [&](const std::string& name, const auto&... cells) {
    return fmt::format("{:<{}}", name, name_width) +
           fmt::format("  {:>12}  {:>9}  {:>8}  {:>11}  {}\n", cells...);
  };
  std::string table = row("Group", "Score", "Accepted", "Queries", "Most in one", "Cases");
  for (const protocol::GroupResult& group : report.groups) {
    const Tally tally = tally_of(report, group.name);
    const auto known = std::ranges::find(task.groups, group.name, &protocol::Group::name);
    table += row(printable(group.name),
                 fmt::format("{} / {:g}", protocol::format_score(group.score), group.max_score),
                 fmt::format("{}/{}", tally.accepted, tally.cases), tally.queries,
                 tally.most_queries, known == task.groups.end() ? "" : printable(known->summary));
  }
  return table;
}

std::string case_lines(const CaseResult& result) {
  std::string lines = fmt::format("  {} after {}, score {}\n", name_of(result.verdict),
                                  protocol::counted(result.queries, "query", "queries"),
                                  protocol::format_score(result.score));
  if (!result.message.empty()) lines += "  " + printable(result.message) + "\n";
  return lines + "  record " + printable(result.id) + "\n";
}

std::string first_loss(const Report& report) {
  const auto lost = std::ranges::find_if(report.cases, [](const CaseResult& result) {
    return result.verdict != Verdict::accepted && result.verdict != Verdict::withheld;
  });
  if (lost == report.cases.end() || !lost->place) return "";
  return fmt::format("\nThe first case that lost points is number {}, in group {}:\n{}",
                     lost->place->index + 1, printable(lost->place->group), case_lines(*lost));
}

}  // namespace

std::string describe(const Report& report, const protocol::Manifest& task) {
  std::string text = fmt::format("{}: {}", printable(report.task),
                                 protocol::counted(std::ssize(report.cases), "case", "cases"));
  if (!report.seed.empty()) text += ", seed " + printable(report.seed);
  text += "\n\n";
  if (report.groups.empty()) {
    for (const CaseResult& result : report.cases) text += case_lines(result);
  } else {
    text += group_table(report, task) + first_loss(report);
  }
  return text + fmt::format("\nScore {} / 100: {}\n", protocol::format_score(report.score),
                            name_of(report.verdict));
}

}  // namespace parley::cli
