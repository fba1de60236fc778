#include "server/accounts/accounts.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "server/base/random.hpp"
#include "server/task/blobs.hpp"

namespace parley::accounts {
namespace {

// A token is random, so a fast hash is enough.
using task::hash_of;

constexpr std::size_t token_bytes = 32;
constexpr int max_tokens_of_an_account = 100;

}  // namespace

Expected<> require_organiser(const Viewer& viewer) {
  if (is_organiser(viewer)) return {};
  return Error{viewer ? code::forbidden : code::unauthorized, "log in as an organiser to do this"};
}

Expected<Account> find_account(Database& database, std::string_view username) {
  if (const auto account = store::account_with_key(database, key_of(username))) return *account;
  return Error{code::not_found,
               fmt::format("there is no account \"{}\"", protocol::shorten(username, 64))};
}

bool is_organiser(Database& database, std::string_view username) {
  const auto account = find_account(database, username);
  return account && account->is_organiser;
}

Error username_taken(std::string_view username) {
  return {code::conflict, fmt::format("there is an account \"{}\" already", username)};
}

Expected<> check_active(const Account& account) {
  if (account.state == store::AccountState::active) return {};
  return Error{code::unauthorized,
               fmt::format("this account was {}; ask an organiser", name_of(account.state))};
}

std::string issue_token(Database& database, const Account& account, base::Time now) {
  std::string token = base::fresh_id(token_bytes);
  store::add_token(database, hash_of(token), account.username, now, max_tokens_of_an_account);
  return token;
}

Expected<Account> account_of_token(Database& database, std::string_view token) {
  if (const auto account = store::account_with_token(database, hash_of(token))) return *account;
  return Error{code::unauthorized, "this login is unknown or has been revoked; log in again"};
}

void revoke_token(Database& database, std::string_view token) {
  store::delete_token(database, hash_of(token));
}

Expected<Identity> refreshed(Database& database, Identity identity) {
  if (!identity.account) return identity;
  const Account account =
      store::account_with_number(database, identity.account->number).value_or(*identity.account);
  if (const auto active = check_active(account); !active) return active.error();
  identity.name = account.username;
  identity.account = account;
  return identity;
}

Expected<Identity> identify(Database& database, const std::optional<std::string>& name,
                            const std::optional<std::string>& token,
                            std::size_t max_name_characters) {
  if (token) {
    const auto account = account_of_token(database, *token);
    if (!account) return account.error();
    return Identity{account->username, *account, *token};
  }
  if (!name || name->empty()) return Error{code::bad_message, R"(give a "name" or a "token")"};
  const std::size_t length = protocol::count_characters(*name);
  if (length > max_name_characters) {
    return Error{code::limit,
                 fmt::format("a name may have {} characters, not {}", max_name_characters, length)};
  }
  if (store::is_key_taken(database, key_of(*name))) {
    return Error{
        code::unauthorized,
        fmt::format(
            "\"{}\" is the name of an account; log in, or play as a guest under another name",
            *name)};
  }
  return Identity{*name};
}

}  // namespace parley::accounts
