#include "server/contest/reveal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "protocol/text.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/standings_json.hpp"
#include "server/contest/task_points.hpp"

namespace parley::contest {
namespace {

using RowOrder = std::vector<StandingsRow*>;

template <class IsAbove>
std::size_t count_above(const RowOrder& order, IsAbove is_above) {
  const auto end =
      std::ranges::partition_point(order, [&](const StandingsRow* row) { return is_above(*row); });
  return static_cast<std::size_t>(end - order.begin());
}

// Gives the row at this position its new cells and totals. Empty if no place or rank changes.
std::optional<RevealStep::Move> move_row(RowOrder& order, std::size_t at, StandingsRow after,
                                         const ContestScoring& scoring) {
  StandingsRow& row = *order[at];
  order.erase(order.begin() + static_cast<std::ptrdiff_t>(at));
  const auto ahead_of = [&](const StandingsRow& own) {
    return count_above(order, [&](const auto& other) { return scoring.is_ahead(other, own); });
  };
  const auto not_behind = [&](const StandingsRow& own) {
    return count_above(order, [&](const auto& other) { return !scoring.is_ahead(own, other); });
  };
  const std::size_t was = not_behind(row);
  const std::size_t is = not_behind(after);
  const RevealStep::Move move{
      .to = count_above(order,
                        [&](const auto& other) { return is_listed_above(other, after, scoring); }),
      .rank = static_cast<int>(ahead_of(after)) + 1,
      .first = std::min(was, is),
      .last = std::max(was, is),
      .by = is < was ? 1 : -1};
  const bool changes = move.to != at || was != is || ahead_of(row) != ahead_of(after);
  row = std::move(after);
  order.insert(order.begin() + static_cast<std::ptrdiff_t>(move.to), &row);
  return changes ? std::optional(move) : std::nullopt;
}

StandingsRow with_cell(const StandingsRow& row, std::size_t task, const Cell& cell) {
  StandingsRow changed{.account = row.account};
  for (std::size_t i = 0; i < row.cells.size(); ++i) changed.add(i == task ? cell : row.cells[i]);
  return changed;
}

RevealStep::Opening opening_of(StandingsRow row, std::size_t task) {
  Cell cell = std::move(row.cells[task]);
  row.cells = std::vector<Cell>();
  row.account = {};
  return {task, std::move(cell), std::move(row)};
}

Expected<> check_all_judged(const std::vector<StandingsRow>& rows) {
  int pending = 0;
  int failed = 0;
  for (const StandingsRow& row : rows) {
    for (const Cell& cell : row.cells) {
      pending += cell.pending;
      failed += cell.failed;
    }
  }
  if (pending == 0) return {};
  return Error{code::conflict,
               failed > 0
                   ? fmt::format("the judge failed on {}; rejudge before the reveal",
                                 protocol::counted(failed, "upload", "uploads"))
                   : fmt::format("{} no final result yet; the reveal waits for the judge",
                                 protocol::counted(pending, "attempt has", "attempts have"))};
}

// All of them, or the room could tell whose score is going to change.
void close_hidden_cases(std::vector<StandingsRow>& rows, const View& view) {
  const Definition& definition = view.contest.definition;
  for (std::size_t i = 0; i < definition.tasks.size(); ++i) {
    const auto task = view.catalog.find(definition.tasks[i].id);
    if (!task || !has_hidden_cases(**task, definition)) continue;
    for (StandingsRow& row : rows) row.cells[i].is_closed = row.cells[i].attempts > 0;
  }
}

Json step_json(const RevealStep& step, const Definition& definition) {
  Json json = Json::object();
  protocol::put_if(json, "at", step.at);
  if (const auto& opening = step.opening) {
    json["open"] = {{"task", opening->task},
                    {"cell", cell_json(opening->cell, definition, false)},
                    {"totals", totals_json(opening->totals, definition)}};
  }
  if (const auto& move = step.move) {
    json["move"] = {{"to", move->to},
                    {"rank", move->rank},
                    {"first", move->first},
                    {"last", move->last},
                    {"by", move->by}};
  }
  return json;
}

}  // namespace

Reveal plan_reveal(const Definition& definition, std::vector<StandingsRow> start,
                   const std::vector<StandingsRow>& end) {
  std::map<std::string_view, const StandingsRow*> final_rows;
  for (const StandingsRow& row : end) final_rows[row.account.username] = &row;
  const auto final_cell = [&](const StandingsRow& row, std::size_t task) -> const Cell& {
    return final_rows.at(row.account.username)->cells.at(task);
  };
  RowOrder order;
  for (StandingsRow& row : start) {
    order.push_back(&row);
    for (std::size_t task = 0; task < row.cells.size(); ++task) {
      Cell& cell = row.cells[task];
      cell.is_closed = cell.is_closed || cell.pending > 0 || cell != final_cell(row, task);
    }
  }

  Reveal reveal{start, {}};
  const ContestScoring& scoring = scoring_of(definition);
  for (std::size_t at = order.size(); at-- > 0;) {
    reveal.steps.push_back({at});
    while (std::ranges::any_of(order[at]->cells, &Cell::is_closed)) {
      const StandingsRow& row = *order[at];
      const auto task = static_cast<std::size_t>(std::ranges::find_if(row.cells, &Cell::is_closed) -
                                                 row.cells.begin());
      StandingsRow after = with_cell(row, task, final_cell(row, task));
      reveal.steps.push_back({at, opening_of(after, task)});
      const auto move = move_row(order, at, std::move(after), scoring);
      if (!move) continue;
      // The room sees the result before the row leaves.
      if (move->to != at) reveal.steps.push_back({at});
      reveal.steps.back().move = move;
      // A score can be negative, and a row that falls may have more to open.
      at = std::max(at, move->to);
    }
  }
  reveal.steps.emplace_back();
  return reveal;
}

Expected<Json> reveal_json(const View& view) {
  if (const auto allowed = accounts::require_organiser(view.viewer); !allowed)
    return allowed.error();
  const Contest& contest = view.contest;
  const ContestPermission permission = decide(view, contest);
  if (!permission.reveals_from) {
    return Error{code::conflict,
                 contest.is_held ? "the reveal waits until an organiser confirms the server's clock"
                                 : "the reveal waits until everyone's time has run out"};
  }
  const std::vector<StandingsRow> end = standings_of(view.database, contest, permission.standings);
  if (const auto judged = check_all_judged(end); !judged) return judged.error();
  const StandingsFilter& filter = *permission.reveals_from;
  std::vector<StandingsRow> start = standings_of(view.database, contest, filter);
  if (filter.visible_cases_only) close_hidden_cases(start, view);
  const Reveal reveal = plan_reveal(contest.definition, std::move(start), end);

  Json json = contest_json(view);
  Json& rows = json["rows"] = Json::array();
  for (const StandingsRow& row : reveal.rows)
    rows.push_back(standings_row_json(row, contest.definition, false));
  for (const RevealStep& step : reveal.steps)
    json["steps"].push_back(step_json(step, contest.definition));
  return json;
}

}  // namespace parley::contest
