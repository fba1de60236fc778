#include "server/contest/upsolving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "server/contest/icpc.hpp"
#include "server/contest/sittings.hpp"
#include "server/store/tasks.hpp"
#include "server/store/uploads.hpp"
#include "server/task/practice.hpp"

namespace parley::contest {
namespace {

using store::AttemptKind;

// Those in which she had the task, or could have had it. The last to end comes first.
std::vector<Contest> finished_with(const Audience& author, const std::string& task) {
  std::vector<Contest> contests = all_contests(author.database);
  std::erase_if(contests, [&](const Contest& contest) {
    if (contest.find_task(task) == nullptr || contest.is_sealed(author.now)) return true;
    return !contest.has_contestant(author.viewer) &&
           !has_row(author.database, contest, *author.viewer) &&
           !store::find_sitting(author.database, contest.definition.id, author.viewer->username);
  });
  std::ranges::stable_sort(contests, std::greater(), &Contest::last_end);
  return contests;
}

std::optional<std::string> why_no_upsolve(const Audience& author, const std::string& task,
                                          const protocol::CaseChoice& choice) {
  if (const auto sitting = sitting_with(author, task))
    return fmt::format("your virtual sitting of {} has {}", sitting->contest, task);
  if (auto reason = why_taken_up(author, task)) return reason;
  if (choice.seed) return "it has a seed of your own";
  return std::nullopt;
}

// Keeps the larger of each.
bool raise_groups(std::vector<double>& most, const std::vector<double>& groups) {
  bool has_risen = false;
  most.resize(std::max(most.size(), groups.size()));
  for (std::size_t i = 0; i < groups.size(); ++i) {
    has_risen = has_risen || groups[i] > most[i];
    most[i] = std::max(most[i], groups[i]);
  }
  return has_risen;
}

// The first, the first that solves the task, and each that beats all before it on the whole or in a
// group. So whatever the rule of scoring, these alone give the same score as all.
void keep_improvements(Database& database, const std::string& contest,
                       const store::Attempt& attempt) {
  const auto upsolves = store::ranked_attempts(
      database, contest,
      {.user = attempt.user, .task = attempt.task, .kind = AttemptKind::upsolves});
  std::optional<double> best;
  bool is_solved = false;
  std::map<std::string, std::vector<double>> most;  // by layout
  for (const RankedAttempt& ranked : std::views::reverse(upsolves)) {
    if (!ranked.whole || !is_charged(ranked)) continue;
    const Points& points = *ranked.whole;
    const bool has_better_group = raise_groups(most[points.layout], points.groups);
    const bool solves = is_solving(points) && !std::exchange(is_solved, true);
    if (!solves && !has_better_group && best >= points.score) continue;
    best = std::max(best.value_or(points.score), points.score);
    store::keep_upsolve(database, contest, ranked.attempt.id);
  }
}

std::optional<Upsolved> upsolved_by(const Definition& definition,
                                    const std::vector<RankedAttempt>& newest_first) {
  const Cell cell = cell_of(definition, newest_first, {.visible_cases_only = false});
  if (cell.best_attempt.empty()) return std::nullopt;
  const auto points_in = [](const RankedAttempt& ranked) -> auto& {
    return ranked.whole ? ranked.whole : ranked.visible;
  };
  const auto best =
      std::ranges::find(newest_first, cell.best_attempt,
                        [](const RankedAttempt& ranked) -> auto& { return ranked.attempt.id; });
  Upsolved upsolved{cell.score, cell.best_attempt, {}, points_in(*best).value().layout};
  for (const RankedAttempt& ranked : newest_first) {
    const auto& points = points_in(ranked);
    if (points && points->layout == upsolved.layout) raise_groups(upsolved.groups, points->groups);
  }
  return upsolved;
}

}  // namespace

Upsolve plan_upsolve(const Audience& author, const task::Task& task,
                     const protocol::CaseChoice& choice) {
  if (!author.viewer || !choice.whole_case.is_null() || !choice.params.is_null()) return {};
  const std::string& id = task.manifest().id;
  const std::vector<Contest> contests = finished_with(author, id);
  if (contests.empty()) return {};
  const auto refused = [](const std::string& reason) {
    return Upsolve{.why_not = "this upload does not count as upsolved: " + reason};
  };
  if (const auto reason = why_no_upsolve(author, id, choice)) return refused(*reason);

  Upsolve upsolve{.options = contests.front().find_task(id)->options};
  // Naming a contest's own options is the way to choose among contests that differ in them.
  if (!choice.options.is_null()) {
    const auto given = task::read_options(task.manifest(), choice.options);
    if (!given) return {};
    upsolve.options = *given;
  }
  for (const Contest& contest : contests) {
    if (contest.find_task(id)->options == upsolve.options)
      upsolve.contests.push_back(contest.definition.id);
  }
  return upsolve.contests.empty() ? refused("its options are not the contest's") : upsolve;
}

void count_upsolve(Database& database, const store::Attempt& attempt) {
  const auto judgings = store::judgings_of(database, attempt.id);
  const std::size_t counting = counting_judging(judgings);
  const Points points = whole_points(Json::parse(judgings[counting].report));
  store::set_points(database, attempt.id, {points, points, counting + 1 < judgings.size()});
  for (const std::string& contest : store::contests_upsolved_by(database, attempt.id))
    keep_improvements(database, contest, attempt);
}

int rejudge_upsolves(Database& database, const std::string& contest, const std::string& task,
                     const std::optional<std::string>& user) {
  const auto stored = store::find_task(database, task);
  int queued = 0;
  for (const RankedAttempt& ranked : store::ranked_attempts(
           database, contest, {.user = user, .task = task, .kind = AttemptKind::upsolves})) {
    const int version = store::task_version_of(database, ranked.attempt.id);
    const bool is_current = stored ? version == stored->newest.number : version != 0;
    const bool has_failed = ranked.whole && ranked.whole->has_judge_error;
    if ((has_failed || !is_current) && store::queue_again(database, ranked.attempt.id)) ++queued;
  }
  return queued;
}

UpsolvedCells upsolved_in(const Audience& audience, const Contest& contest,
                          const UpsolvedFilter& filter) {
  const ContestPermission permission = decide(audience, contest);
  const bool is_own = audience.viewer && filter.user == audience.viewer->username;
  if (!(is_own ? permission.shows_own_upsolved : permission.shows_upsolved)) return {};

  const std::string& id = contest.definition.id;
  std::map<UpsolvedCells::key_type, std::vector<RankedAttempt>> by_cell;
  const auto add = [&](const std::optional<std::string>& user, AttemptKind kind) {
    for (RankedAttempt& ranked :
         store::ranked_attempts(audience.database, id, {.user = user, .kind = kind}))
      by_cell[{ranked.attempt.user, ranked.attempt.task}].push_back(std::move(ranked));
  };
  add(filter.user, AttemptKind::best_upsolves);
  if (filter.with_sittings) {
    for (const store::Sitting& sitting : ended_sittings(audience, contest)) {
      if (filter.user.value_or(sitting.username) == sitting.username)
        add(sitting.username, AttemptKind::in_sittings);
    }
  }
  UpsolvedCells cells;
  for (const auto& [key, attempts] : by_cell) {
    if (contest.find_task(key.second) == nullptr) continue;
    if (auto upsolved = upsolved_by(contest.definition, attempts))
      cells[key] = std::move(*upsolved);
  }
  return cells;
}

}  // namespace parley::contest
