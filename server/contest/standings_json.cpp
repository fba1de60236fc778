#include "server/contest/standings_json.hpp"

#include <utility>

#include "protocol/json.hpp"
#include "server/contest/icpc.hpp"
#include "server/contest/scoring.hpp"

namespace parley::contest {

Json cell_json(const Cell& cell, const Definition& definition, bool names_attempt) {
  Json json = {{"score", protocol::score_json(cell.score)},
               {"queries", cell.queries ? Json(*cell.queries) : Json()},
               {"attempts", cell.attempts},
               {"pending", cell.pending},
               {"failed", cell.failed},
               {"scored", !cell.best_attempt.empty()}};
  if (cell.cost) json["cost"] = protocol::score_json(*cell.cost);
  if (names_attempt && !cell.best_attempt.empty()) json["best_attempt"] = cell.best_attempt;
  if (is_pass_fail(definition)) json["rejected"] = cell.rejected;
  if (cell.solved_at)
    json.update({{"minute", whole_minutes(*cell.solved_at)}, {"penalty", cell.penalty_minutes}});
  if (cell.is_first) json["first"] = true;
  if (cell.is_closed) json["closed"] = true;
  return json;
}

Json totals_json(const StandingsRow& row, const Definition& definition) {
  Json json = {{"score", protocol::score_json(row.score)}};
  if (is_pass_fail(definition))
    json.update({{"solved", row.solved}, {"penalty", row.penalty_minutes}});
  return json;
}

Json standings_row_json(const StandingsRow& row, const Definition& definition,
                        bool names_attempts) {
  Json cells = Json::array();
  for (const Cell& cell : row.cells) cells.push_back(cell_json(cell, definition, names_attempts));
  Json json = {{"rank", row.rank}, {"username", row.account.username}, {"name", row.account.name}};
  json.update(totals_json(row, definition));
  json["tasks"] = std::move(cells);
  if (!row.account.label.empty() && row.account.label != row.account.name)
    json["label"] = row.account.label;
  if (row.is_virtual) json["virtual"] = true;
  return json;
}

}  // namespace parley::contest
