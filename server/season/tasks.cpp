#include "server/season/tasks.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "protocol/score.hpp"
#include "server/contest/icpc.hpp"
#include "server/contest/scoring.hpp"

namespace parley::season {
namespace {

using protocol::GroupResult;
using store::RankedAttempt;
using People = std::vector<const accounts::Account*>;

bool is_full(double score, double max_score) {
  return max_score > 0 && protocol::without_dust(score - max_score) >= 0;
}

// What one student's attempts at one task came to.
struct Reach {
  bool is_accepted = false;
  std::set<std::string_view> subtasks;  // that have full points
};

// One task of one contest. A package may change its subtasks, so they are read from the reports:
// those of the newest attempt are listed, and the others' are matched by name.
class TaskAttempts {
 public:
  // Newest first.
  void add(store::Database& database, const RankedAttempt& ranked) {
    if (!ranked.whole || ranked.whole->groups.empty()) return;
    const store::Points& points = *ranked.whole;
    const auto [layout, is_new] = layouts_.try_emplace(points.layout);
    std::vector<GroupResult>& groups = layout->second;
    if (is_new) {
      const auto judgings = store::judgings_of(database, ranked.attempt.id);
      Json::parse(judgings.at(contest::counting_judging(judgings)).report)
          .at("groups")
          .get_to(groups);
    }
    if (newest_ == nullptr && !groups.empty()) newest_ = &groups;
    Reach& reach = reach_[ranked.attempt.user];
    reach.is_accepted = reach.is_accepted || points.verdict == protocol::Verdict::accepted;
    for (std::size_t i = 0; i < std::min(groups.size(), points.groups.size()); ++i) {
      if (is_full(points.groups[i], groups[i].max_score)) reach.subtasks.insert(groups[i].name);
    }
  }

  // Those that are worth points. `task` is asked if nobody has a result, and may be null.
  std::vector<GroupResult> subtasks(const task::Task* task) const {
    std::vector<GroupResult> groups;
    if (newest_ != nullptr) {
      groups = *newest_;
    } else if (task != nullptr) {
      for (const protocol::Group& group : task->manifest().groups)
        groups.push_back({group.name, 0, group.max_score});
    }
    std::erase_if(groups, [](const GroupResult& group) { return group.max_score <= 0; });
    return groups;
  }

  const Reach& reach_of(const std::string& username) { return reach_[username]; }

 private:
  std::map<std::string, std::vector<GroupResult>> layouts_;
  const std::vector<GroupResult>* newest_ = nullptr;
  std::unordered_map<std::string, Reach> reach_;
};

struct Tally {
  People solved;
  People stuck;
};

struct TaskTally : Tally {
  People untried;
  People upsolved;
  std::vector<Tally> subtasks;
};

TaskTally tally_of(const Round& round, std::size_t task, TaskAttempts& attempts,
                   const std::vector<GroupResult>& subtasks) {
  double max_score = 0;
  for (const GroupResult& subtask : subtasks) max_score += subtask.max_score;
  if (is_pass_fail(round.contest.definition)) max_score = contest::points_for_solving;
  TaskTally tally;
  tally.subtasks.resize(subtasks.size());
  for (const contest::StandingsRow& row : round.rows) {
    const contest::Cell& cell = row.cells[task];
    const Reach& reach = attempts.reach_of(row.account.username);
    // A task with no bound on its score has no subtasks.
    const bool has_solved =
        is_full(cell.score, max_score) || (subtasks.empty() && reach.is_accepted);
    bool is_stuck = !has_solved && cell.attempts > 0;
    (has_solved ? tally.solved : is_stuck ? tally.stuck : tally.untried).push_back(&row.account);
    const double gain = round.gain(row, task);
    if (gain > 0 && !has_solved && (subtasks.empty() || is_full(cell.score + gain, max_score)))
      tally.upsolved.push_back(&row.account);
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
      if (has_solved || reach.subtasks.contains(subtasks[i].name)) {
        tally.subtasks[i].solved.push_back(&row.account);
      } else if (std::exchange(is_stuck, false)) {
        tally.subtasks[i].stuck.push_back(&row.account);
      }
    }
  }
  return tally;
}

Json people_json(People people, bool with_names) {
  Json json = {{"count", people.size()}};
  if (!with_names) return json;
  std::ranges::sort(people, {}, &accounts::Account::username);
  Json& students = json["students"] = Json::array();
  for (const accounts::Account* account : people) students.push_back(person_json(*account));
  return json;
}

Json tally_json(const TaskTally& tally, const std::vector<GroupResult>& subtasks, bool with_names) {
  Json json = {{"solved", people_json(tally.solved, with_names)},
               {"stuck", people_json(tally.stuck, with_names)},
               {"untried", people_json(tally.untried, with_names)},
               {"upsolved", people_json(tally.upsolved, with_names)},
               {"subtasks", Json::array()},
               {"most_stuck", nullptr}};
  std::size_t most = 0;
  for (std::size_t i = 0; i < subtasks.size(); ++i) {
    const auto& [solved, stuck] = tally.subtasks[i];
    json["subtasks"].push_back({{"name", subtasks[i].name},
                                {"max_score", protocol::score_json(subtasks[i].max_score)},
                                {"solved", people_json(solved, with_names)},
                                {"stuck", people_json(stuck, with_names)}});
    if (stuck.size() > most) json["most_stuck"] = subtasks[i].name;
    most = std::max(most, stuck.size());
  }
  return json;
}

Json round_tasks(store::Database& database, const task::Catalog& catalog, const Round& round,
                 bool with_names) {
  const contest::Definition& definition = round.contest.definition;
  std::map<std::string, TaskAttempts> by_task;
  for (const RankedAttempt& ranked : store::ranked_attempts(database, definition.id))
    by_task[ranked.attempt.task].add(database, ranked);
  Json tasks = Json::array();
  for (const contest::ContestTask& task : definition.tasks) {
    TaskAttempts& attempts = by_task[task.id];
    const auto subtasks = attempts.subtasks(catalog.find(task.id).value_or(nullptr));
    const TaskTally tally = tally_of(round, tasks.size(), attempts, subtasks);
    tasks.emplace_back(tally_json(tally, subtasks, with_names))["id"] = task.id;
  }
  return tasks;
}

}  // namespace

Expected<Json> tasks_json(const Audience& audience, const task::Catalog& catalog,
                          std::string_view name, const Choice& choice) {
  if (const auto allowed = accounts::require_organiser(audience.viewer); !allowed)
    return allowed.error();
  return find_season(audience, name, choice).map([&](const Season& season) {
    Json json = season_json(season);
    Json& contests = json["contests"] = Json::array();
    for (const Round& round : season.rounds) {
      contests.emplace_back(round_json(round, audience.now))["tasks"] =
          round_tasks(audience.database, catalog, round, choice.contest.has_value());
    }
    return json;
  });
}

}  // namespace parley::season
