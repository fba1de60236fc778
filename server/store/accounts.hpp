// Accounts, and the hashes of their passwords and tokens. An account is found by a key, which
// server/accounts/ makes of its username or its name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/store/database.hpp"

namespace parley::store {

enum class AccountState : std::uint8_t {
  active,
  disabled,  // cannot log in
  removed,   // has left, and is listed only in the standings of earlier contests
};

struct Account {
  std::string username;
  std::string name;
  bool is_organiser = false;
  AccountState state = AccountState::active;
  std::vector<std::string> groups;
  std::int64_t number = 0;  // outlasts a change of the username
  std::string label;        // empty until accounts::labelled() has given one
  bool is_erased = false;   // removed, with no name or password of its own any more
};

std::string_view name_of(AccountState state);

void add_account(Database& database, const Account& account, std::string_view username_key,
                 std::string_view name_key, std::string_view password_hash);
std::optional<Account> account_with_key(Database& database, std::string_view username_key);
std::optional<Account> account_with_number(Database& database, std::int64_t number);
// Whether it is the key of any username or name.
bool is_key_taken(Database& database, std::string_view key);

// By username, with the removed ones.
std::vector<Account> all_accounts(Database& database);

// A contest's roll is the accounts that there were when it ended, with their groups of that time.
void take_roll(Database& database, std::string_view contest);
void forget_roll(Database& database, std::string_view contest);
// By username, or only the one with `username`. All are given as active.
std::vector<Account> roll_of(Database& database, std::string_view contest,
                             const std::optional<std::string>& username);

std::optional<std::string> password_hash_of(Database& database, std::string_view username_key);
void set_password_hash(Database& database, std::string_view username, std::string_view hash);

// Of the account's tokens, only the newest `max_count` stay.
void add_token(Database& database, std::string_view hash, std::string_view username, base::Time now,
               int max_count);
std::optional<Account> account_with_token(Database& database, std::string_view hash);
void delete_token(Database& database, std::string_view hash);
void delete_tokens_of(Database& database, std::string_view username);

}  // namespace parley::store
