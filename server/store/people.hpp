// Changing an account that is in use. None is ever deleted, since standings and records name it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/accounts.hpp"

namespace parley::store {

void set_account_state(Database& database, std::string_view username, AccountState state);
void set_name(Database& database, std::string_view username, std::string_view name,
              std::string_view name_key);

void leave_groups(Database& database, std::string_view username);
void join_group(Database& database, std::string_view username, std::string_view group_key,
                std::string_view group);
void drop_from_roll(Database& database, std::string_view contest, std::string_view username);

// Carries along the account's records, and every column that has a foreign key to `accounts`. A
// guest's records keep their name. It must be in a transaction.
void set_username(Database& database, std::string_view username, std::string_view new_username,
                  std::string_view new_key);

// Passes what `serve --contest` last read of each file through `rewrite`, even of a deleted
// contest.
void rewrite_file_definitions(Database& database,
                              const std::function<std::string(const std::string&)>& rewrite);

struct FormerName {
  std::string username;  // the present one
  std::string former_username;
  std::string former_name;
};

void add_former_name(Database& database, const FormerName& former);
// Newest first.
std::vector<FormerName> former_names(Database& database);

}  // namespace parley::store
