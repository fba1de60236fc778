#include "server/contest/standings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

namespace parley::contest {
namespace {

// Sums of equal scores in another order may differ in their last bits.
long long hundredths(double score) { return std::llround(score * 100); }

bool is_better(const Points& points, const Points& best) {
  constexpr double rounding = 1e-9;
  if (std::abs(points.score - best.score) > rounding) return points.score > best.score;
  return points.score > 0 && points.queries < best.queries;
}

void assign_ranks(std::vector<StandingsRow>& rows) {
  const auto total = [](const StandingsRow& row) { return hundredths(row.score); };
  std::ranges::sort(rows, {}, [&](const StandingsRow& row) {
    return std::pair(-total(row), std::string_view(row.account.username));
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool is_tied = i > 0 && total(rows[i]) == total(rows[i - 1]);
    rows[i].rank = is_tied ? rows[i - 1].rank : static_cast<int>(i) + 1;
  }
}

}  // namespace

Horizon public_horizon(const Contest& contest, Time now) {
  return {contest.is_sealed(now),
          contest.showing_at(now) == Showing::frozen ? contest.freeze_time() : std::nullopt};
}

Cell cell_of(const Definition& definition, std::span<const RankedAttempt* const> newest_first,
             const Horizon& horizon) {
  Cell cell;
  const Points* best = nullptr;
  std::vector<double> best_groups;
  for (const RankedAttempt* next : std::views::reverse(newest_first)) {
    const RankedAttempt& ranked = *next;
    // Even whether an attempt is charged would tell something of its result.
    const bool is_frozen = horizon.frozen_at && ranked.attempt.created_at >= *horizon.frozen_at;
    if (!is_frozen && !ranked.is_charged()) continue;
    ++cell.attempts;
    const auto& due = horizon.visible_cases_only ? ranked.visible : ranked.whole;
    if (is_frozen || !due) ++cell.pending;
    const auto& points = due ? due : ranked.visible;
    if (is_frozen || !points) continue;

    if (best == nullptr || is_better(*points, *best)) {
      best = &*points;
      cell.best_attempt = ranked.attempt.id;
    }
    best_groups.resize(std::max(best_groups.size(), points->groups.size()));
    for (std::size_t i = 0; i < points->groups.size(); ++i) {
      best_groups[i] = std::max(best_groups[i], points->groups[i]);
    }
  }
  if (best == nullptr) return cell;
  cell.queries = best->queries;
  cell.score = definition.best_per_subtask
                   ? std::accumulate(best_groups.begin(), best_groups.end(), 0.0)
                   : best->score;
  return cell;
}

std::vector<StandingsRow> standings_of(Database& database, const Contest& contest,
                                       const Horizon& horizon) {
  const Definition& definition = contest.definition;
  const std::vector<RankedAttempt> attempts = ranked_attempts(database, definition.id);
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const RankedAttempt*>>
      by_cell;
  for (const RankedAttempt& ranked : attempts) {
    by_cell[{ranked.attempt.user, ranked.attempt.task}].push_back(&ranked);
  }
  std::vector<StandingsRow> rows;
  for (const Account& account : contest.contestants_among(all_accounts(database))) {
    StandingsRow& row = rows.emplace_back(StandingsRow{.account = account});
    for (const ContestTask& task : definition.tasks) {
      const auto found = by_cell.find({account.username, task.id});
      row.cells.push_back(found == by_cell.end() ? Cell{}
                                                 : cell_of(definition, found->second, horizon));
      row.score += row.cells.back().score;
    }
  }
  assign_ranks(rows);
  return rows;
}

}  // namespace parley::contest
