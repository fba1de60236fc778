#include "server/contest/standings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "server/contest/icpc.hpp"
#include "server/contest/scoring.hpp"

namespace parley::contest {
namespace {

bool is_better(const Points& points, const Points& best) {
  constexpr double rounding = 1e-9;
  if (std::abs(points.score - best.score) > rounding) return points.score > best.score;
  if (points.cost && best.cost && *points.cost != *best.cost) return *points.cost < *best.cost;
  return points.score > 0 && points.queries && best.queries && *points.queries < *best.queries;
}

bool is_being_judged(const store::Attempt& attempt, const StandingsFilter& filter) {
  return attempt.state == store::AttemptState::queued ||
         (attempt.state == store::AttemptState::finishing && !filter.visible_cases_only);
}

SeenAttempt see(const RankedAttempt& ranked, const StandingsFilter& filter, Time start) {
  SeenAttempt seen{ranked.attempt.id, std::max(Duration(), counts_from(ranked) - start)};
  // Even whether an attempt is charged would tell something of its result.
  seen.is_pending = filter.frozen_at && counts_from(ranked) >= *filter.frozen_at;
  if (seen.is_pending) return seen;
  const auto& due = filter.visible_cases_only ? ranked.visible : ranked.whole;
  seen.is_charged = is_charged(ranked);
  const bool awaits_judge = is_being_judged(ranked.attempt, filter) || (seen.is_charged && !due);
  seen.has_failed = !awaits_judge && due && due->has_judge_error &&
                    ranked.attempt.trust == protocol::Trust::isolated;
  seen.is_pending = awaits_judge || seen.has_failed;
  const auto& points = due ? due : ranked.visible;
  if (seen.is_charged && points) seen.points = &*points;
  return seen;
}

// One that was judged before the contest took up ICPC rules may have passed only the visible cases.
void hold_unproven_solve(SeenAttempt& seen, const RankedAttempt& ranked) {
  if (seen.points == nullptr || !is_solving(*seen.points)) return;
  if (ranked.whole && ranked.whole->max_score <= seen.points->max_score) return;
  seen.points = nullptr;
  seen.is_pending = true;
}

void drop_later(std::vector<RankedAttempt>& attempts, const std::optional<Window>& window,
                Duration elapsed) {
  std::erase_if(attempts, [&](const RankedAttempt& ranked) {
    return window && counts_from(ranked) > window->start + elapsed;
  });
}

}  // namespace

Time counts_from(const RankedAttempt& ranked) {
  return std::max(ranked.attempt.created_at, ranked.played_until);
}

Time clock_start(const Contest& contest, const accounts::Viewer& viewer) {
  return contest.window(viewer).value_or(Window{}).start;
}

void StandingsRow::add(Cell cell) {
  if (cell.solved_at) ++solved;
  penalty_minutes += cell.penalty_minutes;
  last_solve = std::max(last_solve, cell.solved_at.value_or(Duration()));
  score += cell.score;
  cost += cell.cost.value_or(0);
  cells.push_back(std::move(cell));
}

void assign_ranks(std::vector<StandingsRow>& rows, const Definition& definition) {
  const ContestScoring& scoring = scoring_of(definition);
  std::ranges::stable_sort(rows, [&](const StandingsRow& one, const StandingsRow& other) {
    return is_listed_above(one, other, scoring);
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool is_tied = i > 0 && !scoring.is_ahead(rows[i - 1], rows[i]);
    rows[i].rank = is_tied ? rows[i - 1].rank : static_cast<int>(i) + 1;
  }
}

Cell cell_of(const Definition& definition, std::span<const RankedAttempt> newest_first,
             const StandingsFilter& filter, Time start) {
  Cell cell;
  if (newest_first.empty()) return cell;
  const ContestScoring& scoring = scoring_of(definition, newest_first.front().attempt.task);
  const Points* best = nullptr;
  std::vector<const Points*> counted;
  std::vector<SeenAttempt> attempts;
  for (const RankedAttempt& ranked : std::views::reverse(newest_first)) {
    SeenAttempt& seen = attempts.emplace_back(see(ranked, filter, start));
    if (scoring.is_pass_fail) hold_unproven_solve(seen, ranked);
    if (seen.is_charged) ++cell.attempts;
    if (seen.is_pending) ++cell.pending;
    if (seen.has_failed) ++cell.failed;
    if (seen.points == nullptr) continue;
    counted.push_back(seen.points);
    if (best == nullptr || is_better(*seen.points, *best)) {
      best = seen.points;
      cell.best_attempt = seen.id;
    }
  }
  if (best != nullptr) {
    cell.queries = best->queries;
    cell.cost = best->cost;
    cell.score = scoring.score(counted, *best);
  }
  if (scoring.is_pass_fail) add_penalty(cell, std::move(attempts), definition.penalty);
  return cell;
}

std::vector<StandingsRow> standings_of(Database& database, const Contest& contest,
                                       const StandingsFilter& filter) {
  const Definition& definition = contest.definition;
  std::map<std::pair<std::string, std::string>, std::vector<RankedAttempt>> by_cell;
  for (RankedAttempt& ranked : store::ranked_attempts(database, definition.id))
    by_cell[{ranked.attempt.user, ranked.attempt.task}].push_back(std::move(ranked));
  std::vector<StandingsRow> rows;
  for (const accounts::Account& account : accounts_in_standings(database, contest)) {
    StandingsRow& row = rows.emplace_back(StandingsRow{.account = account});
    const Time start = clock_start(contest, account);
    for (const ContestTask& task : definition.tasks) {
      std::vector<RankedAttempt>& attempts = by_cell[{account.username, task.id}];
      if (filter.elapsed) drop_later(attempts, contest.window(account), *filter.elapsed);
      row.add(cell_of(definition, attempts, filter, start));
    }
  }
  mark_first_solves(rows);
  assign_ranks(rows, definition);
  return rows;
}

}  // namespace parley::contest
