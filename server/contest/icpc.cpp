#include "server/contest/icpc.hpp"

#include <algorithm>
#include <tuple>

namespace parley::contest {

bool is_solving(const Points& points) { return points.verdict == protocol::Verdict::accepted; }

bool is_rejection(const Points& points) { return !is_solving(points) && !points.has_judge_error; }

int whole_minutes(Duration time) {
  return static_cast<int>(std::chrono::floor<std::chrono::minutes>(time).count());
}

double score_if_solved(std::span<const Points* const> counted, const Points& /*best*/) {
  const auto solves = [](const Points* points) { return is_solving(*points); };
  return std::ranges::any_of(counted, solves) ? points_for_solving : 0;
}

void add_penalty(Cell& cell, std::vector<SeenAttempt> attempts, Duration for_each_rejection) {
  // Remote play counts from its end, so it may come after an upload that was sent meanwhile.
  std::ranges::stable_sort(attempts, {}, &SeenAttempt::time);
  cell.queries = std::nullopt;
  cell.cost = std::nullopt;
  cell.pending = cell.failed = 0;
  for (const SeenAttempt& attempt : attempts) {
    if (attempt.is_pending && cell.pending++ == 0) cell.pending_since = attempt.time;
    if (attempt.has_failed) ++cell.failed;
    if (attempt.points == nullptr) continue;
    if (is_rejection(*attempt.points)) ++cell.rejected;
    if (!is_solving(*attempt.points)) continue;
    cell.best_attempt = attempt.id;
    cell.solved_at = attempt.time;
    cell.penalty_minutes =
        whole_minutes(attempt.time) + cell.rejected * whole_minutes(for_each_rejection);
    return;
  }
}

bool has_solved_more(const StandingsRow& one, const StandingsRow& other) {
  const auto key = [](const StandingsRow& row) {
    return std::tuple(-row.solved, row.penalty_minutes, whole_minutes(row.last_solve));
  };
  return key(one) < key(other);
}

void mark_first_solves(std::vector<StandingsRow>& rows) {
  if (rows.empty()) return;
  for (std::size_t task = 0; task < rows.front().cells.size(); ++task) {
    Duration earliest = Duration::max();
    for (const StandingsRow& row : rows) {
      const Cell& cell = row.cells[task];
      earliest = std::min(
          {earliest, cell.solved_at.value_or(earliest), cell.pending_since.value_or(earliest)});
    }
    for (StandingsRow& row : rows) row.cells[task].is_first = row.cells[task].solved_at == earliest;
  }
}

}  // namespace parley::contest
