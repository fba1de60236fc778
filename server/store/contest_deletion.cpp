#include "server/store/contest_deletion.hpp"

#include <fmt/core.h>

#include <string>

#include "server/store/sql.hpp"

namespace parley::store {

bool has_attempts(Database& database, std::string_view contest) {
  return database.number(
             "SELECT EXISTS (SELECT 1 FROM attempts WHERE contest = ?1 OR upsolved_contest = ?1) "
             "OR EXISTS (SELECT 1 FROM upsolves WHERE contest = ?1)",
             contest) != 0;
}

void delete_contest(Database& database, std::string_view id) {
  database.run(
      "REPLACE INTO deleted_contests SELECT id, file_definition FROM contests "
      "WHERE id = ? AND file_definition IS NOT NULL",
      id);
  // The schema says which tables belong to a contest, so that none is forgotten here.
  const auto deletions =
      database
          .query(
              "SELECT owner.name, reference.\"from\" FROM sqlite_master AS owner, "
              "pragma_foreign_key_list(owner.name) AS reference "
              "WHERE owner.type = 'table' AND reference.\"table\" = 'contests'")
          .all([](Rows& row) {
            const std::string table = row.text();
            return fmt::format("DELETE FROM {} WHERE {} = ?", table, row.text());
          });
  for (const std::string& deletion : deletions) database.run(deletion, id);
  database.run("DELETE FROM acts WHERE contest = ?", id);
  database.run("DELETE FROM contests WHERE id = ?", id);
}

}  // namespace parley::store
