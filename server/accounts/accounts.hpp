// Accounts, and who a client is, by the token or the name that it gives. Only a token's hash is
// stored.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/expected.hpp"
#include "server/accounts/names.hpp"
#include "server/store/accounts.hpp"

namespace parley::accounts {

using store::Account;
using store::Database;

// Who is asking. Empty for a guest.
using Viewer = std::optional<Account>;

inline bool is_organiser(const Viewer& viewer) { return viewer && viewer->is_organiser; }
bool is_organiser(Database& database, std::string_view username);

// `unauthorized` for a guest, and `forbidden` for a contestant.
Expected<> require_organiser(const Viewer& viewer);

// Fails with `not_found`.
Expected<Account> find_account(Database& database, std::string_view username);

Error username_taken(std::string_view username);
// Fails with `unauthorized` if it is disabled or removed.
Expected<> check_active(const Account& account);

// Revokes the account's oldest token if it has too many.
std::string issue_token(Database& database, const Account& account, base::Time now);
// Fails with `unauthorized`.
Expected<Account> account_of_token(Database& database, std::string_view token);
void revoke_token(Database& database, std::string_view token);

struct Identity {
  std::string name;  // a guest's, or an account's username
  Viewer account;    // empty for a guest
  std::string token;
  std::string address;  // of a player, when it said hello
};

// As it is now, for a connection that may have outlasted a rename or a change of groups. Fails as
// check_active() does.
Expected<Identity> refreshed(Database& database, Identity identity);

// A token outranks a name.
Expected<Identity> identify(Database& database, const std::optional<std::string>& name,
                            const std::optional<std::string>& token,
                            std::size_t max_name_characters);

}  // namespace parley::accounts
