#include "server/season/student.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/text.hpp"

namespace parley::season {
namespace {

using contest::StandingsRow;

const StandingsRow* row_of(const std::vector<StandingsRow>& rows, std::string_view username) {
  const auto found = std::ranges::find_if(
      rows, [&](const StandingsRow& row) { return row.account.username == username; });
  return found == rows.end() ? nullptr : &*found;
}

// Of those who made an attempt.
Json median_json(const std::vector<StandingsRow>& rows) {
  std::vector<double> scores;
  for (const StandingsRow& row : rows) {
    if (std::ranges::any_of(row.cells, &contest::Cell::attempts)) scores.push_back(row.score);
  }
  if (scores.empty()) return nullptr;
  std::ranges::sort(scores);
  return protocol::score_json((scores[scores.size() / 2] + scores[(scores.size() - 1) / 2]) / 2);
}

// With the viewer's results alone. Empty unless she may know more than its standings say.
std::optional<Round> own_round(const Audience& audience, const Round& round) {
  const contest::ContestPermission& permission = round.permission;
  if (!permission.lists_tasks || (permission.lists_rows && !permission.standings.frozen_at))
    return std::nullopt;
  Round own{round.contest};
  read_results(own, audience, permission.own_results, audience.viewer->username);
  return own;
}

void add_points(Json& json, double score, double upsolved) {
  json["score"] = protocol::score_json(json.value("score", 0.0) + score);
  json["upsolved"] = protocol::score_json(json.value("upsolved", 0.0) + upsolved);
}

}  // namespace

Expected<Json> student_json(const Audience& audience, std::string_view name,
                            std::string_view username) {
  const auto found = find_season(audience, name);
  if (!found) return found.error();
  const Season& season = *found;
  const auto student =
      accounts::find_account(audience.database, username).value_or(accounts::Account());
  const bool is_viewer = audience.viewer && audience.viewer->username == student.username;
  const auto listed =
      std::ranges::find(season.students, student.username, &accounts::Account::username);
  if (listed == season.students.end() && !is_viewer) {
    return Error{code::not_found,
                 fmt::format("the table of season {} has nobody with the username \"{}\"",
                             season.name, protocol::shorten(username, 64))};
  }
  Json json = person_json(listed == season.students.end() ? student : *listed);
  json.update({{"season", season_json(season)}, {"contests", Json::array()}});
  add_points(json, 0, 0);
  for (const Round& round : season.rounds) {
    const auto own = is_viewer ? own_round(audience, round) : std::nullopt;
    const Round& shown = own ? *own : round;
    const StandingsRow* results = row_of(shown.rows, student.username);
    if (results == nullptr) continue;
    const StandingsRow* ranked = row_of(round.rows, student.username);
    Json entry = round_json(round, audience.now);
    entry.update({{"rank", ranked != nullptr ? Json(ranked->rank) : Json()},
                  {"contestants", round.rows.size()},
                  {"median", median_json(round.rows)},
                  {"tasks", Json::array()}});
    for (std::size_t i = 0; i < results->cells.size(); ++i) {
      const contest::Cell& cell = results->cells[i];
      Json task = {{"id", round.contest.definition.tasks[i].id}, {"attempts", cell.attempts}};
      for (Json* sum : {&task, &entry, &json})
        add_points(*sum, cell.score, shown.gain(*results, i));
      if (round.permission.lists_tasks) entry["tasks"].push_back(std::move(task));
    }
    json["contests"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace parley::season
