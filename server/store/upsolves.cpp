#include "server/store/upsolves.hpp"

#include <fmt/core.h>

#include "server/store/sql.hpp"

namespace parley::store {
namespace {

std::string sittings_where(std::string_view condition) {
  return fmt::format(
      "SELECT contest, username, started_at, ends_at, EXISTS (SELECT 1 FROM attempts "
      "WHERE attempts.contest = sittings.contest AND user = username AND is_virtual) "
      "FROM sittings WHERE {}",
      condition);
}

Sitting read_sitting(Rows& row) {
  return {row.text(), row.text(), row.time(), row.time(), row.flag()};
}

}  // namespace

void add_upsolve(Database& database, std::string_view contest, std::string_view attempt_id) {
  database.run("INSERT INTO upsolves (attempt, contest) SELECT ?, id FROM contests WHERE id = ?",
               attempt_id, contest);
}

std::vector<std::string> contests_upsolved_by(Database& database, std::string_view attempt_id) {
  return database.query("SELECT contest FROM upsolves WHERE attempt = ?", attempt_id)
      .all(&Rows::text);
}

void keep_upsolve(Database& database, std::string_view contest, std::string_view attempt_id) {
  database.run("UPDATE upsolves SET is_kept = 1 WHERE attempt = ? AND contest = ? AND NOT is_kept",
               attempt_id, contest);
}

void save_sitting(Database& database, const Sitting& sitting) {
  database.run("REPLACE INTO sittings VALUES (?,?,?,?)", sitting.contest, sitting.username,
               sitting.start, sitting.end);
}

std::optional<Sitting> find_sitting(Database& database, std::string_view contest,
                                    std::string_view username) {
  return database.query(sittings_where("contest = ? AND username = ?"), contest, username)
      .first(read_sitting);
}

std::optional<Sitting> running_sitting(Database& database, std::string_view username,
                                       base::Time now) {
  return database
      .query(sittings_where("username = ?1 AND started_at <= ?2 AND ?2 < ends_at"), username, now)
      .first(read_sitting);
}

std::vector<Sitting> sittings_of(Database& database, std::string_view contest) {
  return database.query(sittings_where("contest = ? ORDER BY started_at, username"), contest)
      .all(read_sitting);
}

}  // namespace parley::store
