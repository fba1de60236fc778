#include "server/store/previews.hpp"

#include "server/store/sessions.hpp"
#include "server/store/sql.hpp"
#include "server/store/uploads.hpp"

namespace parley::store {

void add_preview(Database& database, const Attempt& attempt) {
  database.run("INSERT INTO previews (attempt, contest) VALUES (?,?)", attempt.id, attempt.contest);
}

std::vector<Preview> previews_of(Database& database, std::string_view contest) {
  Rows rows = database.query(
      "SELECT number, attempt, contest, task_version, options, visible_points, final_points, "
      "rejudge_failed FROM previews WHERE contest = ? ORDER BY number",
      contest);
  return rows.all([](Rows& row) {
    Preview preview{row.integer(), row.text(), row.text()};
    if (const auto version = row.unless_null(&Rows::small_integer)) {
      preview.result = {*version,
                        row.text(),
                        {read_points(row.text()).value(), read_points(row.text()), row.flag()}};
    }
    return preview;
  });
}

bool has_previews(Database& database, std::string_view contest) {
  return database.number("SELECT 1 FROM previews WHERE contest = ?", contest) != 0;
}

std::vector<Preview> waiting_previews(Database& database) {
  Rows rows = database.query(
      "SELECT number, attempt, contest FROM previews WHERE task_version IS NULL "
      "AND (SELECT state FROM attempts WHERE id = attempt) = ? ORDER BY number",
      name_of(AttemptState::done));
  return rows.all([](Rows& row) { return Preview{row.integer(), row.text(), row.text()}; });
}

std::optional<int> begin_preview_try(Database& database, std::int64_t number) {
  const Sql sql =
      "UPDATE previews SET starts = starts + 1 WHERE number = ? AND task_version IS NULL";
  if (database.run(sql, number) == 0) return std::nullopt;
  return static_cast<int>(
      database.number("SELECT starts - 1 FROM previews WHERE number = ?", number));
}

void end_preview_try(Database& database, std::int64_t number) {
  database.run("UPDATE previews SET starts = starts - 1 WHERE number = ?", number);
}

void set_previewed_result(Database& database, std::int64_t number, const PreviewedResult& result,
                          const Judging& judging,
                          const std::vector<task::SessionRecord>& sessions) {
  const Ranking& ranking = result.ranking;
  if (database.run(
          "UPDATE previews SET task_version = ?, options = ?, visible_points = ?, "
          "final_points = ?, rejudge_failed = ?, report = ?, sealed_report = ?, worker = ? "
          "WHERE number = ? AND task_version IS NULL",
          result.task_version, result.options, points_text(ranking.visible),
          points_text(ranking.whole.value()), ranking.rejudge_failed, judging.report,
          judging.sealed_report, judging.worker, number) == 0)
    return;
  for (const task::SessionRecord& session : sessions) {
    add_session(database, session);
    database.run("INSERT INTO previewed_sessions VALUES (?,?)", session.result.id, number);
  }
}

void apply_preview(Database& database, const Preview& preview, base::Time now) {
  database.run(
      "INSERT INTO judgings (attempt, judged_at, report, sealed_report, worker) "
      "SELECT attempt, ?, report, sealed_report, worker FROM previews WHERE number = ?",
      now, preview.number);
  set_points(database, preview.attempt, preview.result->ranking);
  set_task_version(database, preview.attempt, preview.result->task_version);
  database.run(
      "INSERT INTO untold_sessions SELECT session FROM previewed_sessions "
      "JOIN sessions ON id = session WHERE preview = ? ORDER BY sessions.number",
      preview.number);
  // First, or the sessions would go with it.
  database.run("DELETE FROM previewed_sessions WHERE preview = ?", preview.number);
  database.run("DELETE FROM previews WHERE number = ?", preview.number);
}

bool has_untold_sessions(Database& database) {
  return database.number("SELECT 1 FROM untold_sessions") != 0;
}

std::vector<std::string> take_untold_sessions(Database& database, int max_count) {
  std::vector<std::string> ids =
      database.query("SELECT session FROM untold_sessions ORDER BY rowid LIMIT ?", max_count)
          .all(&Rows::text);
  database.run(
      "DELETE FROM untold_sessions "
      "WHERE rowid IN (SELECT rowid FROM untold_sessions ORDER BY rowid LIMIT ?)",
      max_count);
  return ids;
}

int discard_previews(Database& database, std::string_view contest) {
  return database.run("DELETE FROM previews WHERE contest = ?", contest);
}

}  // namespace parley::store
