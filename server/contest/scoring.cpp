#include "server/contest/scoring.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/score.hpp"
#include "server/contest/icpc.hpp"

namespace parley::contest {
namespace {

// As at EJOI.
double best_submission(std::span<const Points* const> /*counted*/, const Points& best) {
  return best.score;
}

double sum_of_best_groups(std::span<const Points* const> counted, const std::string& layout) {
  std::vector<double> groups;
  for (const Points* points : counted) {
    if (!points->layout.empty() && points->layout != layout) continue;
    groups.resize(std::max(groups.size(), points->groups.size()));
    for (std::size_t i = 0; i < points->groups.size(); ++i)
      groups[i] = std::max(groups[i], points->groups[i]);
  }
  return std::accumulate(groups.begin(), groups.end(), 0.0);
}

// As at IOI. Attempts that were judged by different groups do not add up, or they could give more
// than the task is worth.
double best_subtask(std::span<const Points* const> counted, const Points& /*best*/) {
  std::set<std::string> layouts;
  for (const Points* points : counted) layouts.insert(points->layout);
  double score = 0;
  for (const std::string& layout : layouts)
    score = std::max(score, sum_of_best_groups(counted, layout));
  return score;
}

// To two decimals, since sums of equal scores in another order may differ in their last bits.
bool has_higher_total(const StandingsRow& one, const StandingsRow& other) {
  const auto lead = std::llround(one.score * 100) - std::llround(other.score * 100);
  return lead != 0 ? lead > 0
                   : protocol::without_dust(one.cost) < protocol::without_dust(other.cost);
}

constexpr auto scorings = std::to_array<ContestScoring>({
    {"by_task", best_submission, has_higher_total},
    {"best_submission", best_submission, has_higher_total},
    {"best_subtask", best_subtask, has_higher_total},
    {"icpc", score_if_solved, has_solved_more, true},
});

}  // namespace

std::span<const ContestScoring> contest_scorings() { return scorings; }

std::string plainest_scoring(std::string_view name, const std::vector<ContestTask>& tasks) {
  if (name != "by_task") return std::string(name);
  if (std::ranges::none_of(tasks, &ContestTask::ranks_by_subtask)) return "best_submission";
  return std::ranges::all_of(tasks, &ContestTask::ranks_by_subtask) ? "best_subtask" : "by_task";
}

const ContestScoring& scoring_of(const Definition& definition, std::string_view task) {
  std::string_view name = definition.scoring;
  const auto own = std::ranges::find(definition.tasks, task, &ContestTask::id);
  if (name == "by_task" && own != definition.tasks.end() && own->ranks_by_subtask)
    name = "best_subtask";
  const auto* found = std::ranges::find(scorings, name, &ContestScoring::name);
  if (found == scorings.end())
    throw std::runtime_error("no scoring is named " + definition.scoring);
  return *found;
}

bool is_pass_fail(const Definition& definition) { return scoring_of(definition).is_pass_fail; }

bool is_listed_above(const StandingsRow& one, const StandingsRow& other,
                     const ContestScoring& scoring) {
  if (scoring.is_ahead(one, other)) return true;
  return !scoring.is_ahead(other, one) && one.account.username < other.account.username;
}

}  // namespace parley::contest
