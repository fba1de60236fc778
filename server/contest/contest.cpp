#include "server/contest/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "protocol/text.hpp"
#include "server/accounts/labels.hpp"

namespace parley::contest {
namespace {

using store::PersonalClock;

PersonalClock clock_of(const Contest& contest, const accounts::Viewer& viewer) {
  const auto own = viewer ? contest.clocks.find(viewer->username) : contest.clocks.end();
  return own == contest.clocks.end() ? PersonalClock{} : own->second;
}

bool may_compete(const accounts::Account& account) {
  return !account.is_organiser && account.state != store::AccountState::removed;
}

Duration length_of(const Contest& contest, const PersonalClock& clock) {
  const Definition& definition = contest.definition;
  // What was added for everyone before a window was given is no part of it.
  Duration length = clock.window_start
                        ? definition.duration
                        : definition.open_for.value_or(definition.duration) + contest.extra;
  const auto opening = contest.started_at ? contest.started_at : definition.start;
  if (clock.is_self_started && clock.window_start && opening && definition.open_for)
    length =
        std::min(length, *opening + *definition.open_for + contest.extra - *clock.window_start);
  return std::max(Duration(), length + clock.extra);
}

std::optional<Window> window_of(const Contest& contest, const PersonalClock& clock) {
  auto start = clock.window_start;
  if (!start) start = contest.started_at ? contest.started_at : contest.definition.start;
  if (!start) return std::nullopt;
  return Window{*start, *start + length_of(contest, clock)};
}

// Everyone's, or only that of one username.
std::vector<accounts::Account> rows_on_roll(Database& database, const Contest& contest,
                                            const std::optional<std::string>& only) {
  auto rows = contest.contestants_among(store::roll_of(database, contest.definition.id, only));
  std::set<std::string> listed;
  for (const accounts::Account& account : rows) listed.insert(account.username);
  for (const auto& [username, clock] : contest.clocks) {
    if ((only && *only != username) || listed.contains(username)) continue;
    const auto account = accounts::find_account(database, username);
    if (account && contest.has_contestant(*account)) rows.push_back(*account);
  }
  return rows;
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ContestTask, id, accepts_remote, accepts_upload,
                                                honour_system, attempt_limit, options,
                                                ranks_by_subtask)

void to_json(Json& json, const Definition& definition) {
  json = {{"id", definition.id},
          {"title", definition.title},
          {"duration_ms", definition.duration.count()},
          {"hides_standings", definition.hides_standings},
          {"opens_statements_early", definition.opens_statements_early},
          {"scoring", definition.scoring},
          {"best_per_subtask", definition.scoring == "best_subtask"},
          {"contestants", definition.contestants},
          {"tasks", definition.tasks},
          {"languages", definition.languages},
          {"time_factors", definition.time_factors}};
  if (!definition.groups.empty()) json["groups"] = definition.groups;
  if (!definition.time_zone.empty()) json["time_zone"] = definition.time_zone;
  if (!definition.season.empty()) json["season"] = definition.season;
  if (definition.open_for) json["open_for_ms"] = definition.open_for->count();
  if (definition.start) json["start_ms"] = definition.start->time_since_epoch().count();
  if (definition.freeze) json["freeze_ms"] = definition.freeze->count();
  if (definition.penalty != usual_penalty) json["penalty_ms"] = definition.penalty.count();
}

void from_json(const Json& json, Definition& definition) {
  definition = {.id = json.at("id"),
                .title = json.at("title"),
                .duration = Duration(json.at("duration_ms").get<std::int64_t>()),
                .hides_standings = json.at("hides_standings"),
                .opens_statements_early = json.at("opens_statements_early")};
  // A released folder has only the flag.
  if (json.at("best_per_subtask")) definition.scoring = "best_subtask";
  definition.scoring = json.value("scoring", definition.scoring);
  definition.languages = json.value("languages", definition.languages);
  definition.time_factors = json.value("time_factors", definition.time_factors);
  definition.groups = json.value("groups", definition.groups);
  definition.time_zone = json.value("time_zone", definition.time_zone);
  definition.season = json.value("season", definition.season);
  definition.penalty = Duration(json.value("penalty_ms", definition.penalty.count()));
  if (const auto span = protocol::get_if<std::int64_t>(json, "open_for_ms")) {
    definition.open_for = Duration(*span);
  }
  json.at("contestants").get_to(definition.contestants);
  json.at("tasks").get_to(definition.tasks);
  if (const auto start = protocol::get_if<std::int64_t>(json, "start_ms")) {
    definition.start = Time(Duration(*start));
  }
  if (const auto freeze = protocol::get_if<std::int64_t>(json, "freeze_ms")) {
    definition.freeze = Duration(*freeze);
  }
}

std::string_view name_of(Phase phase) {
  if (phase == Phase::upcoming) return "upcoming";
  return phase == Phase::running ? "running" : "over";
}

bool Contest::is_to_begin(const accounts::Viewer& viewer) const {
  if (!is_homework() || !viewer) return false;
  const auto own = clocks.find(viewer->username);
  return own == clocks.end() ? has_contestant(viewer) : !own->second.window_start;
}

bool Contest::has_own_start(const accounts::Viewer& viewer, Time now) const {
  const auto start = clock_of(*this, viewer).window_start;
  return start && *start <= now;
}

std::optional<Window> Contest::window(const accounts::Viewer& viewer) const {
  return window_of(*this, clock_of(*this, viewer));
}

std::vector<Window> Contest::windows() const {
  std::vector<Window> all;
  if (const auto shared = window()) all.push_back(*shared);
  for (const auto& entry : clocks) {
    if (const auto own = window_of(*this, entry.second)) all.push_back(*own);
  }
  return all;
}

Duration Contest::length(const accounts::Viewer& viewer) const {
  return length_of(*this, clock_of(*this, viewer));
}

Duration Contest::full_length(const accounts::Viewer& viewer) const {
  return std::max(Duration(), definition.duration + clock_of(*this, viewer).extra);
}

Phase Contest::phase(const accounts::Viewer& viewer, Time now) const {
  const auto own = window(viewer);
  if (!own || now < own->start) return Phase::upcoming;
  if (now >= own->end) return Phase::over;
  return is_to_begin(viewer) ? Phase::upcoming : Phase::running;
}

std::optional<Time> Contest::last_end() const {
  if (!window()) return std::nullopt;
  return std::ranges::max(windows(), {}, &Window::end).end;
}

bool Contest::is_sealed(Time now) const {
  const auto end = last_end();
  return is_held || !end || now < *end;
}

std::optional<Time> Contest::freeze_time() const {
  if (frozen_at) return frozen_at;
  const auto shared = window();
  if (!shared || !definition.freeze) return std::nullopt;
  if (end_moved_at >= shared->end) return std::nullopt;
  return std::max({shared->end - *definition.freeze, shared->start, end_moved_at.value_or(Time())});
}

std::optional<Time> Contest::standing_freeze(Time now) const {
  const auto time = freeze_time();
  return showing != Showing::live && time && *time <= now ? time : std::nullopt;
}

std::optional<Time> Contest::coming_freeze(Time now) const {
  const auto time = freeze_time();
  return !showing && !definition.hides_standings && time > now ? time : std::nullopt;
}

Showing Contest::showing_at(Time now) const {
  if (showing) return *showing;
  if (definition.hides_standings) return Showing::hidden;
  const auto freeze = freeze_time();
  return freeze && now >= *freeze ? Showing::frozen : Showing::live;
}

std::vector<accounts::Account> Contest::contestants_among(
    std::vector<accounts::Account> accounts) const {
  std::set<std::string> keys;
  for (const std::string& username : definition.contestants)
    keys.insert(accounts::key_of(username));
  std::set<std::string> group_keys;
  for (const std::string& group : definition.groups) group_keys.insert(accounts::group_key(group));
  // A key is slow to make, and many accounts share a group.
  std::map<std::string, bool> known_groups;
  const auto is_listed_group = [&](const std::string& group) {
    const auto [known, is_new] = known_groups.try_emplace(group);
    if (is_new) known->second = group_keys.contains(accounts::group_key(group));
    return known->second;
  };
  const auto is_listed = [&](const accounts::Account& account) {
    if (keys.empty() && group_keys.empty()) return true;
    return std::ranges::any_of(account.groups, is_listed_group) ||
           (!keys.empty() && keys.contains(accounts::key_of(account.username)));
  };
  std::erase_if(accounts, [&](const accounts::Account& account) {
    return !kept.contains(account.username) && (!may_compete(account) || !is_listed(account));
  });
  return accounts;
}

bool Contest::has_contestant(const accounts::Viewer& viewer) const {
  if (!viewer) return false;
  // Pages ask this every few seconds, and most usernames are listed just as they are spelled.
  return (may_compete(*viewer) &&
          std::ranges::count(definition.contestants, viewer->username) > 0) ||
         !contestants_among({*viewer}).empty();
}

const ContestTask* Contest::find_task(std::string_view id) const {
  const auto found = std::ranges::find(definition.tasks, id, &ContestTask::id);
  return found == definition.tasks.end() ? nullptr : &*found;
}

void save_definition(Database& database, const Definition& definition) {
  store::set_definition(database, definition.id, protocol::dump(definition));
}

void save_state(Database& database, const Contest& contest) {
  if (contest.is_virtual) throw std::logic_error("a virtual sitting cannot change its contest");
  store::set_state(database, contest.definition.id, contest);
}

Expected<Contest> find_contest(Database& database, std::string_view id) {
  if (auto row = store::find_contest_row(database, id))
    return Contest{std::move(row->state), Json::parse(row->definition).get<Definition>()};
  const auto ids = store::contest_ids(database);
  return Error{code::not_found,
               fmt::format("there is no contest \"{}\"; {}{}", protocol::shorten(id, 64),
                           ids.empty() ? "this server has none" : "the contests are ",
                           fmt::join(ids, ", "))};
}

std::vector<Contest> all_contests(Database& database) {
  std::vector<Contest> contests;
  for (const std::string& id : store::contest_ids(database))
    contests.push_back(find_contest(database, id).value());
  return contests;
}

std::vector<accounts::Account> accounts_in_standings(Database& database, const Contest& contest) {
  return accounts::labelled(contest.has_roll
                                ? rows_on_roll(database, contest, {})
                                : contest.contestants_among(store::all_accounts(database)));
}

bool has_row(Database& database, const Contest& contest, const accounts::Account& account) {
  return contest.has_roll ? !rows_on_roll(database, contest, account.username).empty()
                          : contest.has_contestant(account);
}

void note_finished(Database& database, Time now) {
  for (Contest& contest : all_contests(database)) {
    if (contest.has_roll || contest.phase({}, now) != Phase::over) continue;
    contest.has_roll = true;
    store::take_roll(database, contest.definition.id);
    save_state(database, contest);
  }
}

void update_finished(Database& database, Time now) {
  note_finished(database, now);
  for (Contest& contest : all_contests(database)) {
    if (!contest.has_roll || contest.phase({}, now) == Phase::over) continue;
    contest.has_roll = false;
    store::forget_roll(database, contest.definition.id);
    save_state(database, contest);
  }
}

}  // namespace parley::contest
