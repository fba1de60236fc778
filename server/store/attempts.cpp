#include "server/store/attempts.hpp"

#include <algorithm>
#include <array>

#include "protocol/json.hpp"
#include "server/store/guest_quota.hpp"

namespace parley::store {
namespace {

constexpr auto state_names =
    std::to_array<std::string_view>({"playing", "queued", "done", "interrupted"});

AttemptState state_named(std::string_view name) {
  const auto* found = std::ranges::find(state_names, name);
  if (found == state_names.end()) throw StoreError("an attempt has an unknown state");
  return static_cast<AttemptState>(found - state_names.begin());
}

void end_attempt(Database& database, std::string_view id, AttemptState state,
                 std::size_t report_bytes) {
  database.run("UPDATE attempts SET state = ? WHERE id = ?", name_of(state), id);
  const auto given_bytes = database.number(
      "SELECT length(seed) + (SELECT total(length(CAST(text AS BLOB))) FROM sources WHERE attempt "
      "= ?1) "
      "FROM attempts WHERE id = ?1",
      id);
  charge_guest_record(database, id, static_cast<std::size_t>(given_bytes) + report_bytes);
}

}  // namespace

std::string_view name_of(AttemptState state) {
  return state_names[static_cast<std::size_t>(state)];
}

protocol::Json attempt_json(const Attempt& attempt) {
  return {{"id", attempt.id},
          {"user", attempt.user},
          {"task", attempt.task},
          {"trust", name_of(attempt.trust)},
          {"state", name_of(attempt.state)},
          {"created_at", game::iso_time(attempt.created_at)}};
}

void add_attempt(Database& database, const Attempt& attempt) {
  database.run(
      "INSERT INTO attempts (id, user, task, trust, seed, options, state, created_at) "
      "VALUES (?,?,?,?,?,?,?,?)",
      attempt.id, attempt.user, attempt.task, name_of(attempt.trust), attempt.seed, attempt.options,
      name_of(attempt.state), attempt.created_at);
}

void finish_attempt(Database& database, const protocol::Report& report, game::Time now) {
  const std::string text = protocol::dump(report);
  database.run("INSERT INTO judgings (attempt, judged_at, report) VALUES (?,?,?)", report.id, now,
               text);
  end_attempt(database, report.id, AttemptState::done, text.size());
}

void interrupt_attempts(Database& database) {
  std::vector<std::string> ids;
  for (Rows rows = database.query("SELECT id FROM attempts WHERE state = ?",
                                  name_of(AttemptState::playing));
       rows.next();) {
    ids.push_back(rows.text());
  }
  for (const std::string& id : ids) end_attempt(database, id, AttemptState::interrupted, 0);
}

std::optional<Attempt> find_attempt(Database& database, std::string_view id) {
  Rows row = database.query(
      "SELECT id, user, task, trust, seed, options, state, created_at FROM attempts WHERE id = ?",
      id);
  if (!row.next()) return std::nullopt;
  return Attempt{row.text(),
                 row.text(),
                 row.text(),
                 protocol::trust_named(row.text()),
                 row.text(),
                 row.text(),
                 state_named(row.text()),
                 row.time()};
}

std::optional<protocol::Report> find_report(Database& database, std::string_view attempt_id) {
  Rows row = database.query(
      "SELECT report FROM judgings WHERE attempt = ? ORDER BY number DESC LIMIT 1", attempt_id);
  if (!row.next()) return std::nullopt;
  return protocol::Json::parse(row.text()).get<protocol::Report>();
}

}  // namespace parley::store
