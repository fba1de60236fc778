#include "server/store/accounts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "server/store/sql.hpp"

namespace parley::store {
namespace {

constexpr auto account_states = std::to_array<std::string_view>({"active", "disabled", "removed"});

// A line for each.
constexpr std::string_view groups_column =
    "(SELECT group_concat(group_name, char(10)) FROM memberships "
    "WHERE memberships.username = accounts.username)";

Account read_account(Rows& row) {
  Account account{row.text(), row.text(), row.flag()};
  const auto* state = std::ranges::find(account_states, row.text());
  if (state == account_states.end()) throw StoreError("an account has an unknown state");
  account.state = static_cast<AccountState>(state - account_states.begin());
  const std::string groups = row.text();
  for (const auto group : std::views::split(groups, '\n'))
    account.groups.emplace_back(group.begin(), group.end());
  std::ranges::sort(account.groups);
  account.number = row.integer();
  account.is_erased = row.flag();
  return account;
}

std::string select_accounts(std::string_view rest) {
  return fmt::format(
      "SELECT username, name, is_organiser, state, {}, accounts.rowid, password_hash = '' "
      "FROM accounts {}",
      groups_column, rest);
}

}  // namespace

std::string_view name_of(AccountState state) {
  return account_states.at(static_cast<std::size_t>(state));
}

void add_account(Database& database, const Account& account, std::string_view username_key,
                 std::string_view name_key, std::string_view password_hash) {
  database.run("INSERT INTO accounts VALUES (?,?,?,?,?,?,'active')", account.username, username_key,
               account.name, name_key, account.is_organiser, password_hash);
}

std::optional<Account> account_with_key(Database& database, std::string_view username_key) {
  static const std::string sql = select_accounts("WHERE username_key = ?");
  return database.query(sql, username_key).first(read_account);
}

std::optional<Account> account_with_number(Database& database, std::int64_t number) {
  static const std::string sql = select_accounts("WHERE rowid = ?");
  return database.query(sql, number).first(read_account);
}

bool is_key_taken(Database& database, std::string_view key) {
  return database.number("SELECT 1 FROM accounts WHERE username_key = ?1 OR name_key = ?1", key) !=
         0;
}

std::vector<Account> all_accounts(Database& database) {
  return database.query(select_accounts("ORDER BY username_key")).all(read_account);
}

void take_roll(Database& database, std::string_view contest) {
  database.run(fmt::format("REPLACE INTO rolls SELECT ?1, username, {} FROM accounts "
                           "WHERE NOT is_organiser AND (state != 'removed' OR username IN "
                           "(SELECT username FROM kept_contestants WHERE contest = ?1))",
                           groups_column),
               contest);
}

void forget_roll(Database& database, std::string_view contest) {
  database.run("DELETE FROM rolls WHERE contest = ?", contest);
}

std::vector<Account> roll_of(Database& database, std::string_view contest,
                             const std::optional<std::string>& username) {
  const auto sql = fmt::format(
      "SELECT username, name, is_organiser, 'active', group_names, accounts.rowid, "
      "password_hash = '' FROM rolls JOIN accounts USING (username) "
      "WHERE contest = ?1 AND {} ORDER BY username_key",
      username ? "username = ?2" : "?2 IS NULL");
  return database.query(sql, contest, username).all(read_account);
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
  static const std::string sql = select_accounts("JOIN tokens USING (username) WHERE hash = ?");
  return database.query(sql, hash).first(read_account);
}

void delete_token(Database& database, std::string_view hash) {
  database.run("DELETE FROM tokens WHERE hash = ?", hash);
}

void delete_tokens_of(Database& database, std::string_view username) {
  database.run("DELETE FROM tokens WHERE username = ?", username);
}

}  // namespace parley::store
