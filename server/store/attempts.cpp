#include "server/store/attempts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/json.hpp"
#include "server/store/record_quota.hpp"
#include "server/store/sql.hpp"

namespace parley::store {
namespace {

constexpr auto state_names =
    std::to_array<std::string_view>({"playing", "queued", "finishing", "done", "interrupted"});

AttemptState state_named(std::string_view name) {
  const auto* found = std::ranges::find(state_names, name);
  if (found == state_names.end()) throw StoreError("an attempt has an unknown state");
  return static_cast<AttemptState>(found - state_names.begin());
}

void end_attempt(Database& database, std::string_view id, AttemptState state,
                 std::size_t report_bytes) {
  database.run("UPDATE attempts SET state = ? WHERE id = ?", name_of(state), id);
  const Attempt attempt = find_attempt(database, id).value();
  // The id is in the index too.
  const auto source_bytes = database.number(
      "SELECT sum(length(CAST(attempt || attempt || name || text AS BLOB))) "
      "FROM sources WHERE attempt = ?",
      id);
  const auto output_bytes =
      database.number("SELECT sum(size_bytes) FROM outputs WHERE attempt = ?", id);
  const auto case_bytes =
      database.number("SELECT length(single_case) FROM uploads WHERE attempt = ?", id);
  charge_record(database, {attempt.user, attempt.by_account, attempt.contest}, id,
                attempt.seed.size() +
                    static_cast<std::size_t>(source_bytes + output_bytes + case_bytes) +
                    report_bytes);
}

}  // namespace

std::string_view name_of(AttemptState state) {
  return state_names[static_cast<std::size_t>(state)];
}

protocol::Json attempt_json(const Attempt& attempt) {
  protocol::Json json = {{"id", attempt.id},
                         {"user", attempt.user},
                         {"task", attempt.task},
                         {"trust", name_of(attempt.trust)},
                         {"state", name_of(attempt.state)},
                         {"created_at", base::iso_time(attempt.created_at)}};
  if (!attempt.contest.empty()) json["contest"] = attempt.contest;
  if (attempt.is_virtual) json["virtual"] = true;
  if (!attempt.upsolved_contest.empty()) json["upsolves"] = attempt.upsolved_contest;
  return json;
}

Attempt read_attempt(Rows& row) {
  return {row.text(),
          row.text(),
          row.text(),
          protocol::trust_named(row.text()),
          row.text(),
          row.text(),
          state_named(row.text()),
          row.time(),
          row.text(),
          row.flag(),
          row.flag(),
          row.text()};
}

void add_attempt(Database& database, const Attempt& attempt) {
  database.run(
      fmt::format("INSERT INTO attempts ({}) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", attempt_columns),
      attempt.id, attempt.user, attempt.task, name_of(attempt.trust), attempt.seed, attempt.options,
      name_of(attempt.state), attempt.created_at, attempt.contest, attempt.by_account,
      attempt.is_virtual, attempt.upsolved_contest);
}

void add_report(Database& database, const protocol::Report& report, base::Time now,
                AttemptState state, std::string_view worker) {
  const std::string text = protocol::dump(report);
  const bool completes = find_attempt(database, report.id).value().state == AttemptState::finishing;
  database.run(completes
                   ? "UPDATE judgings SET judged_at = ?2, report = ?3, hidden_worker = ?4 "
                     "WHERE number = (SELECT max(number) FROM judgings WHERE attempt = ?1)"
                   : "INSERT INTO judgings (attempt, judged_at, report, worker) VALUES (?,?,?,?)",
               report.id, now, text, worker);
  end_attempt(database, report.id, state, text.size());
}

void interrupt_attempt(Database& database, std::string_view id) {
  end_attempt(database, id, AttemptState::interrupted, 0);
}

void interrupt_attempts(Database& database) {
  for (const Attempt& attempt : attempts_in(database, AttemptState::playing))
    interrupt_attempt(database, attempt.id);
}

std::optional<Attempt> find_attempt(Database& database, std::string_view id) {
  const auto sql = fmt::format("SELECT {} FROM attempts WHERE id = ?", attempt_columns);
  return database.query(sql, id).first(read_attempt);
}

std::vector<Attempt> attempts_in(Database& database, AttemptState state) {
  const auto sql =
      fmt::format("SELECT {} FROM attempts WHERE state = ? ORDER BY number", attempt_columns);
  return database.query(sql, name_of(state)).all(read_attempt);
}

std::vector<Judging> judgings_of(Database& database, std::string_view attempt_id) {
  Rows rows = database.query(
      "SELECT judged_at, report, sealed_report, worker, hidden_worker FROM judgings "
      "WHERE attempt = ? ORDER BY number",
      attempt_id);
  return rows.all([](Rows& row) {
    return Judging{row.time(), row.text(), row.text(), row.text(), row.text()};
  });
}

}  // namespace parley::store
