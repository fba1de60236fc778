#include "server/season/season.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "protocol/text.hpp"
#include "server/accounts/groups.hpp"
#include "server/accounts/labels.hpp"
#include "server/contest/sittings.hpp"
#include "server/contest/time_zones.hpp"

namespace parley::season {
namespace {

using contest::Contest;

std::string id_of(std::string_view name) {
  return fmt::format("{}", fmt::join(accounts::plain_words(name), "-"));
}

// By the season's id, oldest first.
std::map<std::string, std::vector<Contest>> contests_by_season(store::Database& database) {
  std::map<std::string, std::vector<Contest>> seasons;
  for (Contest& contest : contest::all_contests(database)) {
    if (!contest.definition.season.empty())
      seasons[id_of(contest.definition.season)].push_back(std::move(contest));
  }
  return seasons;
}

Error none_named(std::string_view lacks, std::string_view name,
                 const std::vector<std::string>& names, std::string_view if_none) {
  return {code::not_found,
          fmt::format("{} \"{}\"; {}{}", lacks, protocol::shorten(name, 64),
                      names.empty() ? if_none : "choose from ", fmt::join(names, ", "))};
}

// Empty until it has begun for anyone. One who sits it at another time does not move its week.
std::optional<base::Time> start_of(const Contest& contest, base::Time now) {
  const auto shared = contest.window();
  if (shared && shared->start <= now) return shared->start;
  const std::vector<contest::Window> windows = contest.windows();
  const auto first = std::ranges::min_element(windows, {}, &contest::Window::start);
  if (first == windows.end() || first->start > now) return std::nullopt;
  return shared.value_or(*first).start;
}

// "2027-03-22"
std::string monday_of(base::Time time, const std::string& zone) {
  using namespace std::chrono;
  const sys_days day =
      floor<days>(contest::wall_time(time, zone.empty() ? contest::machine_time_zone() : zone));
  const std::string text = base::iso_time(day - (weekday(day) - Monday));
  return text.substr(0, text.find('T'));
}

void add_round(Season& season, const Audience& audience, Contest contest) {
  const auto start = start_of(contest, audience.now);
  if (!start) return;
  Round& round = season.rounds.emplace_back(Round{std::move(contest), *start});
  round.week = monday_of(*start, round.contest.definition.time_zone);
  // Her virtual sitting shows the contest only up to her own minute, which is no result to add up.
  if (contest_for(audience, round.contest).is_virtual) return;
  round.permission = decide(audience, round.contest);
  if (round.permission.lists_rows) read_results(round, audience, round.permission.standings);
}

void add_students(Season& season) {
  std::map<std::string_view, const accounts::Account*> latest;
  for (const Round& round : season.rounds) {
    for (const contest::StandingsRow& row : round.rows) latest[row.account.username] = &row.account;
  }
  std::set<std::string> groups;
  for (const auto& [username, account] : latest) {
    season.students.push_back(*account);
    groups.insert(account->groups.begin(), account->groups.end());
  }
  season.students = accounts::labelled(std::move(season.students));
  season.groups.assign(groups.begin(), groups.end());
}

Expected<> keep_group(Season& season, std::string_view group) {
  const auto named =
      std::ranges::find(season.groups, accounts::group_key(group), accounts::group_key);
  if (named == season.groups.end())
    return none_named("this season has no group", group, season.groups, "it has none at all");
  season.group = *named;
  std::erase_if(season.students,
                [&](const accounts::Account& each) { return !accounts::is_member(each, group); });
  for (Round& round : season.rounds) {
    std::erase_if(round.rows, [&](const contest::StandingsRow& row) {
      return !std::ranges::binary_search(season.students, row.account.username, {},
                                         &accounts::Account::username);
    });
  }
  // Who sits a withheld contest is withheld too, so it stays for every group.
  std::erase_if(season.rounds, [](const Round& round) {
    return round.permission.lists_rows && round.rows.empty();
  });
  return {};
}

std::string_view state_of(const Round& round, base::Time now) {
  if (!round.permission.lists_rows) return "withheld";
  if (round.permission.standings.frozen_at) return "frozen";
  const bool has_pending = std::ranges::any_of(round.rows, [](const contest::StandingsRow& row) {
    return std::ranges::any_of(row.cells, &contest::Cell::pending);
  });
  return has_pending || round.contest.is_sealed(now) ? "provisional" : "final";
}

}  // namespace

double Round::gain(const contest::StandingsRow& row, std::size_t task) const {
  const auto found = upsolved.find({row.account.username, contest.definition.tasks[task].id});
  return found == upsolved.end() ? 0 : std::max(0.0, found->second.score - row.cells[task].score);
}

void read_results(Round& round, const Audience& audience, const contest::StandingsFilter& filter,
                  const std::optional<std::string>& user) {
  round.rows = standings_of(audience.database, round.contest, filter);
  if (user)
    std::erase_if(round.rows, [&](const auto& row) { return row.account.username != user; });
  round.upsolved = upsolved_in(audience, round.contest, {.user = user, .with_sittings = true});
}

Json person_json(const accounts::Account& account) {
  Json json = {{"username", account.username}, {"name", account.name}};
  if (!account.label.empty() && account.label != account.name) json["label"] = account.label;
  return json;
}

Json seasons_json(store::Database& database) {
  Json seasons = Json::array();
  for (const auto& [id, contests] : contests_by_season(database)) {
    Json& json = seasons.emplace_back(Json{{"id", id}, {"name", contests[0].definition.season}});
    for (const Contest& contest : contests) json["contests"].push_back(contest.definition.id);
  }
  return {{"seasons", std::move(seasons)}};
}

Expected<Season> find_season(const Audience& audience, std::string_view name,
                             const Choice& choice) {
  auto seasons = contests_by_season(audience.database);
  const auto found = seasons.find(id_of(name));
  std::vector<std::string> names;
  if (found == seasons.end()) {
    for (const auto& [id, contests] : seasons) names.push_back(contests[0].definition.season);
    return none_named("there is no season", name, names,
                      R"(a contest joins one by a line such as season = "2027" in its file)");
  }
  Season season{found->first, found->second[0].definition.season};
  for (Contest& contest : found->second) {
    names.push_back(contest.definition.id);
    if (!choice.contest || choice.contest == contest.definition.id)
      add_round(season, audience, std::move(contest));
  }
  if (choice.contest && std::ranges::count(names, *choice.contest) == 0)
    return none_named("this season has no contest", *choice.contest, names, "");
  std::ranges::stable_sort(season.rounds, {},
                           [](const Round& round) { return std::tie(round.week, round.start); });
  add_students(season);
  if (choice.group) {
    if (const auto kept = keep_group(season, *choice.group); !kept) return kept.error();
  }
  return season;
}

Json season_json(const Season& season) {
  Json json = {{"id", season.id}, {"name", season.name}, {"groups", season.groups}};
  protocol::put_if(json, "group", season.group);
  return json;
}

Json round_json(const Round& round, base::Time now) {
  return {{"id", round.contest.definition.id},
          {"title", round.contest.definition.title},
          {"week", round.week},
          {"state", state_of(round, now)}};
}

}  // namespace parley::season
