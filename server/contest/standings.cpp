#include "server/contest/standings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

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

Time counts_from(const RankedAttempt& ranked) {
  return std::max(ranked.attempt.created_at, ranked.played_until);
}

// Counts an attempt that is not frozen. Gives the points that it has so far, if they count.
const Points* count_attempt(Cell& cell, const RankedAttempt& ranked,
                            const StandingsFilter& filter) {
  const auto& due = filter.visible_cases_only ? ranked.visible : ranked.whole;
  if (is_being_judged(ranked.attempt, filter) || (is_charged(ranked) && !due)) {
    ++cell.pending;
  } else if (due && due->has_judge_error && ranked.attempt.trust == protocol::Trust::isolated) {
    ++cell.pending;
    ++cell.failed;
  }
  if (!is_charged(ranked)) return nullptr;
  ++cell.attempts;
  const auto& points = due ? due : ranked.visible;
  return points ? &*points : nullptr;
}

void drop_later(std::vector<RankedAttempt>& attempts, const std::optional<Window>& window,
                Duration elapsed) {
  std::erase_if(attempts, [&](const RankedAttempt& ranked) {
    return window && counts_from(ranked) > window->start + elapsed;
  });
}

}  // namespace

void StandingsRow::add(Cell cell) {
  score += cell.score;
  cost += cell.cost.value_or(0);
  cells.push_back(std::move(cell));
}

void assign_ranks(std::vector<StandingsRow>& rows, const Definition& definition) {
  const ContestScoring& scoring = scoring_of(definition);
  std::ranges::sort(rows, {},
                    [](const StandingsRow& row) -> auto& { return row.account.username; });
  std::ranges::stable_sort(rows, scoring.is_ahead);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool is_tied = i > 0 && !scoring.is_ahead(rows[i - 1], rows[i]);
    rows[i].rank = is_tied ? rows[i - 1].rank : static_cast<int>(i) + 1;
  }
}

Cell cell_of(const Definition& definition, std::span<const RankedAttempt> newest_first,
             const StandingsFilter& filter) {
  Cell cell;
  const Points* best = nullptr;
  std::vector<const Points*> counted;
  for (const RankedAttempt& ranked : std::views::reverse(newest_first)) {
    // Even whether an attempt is charged would tell something of its result.
    if (filter.frozen_at && counts_from(ranked) >= *filter.frozen_at) {
      ++cell.attempts;
      ++cell.pending;
      continue;
    }
    const Points* points = count_attempt(cell, ranked, filter);
    if (points == nullptr) continue;
    counted.push_back(points);
    if (best == nullptr || is_better(*points, *best)) {
      best = points;
      cell.best_attempt = ranked.attempt.id;
    }
  }
  if (best == nullptr) return cell;
  cell.queries = best->queries;
  cell.cost = best->cost;
  cell.score = scoring_of(definition, newest_first.front().attempt.task).score(counted, *best);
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
    for (const ContestTask& task : definition.tasks) {
      std::vector<RankedAttempt>& attempts = by_cell[{account.username, task.id}];
      if (filter.elapsed) drop_later(attempts, contest.window(account), *filter.elapsed);
      row.add(cell_of(definition, attempts, filter));
    }
  }
  assign_ranks(rows, definition);
  return rows;
}

}  // namespace parley::contest
