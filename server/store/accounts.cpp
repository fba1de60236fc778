#include "server/store/accounts.hpp"

#include "server/store/sql.hpp"

namespace parley::store {
namespace {

Account read_account(Rows& row) { return {row.text(), row.text(), row.flag()}; }

}  // namespace

void add_account(Database& database, const Account& account, std::string_view username_key,
                 std::string_view name_key, std::string_view password_hash) {
  database.run("INSERT INTO accounts VALUES (?,?,?,?,?,?,'active')", account.username, username_key,
               account.name, name_key, account.is_organiser, password_hash);
}

std::optional<Account> account_with_key(Database& database, std::string_view username_key) {
  const Sql sql = "SELECT username, name, is_organiser FROM accounts WHERE username_key = ?";
  return database.query(sql, username_key).first(read_account);
}

bool is_key_taken(Database& database, std::string_view key) {
  return database.number("SELECT 1 FROM accounts WHERE username_key = ?1 OR name_key = ?1", key) !=
         0;
}

std::int64_t count_accounts(Database& database) {
  return database.number("SELECT max(rowid) FROM accounts");
}

std::vector<Account> all_accounts(Database& database) {
  return database.query("SELECT username, name, is_organiser FROM accounts ORDER BY username_key")
      .all(read_account);
}

std::vector<std::string> usernames_after(Database& database, std::int64_t account_count) {
  return database.query("SELECT username FROM accounts WHERE rowid > ?", account_count)
      .all(&Rows::text);
}

std::optional<std::string> password_hash_of(Database& database, std::string_view username_key) {
  return database.query("SELECT password_hash FROM accounts WHERE username_key = ?", username_key)
      .first(&Rows::text);
}

void set_password_hash(Database& database, std::string_view username, std::string_view hash) {
  database.run("UPDATE accounts SET password_hash = ? WHERE username = ?", hash, username);
}

void add_token(Database& database, std::string_view hash, std::string_view username, base::Time now,
               int max_count) {
  database.run("INSERT INTO tokens VALUES (?,?,?)", hash, username, now);
  database.run(
      "DELETE FROM tokens WHERE rowid IN "
      "(SELECT rowid FROM tokens WHERE username = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
      username, max_count);
}

std::optional<Account> account_with_token(Database& database, std::string_view hash) {
  const Sql sql =
      "SELECT username, name, is_organiser FROM tokens JOIN accounts USING (username) "
      "WHERE hash = ?";
  return database.query(sql, hash).first(read_account);
}

void delete_token(Database& database, std::string_view hash) {
  database.run("DELETE FROM tokens WHERE hash = ?", hash);
}

void delete_tokens_of(Database& database, std::string_view username) {
  database.run("DELETE FROM tokens WHERE username = ?", username);
}

}  // namespace parley::store
