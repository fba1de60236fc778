#include "server/accounts/labels.hpp"

#include <fmt/format.h>

#include <map>
#include <string>

namespace parley::accounts {
namespace {

std::vector<Account*> with_shared_labels(std::vector<Account>& accounts) {
  std::map<std::string, std::vector<Account*>> by_key;
  for (Account& account : accounts) by_key[key_of(account.label)].push_back(&account);
  std::vector<Account*> sharing;
  for (const auto& [key, alike] : by_key) {
    if (alike.size() > 1) sharing.insert(sharing.end(), alike.begin(), alike.end());
  }
  return sharing;
}

}  // namespace

std::vector<Account> labelled(std::vector<Account> accounts) {
  const auto by_username = [](Account* account) {
    account->label = fmt::format("{} ({})", account->name, account->username);
  };
  for (Account& account : accounts) account.label = account.name;
  const std::vector<Account*> namesakes = with_shared_labels(accounts);
  if (namesakes.empty()) return accounts;
  for (Account* account : namesakes) {
    account->label = fmt::format("{} ({})", account->name, fmt::join(account->groups, ", "));
    if (account->groups.empty()) by_username(account);
  }
  for (Account* account : with_shared_labels(accounts)) by_username(account);
  return accounts;
}

}  // namespace parley::accounts
