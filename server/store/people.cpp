#include "server/store/people.hpp"

#include <fmt/core.h>

#include "server/store/sql.hpp"

namespace parley::store {

void set_account_state(Database& database, std::string_view username, AccountState state) {
  database.run("UPDATE accounts SET state = ? WHERE username = ?", name_of(state), username);
}

void set_name(Database& database, std::string_view username, std::string_view name,
              std::string_view name_key) {
  database.run("UPDATE accounts SET name = ?, name_key = ? WHERE username = ?", name, name_key,
               username);
}

void leave_groups(Database& database, std::string_view username) {
  database.run("DELETE FROM memberships WHERE username = ?", username);
}

void join_group(Database& database, std::string_view username, std::string_view group_key,
                std::string_view group) {
  database.run("INSERT OR IGNORE INTO memberships VALUES (?,?,?)", username, group_key, group);
}

void drop_from_roll(Database& database, std::string_view contest, std::string_view username) {
  database.run("DELETE FROM rolls WHERE contest = ? AND username = ?", contest, username);
}

void set_username(Database& database, std::string_view username, std::string_view new_username,
                  std::string_view new_key) {
  const Sql referring =
      "SELECT tables.name, keys.\"from\" "
      "FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys "
      "WHERE tables.type = 'table' AND keys.\"table\" = 'accounts'";
  std::vector<std::string> updates = database.query(referring).all([](Rows& row) {
    const std::string table = row.text();
    return fmt::format("UPDATE {0} SET {1} = ?2 WHERE {1} = ?1", table, row.text());
  });
  // Older tables, which have no such key.
  updates.insert(updates.end(), {"UPDATE attempts SET user = ?2 WHERE user = ?1 AND by_account",
                                 "UPDATE sessions SET user = ?2 WHERE user = ?1 AND by_account",
                                 "UPDATE shares SET reader = ?2 WHERE reader = ?1",
                                 "UPDATE practice_records SET username = ?2 WHERE username = ?1",
                                 "UPDATE practice_usage SET username = ?2 WHERE username = ?1",
                                 "UPDATE acts SET actor = ?2 WHERE actor = ?1"});
  database.run_script("PRAGMA defer_foreign_keys = ON");  // until the commit
  database.run("UPDATE accounts SET username = ?2, username_key = ?3 WHERE username = ?1", username,
               new_username, new_key);
  for (const std::string& update : updates) database.run(update, username, new_username);
}

void rewrite_file_definitions(Database& database,
                              const std::function<std::string(const std::string&)>& rewrite) {
  for (const char* table : {"contests", "deleted_contests"}) {
    const auto select =
        fmt::format("SELECT file_definition FROM {} WHERE file_definition != ''", table);
    const auto update =
        fmt::format("UPDATE {} SET file_definition = ? WHERE file_definition = ?", table);
    const std::vector<std::string> texts = database.query(select).all(&Rows::text);
    for (const std::string& text : texts) database.run(update, rewrite(text), text);
  }
}

void add_former_name(Database& database, const FormerName& former) {
  database.run("INSERT INTO former_names VALUES (?,?,?)", former.username, former.former_username,
               former.former_name);
}

std::vector<FormerName> former_names(Database& database) {
  Rows rows = database.query(
      "SELECT username, former_username, former_name FROM former_names ORDER BY rowid DESC");
  return rows.all([](Rows& row) { return FormerName{row.text(), row.text(), row.text()}; });
}

}  // namespace parley::store
