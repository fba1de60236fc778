#include "server/contest/task_points.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "server/contest/scoring.hpp"
#include "server/games/registry.hpp"

namespace parley::contest {

std::optional<double> full_points_of(const task::Task& task) {
  const protocol::Goal goal = task.spec().scheme.goal;
  if (goal == protocol::Goal::highest) return std::nullopt;
  if (goal == protocol::Goal::lowest) return points_for_any_cost;
  double sum = 0;
  for (const protocol::Group& group : task.manifest().groups) sum += group.max_score;
  return sum;
}

bool has_hidden_cases(const task::Task& task, const Definition& definition) {
  // Only games hide cases, and all suites of one have the same places.
  static const std::set<std::string> hiding = [] {
    std::set<std::string> ids;
    for (const task::Task* game : games::built_in()) {
      base::Random random(base::practice_key, "places");
      if (std::ranges::any_of(game->make_suite(random), &task::SuiteCase::hidden))
        ids.insert(game->manifest().id);
    }
    return ids;
  }();
  return !is_pass_fail(definition) && hiding.contains(task.manifest().id);
}

}  // namespace parley::contest
