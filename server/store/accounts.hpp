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
};

void add_account(Database& database, const Account& account, std::string_view username_key,
                 std::string_view name_key, std::string_view password_hash);
std::optional<Account> account_with_key(Database& database, std::string_view username_key);
// Whether it is the key of any username or name.
bool is_key_taken(Database& database, std::string_view key);

// No account is ever deleted, so a count names those that there were at some time.
std::int64_t count_accounts(Database& database);
// By username.
std::vector<Account> all_accounts(Database& database);
std::vector<std::string> usernames_after(Database& database, std::int64_t account_count);

std::optional<std::string> password_hash_of(Database& database, std::string_view username_key);
void set_password_hash(Database& database, std::string_view username, std::string_view hash);

// Of the account's tokens, only the newest `max_count` stay.
void add_token(Database& database, std::string_view hash, std::string_view username, base::Time now,
               int max_count);
std::optional<Account> account_with_token(Database& database, std::string_view hash);
void delete_token(Database& database, std::string_view hash);
void delete_tokens_of(Database& database, std::string_view username);

}  // namespace parley::store
