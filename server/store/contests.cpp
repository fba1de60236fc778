#include "server/store/contests.hpp"

#include "server/store/sql.hpp"

namespace parley::store {
namespace {

std::optional<Showing> showing_named(std::string_view name) {
  for (const Showing showing : {Showing::live, Showing::frozen, Showing::hidden}) {
    if (name_of(showing) == name) return showing;
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Showing showing) {
  if (showing == Showing::live) return "live";
  return showing == Showing::frozen ? "frozen" : "hidden";
}

void set_definition(Database& database, std::string_view id, std::string_view definition) {
  database.run(
      "INSERT INTO contests (id, definition) VALUES (?1, ?2) "
      "ON CONFLICT (id) DO UPDATE SET definition = ?2",
      id, definition);
}

void set_state(Database& database, std::string_view id, const ContestState& state) {
  database.run(
      "UPDATE contests SET started_at = ?, extra_ms = ?, showing = ?, frozen_at = ?, "
      "end_moved_at = ?, is_held = ?, has_roll = ?, is_archived = ? WHERE id = ?",
      state.started_at, state.extra,
      state.showing ? std::optional(name_of(*state.showing)) : std::nullopt, state.frozen_at,
      state.end_moved_at, state.is_held, state.has_roll, state.is_archived, id);
  for (const auto& [username, clock] : state.clocks)
    database.run("REPLACE INTO clocks VALUES (?,?,?,?,?)", id, username, clock.window_start,
                 clock.extra, clock.is_self_started);
}

void keep_contestant(Database& database, std::string_view id, std::string_view username) {
  database.run("REPLACE INTO kept_contestants VALUES (?,?)", id, username);
}

std::vector<std::string> contest_ids(Database& database) {
  return database.query("SELECT id FROM contests ORDER BY rowid").all(&Rows::text);
}

std::optional<ContestRow> find_contest_row(Database& database, std::string_view id) {
  Rows row = database.query(
      "SELECT definition, started_at, extra_ms, showing, frozen_at, end_moved_at, is_held, "
      "has_roll, is_archived FROM contests WHERE id = ?",
      id);
  if (!row.next()) return std::nullopt;
  ContestRow contest{row.text(),
                     {row.unless_null(&Rows::time), row.duration(), showing_named(row.text()),
                      row.unless_null(&Rows::time), row.unless_null(&Rows::time), row.flag(),
                      row.flag(), row.flag()}};
  Rows clocks = database.query(
      "SELECT username, window_start, extra_ms, is_self_started FROM clocks WHERE contest = ?", id);
  while (clocks.next()) {
    PersonalClock& clock = contest.state.clocks[clocks.text()];
    clock = {clocks.unless_null(&Rows::time), clocks.duration(), clocks.flag()};
  }
  Rows kept = database.query("SELECT username FROM kept_contestants WHERE contest = ?", id);
  while (kept.next()) contest.state.kept.insert(kept.text());
  return contest;
}

std::optional<std::string> contest_with_task(Database& database, std::string_view task) {
  const Sql sql =
      "SELECT contests.id FROM contests, json_each(definition, '$.tasks') AS entry "
      "WHERE json_extract(entry.value, '$.id') = ? ORDER BY contests.rowid DESC";
  return database.query(sql, task).first(&Rows::text);
}

std::string file_definition_of(Database& database, std::string_view id) {
  Rows row = database.query(
      "SELECT coalesce((SELECT file_definition FROM contests WHERE id = ?1), "
      "(SELECT file_definition FROM deleted_contests WHERE id = ?1))",
      id);
  return row.next() ? row.text() : "";
}

void set_file_definition(Database& database, std::string_view id, std::string_view definition) {
  database.run("UPDATE contests SET file_definition = ? WHERE id = ?", definition, id);
}

std::optional<ClockRecord> find_clock_record(Database& database) {
  Rows row =
      database.query("SELECT time, boot, awake_ms, uptime_ms, system_ahead_ms, jump FROM clock");
  if (!row.next()) return std::nullopt;
  return ClockRecord{row.time(),     row.text(),     row.duration(),
                     row.duration(), row.duration(), row.text()};
}

void save_clock_record(Database& database, const ClockRecord& record) {
  database.run("REPLACE INTO clock VALUES (1,?,?,?,?,?,?)", record.time, record.boot, record.awake,
               record.uptime, record.system_ahead, record.jump);
}

}  // namespace parley::store
