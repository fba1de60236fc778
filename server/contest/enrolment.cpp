#include "server/contest/enrolment.hpp"

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/accounts/groups.hpp"
#include "server/accounts/labels.hpp"
#include "server/accounts/passwords.hpp"

namespace parley::contest {
namespace {

std::string listed(const Slips& slips) {
  std::vector<std::string> usernames;
  for (const auto& [account, password, hash] : slips)
    usernames.push_back(account.username + (account.is_organiser ? " (organiser)" : ""));
  return fmt::to_string(fmt::join(usernames, ", "));
}

void join_groups(Database& database, const accounts::Account& account) {
  for (const std::string& group : account.groups)
    store::join_group(database, account.username, accounts::group_key(group), group);
}

}  // namespace

Expected<std::vector<accounts::Account>> plan_group_reset(Database& database,
                                                          const std::string& group) {
  auto members = accounts::Groups(store::all_accounts(database)).members_of(group);
  if (members) std::erase_if(*members, std::mem_fn(&accounts::Account::is_organiser));
  return members;
}

Slips make_slips(const std::vector<accounts::Account>& accounts) {
  Slips slips;
  for (const accounts::Account& account : accounts::labelled(accounts)) {
    const std::string password = accounts::fresh_password();
    slips.push_back({account, password, accounts::hash_password(password)});
  }
  return slips;
}

Sentence store_accounts(const Deed& deed, const Slips& slips) {
  if (slips.empty()) return std::string("added no account");
  for (const Slip& slip : slips) {
    if (accounts::find_account(deed.database, slip.account.username))
      return accounts::username_taken(slip.account.username);
  }
  note_finished(deed.database, deed.now);
  for (const auto& [account, password, hash] : slips) {
    store::add_account(deed.database, account, accounts::key_of(account.username),
                       accounts::key_of(account.name), hash);
    join_groups(deed.database, account);
  }
  const std::string count = protocol::counted(std::ssize(slips), "account", "accounts");
  return deed.log(fmt::format("added {}: {}", count, listed(slips)));
}

StoreSlips store_import(const Import& import) {
  return [joining = import.joining](const Deed& deed, const Slips& slips) -> Sentence {
    for (const accounts::Account& account : joining) {
      if (const auto found = find_changeable(deed.database, account.username); !found)
        return found.error();
    }
    Sentence added = store_accounts(deed, slips);
    if (!added || joining.empty()) return added;
    note_finished(deed.database, deed.now);
    std::vector<std::string> parts;
    for (const accounts::Account& account : joining) {
      join_groups(deed.database, account);
      parts.push_back(
          fmt::format("{} in {}", account.username, fmt::join(account.groups, " and ")));
    }
    return *added + "; " + deed.log(fmt::format("put {}", fmt::join(parts, ", ")));
  };
}

Sentence store_passwords(const Deed& deed, const Slips& slips) {
  if (slips.empty()) return std::string("reset no password");
  for (const Slip& slip : slips) {
    const auto account = find_changeable(deed.database, slip.account.username);
    if (!account) return account.error();
    if (account->number != slip.account.number)
      return Error{code::conflict, account->username + " was renamed just now; try again"};
  }
  for (const Slip& slip : slips) {
    store::set_password_hash(deed.database, slip.account.username, slip.password_hash);
    store::delete_tokens_of(deed.database, slip.account.username);
  }
  return deed.log("reset the password of " + listed(slips));
}

Sentence end_logins(const Deed& deed, const std::string& username) {
  const auto account = accounts::find_account(deed.database, username);
  if (!account) return account.error();
  store::delete_tokens_of(deed.database, account->username);
  return deed.log("revoked the logins of " + account->username);
}

}  // namespace parley::contest
