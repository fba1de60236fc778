#include "server/store/outputs.hpp"

#include "server/store/sql.hpp"

namespace parley::store {
namespace {

Output read_output(Rows& row) { return {row.text(), row.text(), row.integer()}; }

}  // namespace

void add_output_content(Database& database, const task::Hash& hash, std::string_view bytes) {
  database.run("INSERT OR IGNORE INTO output_contents VALUES (?, CAST(? AS BLOB))", hash, bytes);
}

void add_output(Database& database, std::string_view attempt_id, const Output& output) {
  database.run("INSERT INTO outputs VALUES (?,?,?,?)", attempt_id, output.name, output.hash,
               output.size_bytes);
}

std::vector<Output> outputs_of(Database& database, std::string_view attempt_id) {
  const Sql sql = "SELECT name, hash, size_bytes FROM outputs WHERE attempt = ? ORDER BY name";
  return database.query(sql, attempt_id).all(read_output);
}

std::string content_of(Database& database, const Output& output) {
  const Sql sql = "SELECT bytes FROM output_contents WHERE hash = ?";
  return database.query(sql, output.hash).first(&Rows::text).value();
}

std::vector<Output> latest_outputs(Database& database, const Attempt& attempt) {
  // SQLite takes the other columns from the row that has the maximum.
  const Sql sql =
      "SELECT name, hash, size_bytes, max(number) FROM attempts JOIN outputs ON attempt = id "
      "WHERE contest = ? AND user = ? AND task = ? AND is_virtual = ? GROUP BY name ORDER BY name";
  return database.query(sql, attempt.contest, attempt.user, attempt.task, attempt.is_virtual)
      .all(read_output);
}

std::int64_t waiting_output_bytes(Database& database, const std::optional<std::string>& username) {
  return database.number(
      "SELECT sum(length(CAST(single_case AS BLOB)) + "
      "(SELECT coalesce(sum(size_bytes), 0) FROM outputs WHERE outputs.attempt = id)) "
      "FROM attempts JOIN uploads ON uploads.attempt = id WHERE state = ?1 "
      "AND +contest = '' AND iif(?2 IS NULL, NOT by_account, by_account AND user = ?2)",
      name_of(AttemptState::queued), username);
}

std::int64_t ranked_output_bytes(Database& database, std::string_view contest,
                                 std::string_view username) {
  return database.number(
      "SELECT sum(size_bytes) FROM (SELECT DISTINCT hash, size_bytes FROM attempts "
      "JOIN outputs ON attempt = id WHERE contest = ? AND user = ?)",
      contest, username);
}

}  // namespace parley::store
