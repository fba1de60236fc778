#include "server/store/sessions.hpp"

#include <fmt/core.h>

#include "protocol/json.hpp"
#include "server/store/record_quota.hpp"
#include "server/store/sql.hpp"

namespace parley::store {
namespace {

using task::SessionRecord;

constexpr std::string_view summary_columns =
    "id, user, task, task_version, attempt, case_index, case_group, hidden, verdict, score, "
    "queries, calls, trust, reported_by_client, started_at, ended_at, message, cpu_time_ms, "
    "peak_memory_kib, contest, by_account, team_message, has_queries, judge_message, is_virtual";
constexpr std::string_view is_not_previewed = "id NOT IN (SELECT session FROM previewed_sessions)";
constexpr std::string_view detail_columns = "answer, options, whole_case, transcript, debug_output";

SessionRecord read_summary(Rows& row) {
  SessionRecord record;
  protocol::CaseResult& result = record.result;
  result.id = row.text();
  record.user = row.text();
  record.task = row.text();
  record.task_version = row.small_integer();
  record.attempt = row.text();
  const auto index = row.unless_null(&Rows::small_integer);
  protocol::Place place{index.value_or(0), row.text(), row.flag()};
  if (index) result.place = std::move(place);
  result.verdict = protocol::verdict_named(row.text()).value_or(protocol::Verdict::judge_error);
  result.score = row.real();
  result.queries = row.small_integer();
  protocol::Json::parse(row.text()).get_to(result.calls);
  result.trust = protocol::trust_named(row.text());
  record.reported_by_client = row.flag();
  record.started_at = row.time();
  record.ended_at = row.time();
  result.message = row.text();
  const auto cpu_time_ms = row.unless_null(&Rows::small_integer);
  const int peak_memory_kib = row.small_integer();
  if (cpu_time_ms) result.cost = {*cpu_time_ms, peak_memory_kib};
  record.contest = row.text();
  record.by_account = row.flag();
  result.team_message = row.text();
  result.has_queries = row.flag();
  record.judge_message = row.text();
  record.is_virtual = row.flag();
  return record;
}

// Only the conditions that are given, so that SQLite can use an index for them.
std::string conditions(const SessionFilter& filter) {
  return fmt::format("{} AND {} AND {} AND {}", is_not_previewed, filter.user ? "user = ?1" : "1",
                     filter.task ? "task = ?2" : "1", filter.verdict ? "verdict = ?3" : "1");
}

}  // namespace

void add_session(Database& database, const SessionRecord& record) {
  static const std::string sql = fmt::format(
      "INSERT INTO sessions ({}, {}) VALUES "
      "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
      summary_columns, detail_columns);
  // Its author may have been renamed while it was being judged.
  const std::string user =
      record.by_account && !record.attempt.empty()
          ? database.query("SELECT user FROM attempts WHERE id = ?", record.attempt)
                .first(&Rows::text)
                .value_or(record.user)
          : record.user;
  const protocol::CaseResult& result = record.result;
  const protocol::Place place = result.place.value_or(protocol::Place{});
  database.run(sql, result.id, user, record.task, record.task_version, record.attempt,
               result.place ? std::optional(place.index) : std::nullopt, place.group, place.hidden,
               name_of(result.verdict), result.score, result.queries, protocol::dump(result.calls),
               name_of(result.trust), record.reported_by_client, record.started_at, record.ended_at,
               result.message, result.cost ? std::optional(result.cost->cpu_time_ms) : std::nullopt,
               result.cost.value_or(protocol::Cost{}).peak_memory_kib, record.contest,
               record.by_account, result.team_message, result.has_queries, record.judge_message,
               record.is_virtual, record.answer, record.options, record.whole_case,
               record.transcript, record.debug_output);
  charge_record(database, {user, record.by_account, record.contest}, result.id,
                record.user.size() + result.message.size() + record.answer.size() +
                    record.whole_case.size() + record.transcript.size() +
                    record.debug_output.size() + result.team_message.size() +
                    record.judge_message.size());
}

std::optional<SessionRecord> find_session(Database& database, std::string_view id) {
  Rows row = database.query(fmt::format("SELECT {}, {} FROM sessions WHERE id = ? AND {}",
                                        summary_columns, detail_columns, is_not_previewed),
                            id);
  if (!row.next()) return std::nullopt;
  SessionRecord record = read_summary(row);
  record.answer = row.text();
  record.options = row.text();
  record.whole_case = row.text();
  record.transcript = row.text();
  record.debug_output = row.text();
  return record;
}

bool is_older_than_library(Database& database, std::string_view session_id) {
  return database.number(
             "SELECT count(*) FROM sessions, last_unversioned_session AS last "
             "WHERE sessions.id = ? AND sessions.number <= last.number",
             session_id) > 0;
}

void for_each_session(Database& database, const SessionFilter& filter,
                      const std::function<void(const SessionRecord&)>& visit) {
  const std::string where = conditions(filter);
  std::int64_t last_skipped = 0;
  if (filter.last) {
    last_skipped = database.number(
        fmt::format("SELECT number FROM sessions WHERE {} ORDER BY number DESC LIMIT 1 OFFSET ?4",
                    where),
        filter.user, filter.task, filter.verdict, *filter.last);
  }
  Rows rows =
      database.query(fmt::format("SELECT {} FROM sessions WHERE {} AND number > ?4 ORDER BY number",
                                 summary_columns, where),
                     filter.user, filter.task, filter.verdict, last_skipped);
  while (rows.next()) visit(read_summary(rows));
}

void for_each_session_id(Database& database, const std::function<void(const std::string&)>& visit) {
  const std::int64_t newest = database.number("SELECT max(number) FROM sessions");
  std::int64_t number = 0;
  const auto next_id = [&]() -> std::optional<std::string> {
    Rows row = database.query(
        "SELECT number, id FROM sessions WHERE number > ? AND number <= ? ORDER BY number LIMIT 1",
        number, newest);
    if (!row.next()) return std::nullopt;
    number = row.integer();
    return row.text();
  };
  while (const auto id = next_id()) visit(*id);
}

}  // namespace parley::store
