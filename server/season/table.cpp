#include "server/season/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <unordered_map>
#include <utility>

#include "protocol/text.hpp"
#include "server/contest/exports.hpp"

namespace parley::season {
namespace {

using protocol::score_json;

struct Week {
  bool is_hers = false;
  double score = 0;
  double upsolved = 0;
  int attempts = 0;
  bool counts = false;
};

// Gives their sum. Of equal weeks, the earlier counts.
double count_best(std::vector<Week>& weeks, std::optional<int> best) {
  std::vector<Week*> hers;
  for (Week& week : weeks) {
    if (week.is_hers) hers.push_back(&week);
  }
  if (best && *best < std::ssize(hers)) {
    std::ranges::stable_sort(hers, std::greater(), &Week::score);
    hers.resize(static_cast<std::size_t>(*best));
  }
  double sum = 0;
  for (Week* week : hers) {
    week->counts = true;
    sum += week->score;
  }
  return sum;
}

Json row_json(const contest::StandingsRow& row, const std::vector<Week>& weeks) {
  Json json = person_json(row.account);
  json.update(
      {{"rank", row.rank}, {"groups", row.account.groups}, {"score", score_json(row.score)}});
  Json& cells = json["weeks"] = Json::array();
  double upsolved = 0;
  for (const Week& week : weeks) {
    Json& cell = cells.emplace_back();
    if (!week.is_hers) continue;
    cell["score"] = score_json(week.score);
    cell["upsolved"] = score_json(week.upsolved);
    cell["attempts"] = week.attempts;
    cell["counted"] = week.counts;
    upsolved += week.upsolved;
  }
  json["upsolved"] = score_json(upsolved);
  return json;
}

Expected<std::optional<int>> read_best(const std::optional<std::string>& text) {
  if (!text) return std::optional<int>();
  int count = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, count).ptr == end && count > 0)
    return std::optional(count);
  return Error{code::bad_message,
               fmt::format("best: \"{}\" is no number of weeks; give one such as 10",
                           protocol::shorten(*text, 20))};
}

Json table_of(const Season& season, std::optional<int> best, base::Time now) {
  Json columns = Json::array();
  std::unordered_map<std::string_view, std::vector<Week>> weeks_of;
  for (const Round& round : season.rounds) {
    if (columns.empty() || columns.back().at("monday") != round.week)
      columns.push_back({{"monday", round.week}});
    columns.back()["contests"].push_back(round_json(round, now));
    for (const contest::StandingsRow& row : round.rows) {
      std::vector<Week>& weeks = weeks_of[row.account.username];
      weeks.resize(columns.size());
      Week& week = weeks.back();
      week.is_hers = true;
      week.score += row.score;
      for (std::size_t task = 0; task < row.cells.size(); ++task) {
        week.attempts += row.cells[task].attempts;
        week.upsolved += round.gain(row, task);
      }
    }
  }

  std::vector<contest::StandingsRow> totals;
  for (const accounts::Account& student : season.students) {
    std::vector<Week>& weeks = weeks_of.at(student.username);
    weeks.resize(columns.size());
    totals.push_back({.account = student, .score = count_best(weeks, best)});
  }
  assign_ranks(totals, contest::Definition());

  Json json = season_json(season);
  protocol::put_if(json, "best", best);
  json["weeks"] = std::move(columns);
  Json& rows = json["rows"] = Json::array();
  for (const contest::StandingsRow& row : totals)
    rows.push_back(row_json(row, weeks_of.at(row.account.username)));
  return json;
}

}  // namespace

Expected<Json> table_json(const Audience& audience, std::string_view name,
                          const std::optional<std::string>& group,
                          const std::optional<std::string>& best) {
  const auto count = read_best(best);
  if (!count) return count.error();
  return find_season(audience, name, {group}).map([&](const Season& season) {
    return table_of(season, *count, audience.now);
  });
}

std::string table_csv(const Json& table) {
  std::vector<protocol::Row> rows = {{"rank", "username", "name", "groups", "score", "upsolved"}};
  if (table.contains("best")) rows[0][4] = fmt::format("best {}", table.at("best").get<int>());
  for (const Json& week : table.at("weeks")) {
    const std::string monday = week.at("monday");
    rows[0].insert(rows[0].end(), {monday + " score", monday + " upsolved"});
  }
  for (const Json& student : table.at("rows")) {
    protocol::Row& row = rows.emplace_back(contest::cells_of(
        student, {"rank", "username", student.contains("label") ? "label" : "name"}));
    row.push_back(
        fmt::format("{}", fmt::join(student.at("groups").get<std::vector<std::string>>(), ", ")));
    const auto add_points = [&](const Json& points) {
      for (const char* key : {"score", "upsolved"})
        row.push_back(points.is_null() ? "" : protocol::format_score(points.at(key)));
    };
    add_points(student);
    for (const Json& week : student.at("weeks")) add_points(week);
  }
  return contest::csv_of(rows);
}

}  // namespace parley::season
