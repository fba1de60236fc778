#include "server/contest/class_import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "server/accounts/groups.hpp"
#include "server/base/text.hpp"

namespace parley::contest {
namespace {

using accounts::Account;
using accounts::key_of;
using accounts::Person;

// Hands out usernames that nobody has.
class Usernames {
 public:
  explicit Usernames(const std::vector<Account>& known) {
    for (const Account& account : known) take(account.username);
  }

  // False if it was taken already.
  bool take(const std::string& username) { return taken_.insert(key_of(username)).second; }

  std::string make_for(const std::string& name) {
    const std::string stem = accounts::username_from(name);
    int& number = last_numbers_.try_emplace(stem, 1).first->second;
    std::string username = stem;
    while (!take(username)) username = stem + std::to_string(++number);
    return username;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_numbers_;
};

Account account_for(const Person& person, Usernames& usernames) {
  return {.username = person.username.empty() ? usernames.make_for(person.name) : person.username,
          .name = person.name.empty() ? person.username : person.name,
          .groups = person.groups};
}

std::vector<std::string> groups_gained(const Account& account, const Person& person) {
  std::vector<std::string> gained = person.groups;
  std::erase_if(gained,
                [&](const std::string& group) { return accounts::is_member(account, group); });
  return gained;
}

// The accounts, by all that a list may call them.
class Directory {
 public:
  Directory(const std::vector<Account>& known, const std::vector<store::FormerName>& formers) {
    for (const Account& account : known) {
      by_username_[key_of(account.username)] = &account;
      if (!account.is_erased) by_name_[key_of(account.name)].push_back(&account);
    }
    for (const store::FormerName& former : formers) {
      const Account* account = by_username_.at(key_of(former.username));
      by_former_username_.try_emplace(key_of(former.former_username), account);
      by_name_[key_of(former.former_name)].push_back(account);
    }
  }

  const std::vector<const Account*>& named(const std::string& name) const {
    static const std::vector<const Account*> nobody;
    const auto found = by_name_.find(key_of(name));
    return found == by_name_.end() ? nobody : found->second;
  }

  bool agrees(const Account& account, const Person& person) const {
    return person.name.empty() || std::ranges::count(named(person.name), &account) > 0;
  }

  // For each row, null if it is somebody new. The surest matches are made first.
  std::vector<const Account*> match(const accounts::Roster& roster) const {
    std::vector<const Account*> matches;
    for (const Person& person : roster) matches.push_back(with_username_of(person));
    std::set<const Account*> claimed(matches.begin(), matches.end());
    for (const auto fits : {is_in_all_groups, is_in_first_group, is_in_no_group}) {
      for (std::size_t i = 0; i < roster.size(); ++i) {
        if (matches[i] != nullptr || !roster[i].username.empty()) continue;
        const auto& namesakes = named(roster[i].name);
        const auto found = std::ranges::find_if(namesakes, [&](const Account* account) {
          return !claimed.contains(account) && fits(*account, roster[i]);
        });
        if (found != namesakes.end()) claimed.insert(matches[i] = *found);
      }
    }
    return matches;
  }

 private:
  static bool is_in_all_groups(const Account& account, const Person& person) {
    return groups_gained(account, person).empty();
  }
  // That is the row's own class, where a second is for the whole list.
  static bool is_in_first_group(const Account& account, const Person& person) {
    return !person.groups.empty() && accounts::is_member(account, person.groups.front());
  }
  static bool is_in_no_group(const Account& account, const Person& /*person*/) {
    return account.groups.empty();
  }

  const Account* with_username_of(const Person& person) const {
    const std::string key = key_of(person.username);
    if (const auto found = by_username_.find(key); found != by_username_.end())
      return found->second;
    const auto former = by_former_username_.find(key);
    return former != by_former_username_.end() && agrees(*former->second, person) ? former->second
                                                                                  : nullptr;
  }

  std::map<std::string, const Account*> by_username_;
  std::map<std::string, const Account*> by_former_username_;
  std::map<std::string, std::vector<const Account*>> by_name_;
};

// Why the row may not be this account's. Empty if it surely is.
std::string doubt_about(const Account& account, const Person& person, const Directory& directory) {
  if (!directory.agrees(account, person)) {
    return fmt::format(R"({} stays the account of "{}", not "{}")", person.username, account.name,
                       person.name);
  }
  const std::string& given = person.name.empty() ? person.username : person.name;
  if (account.state == store::AccountState::removed) {
    return fmt::format(R"("{}" was taken to be {}, who was removed, and stays so unless enabled)",
                       given, account.username);
  }
  const bool is_sure = person.username.empty()
                           ? !person.groups.empty() && !account.groups.empty()
                           : key_of(person.username) == key_of(account.username);
  if (is_sure) return "";
  return fmt::format(R"("{}" was taken to be {}, who has an account already)", given,
                     account.username);
}

void add_existing(Import& import, const Account& account, const Person& person,
                  const Directory& directory) {
  ++import.existing;
  Account gain{account.username, account.name};
  if (directory.agrees(account, person) && account.state != store::AccountState::removed)
    gain.groups = groups_gained(account, person);
  if (!gain.groups.empty()) import.joining.push_back(gain);
  const std::string doubt = doubt_about(account, person, directory);
  if (doubt.empty()) return;
  import.notes.push_back(fmt::format("line {}: {}", person.line, doubt));
  import.matched.push_back({person.line, person.name.empty() ? person.username : person.name,
                            account.username, "", import.notes.back(), person.groups,
                            account.groups.empty() && !gain.groups.empty()});
}

}  // namespace

Import plan_import(const std::vector<Account>& known, accounts::Roster roster,
                   const std::vector<store::FormerName>& formers) {
  Usernames usernames(known);
  accounts::Groups groups(known);
  for (const store::FormerName& former : formers) usernames.take(former.former_username);
  for (Person& person : roster) {
    usernames.take(person.username);
    person.groups = groups.spell(person.groups).value();
  }
  const Directory directory(known, formers);
  const std::vector<const Account*> matches = directory.match(roster);

  Import import;
  std::map<std::string, int> first_lines;  // by the name's key
  for (std::size_t i = 0; i < roster.size(); ++i) {
    const Person& person = roster[i];
    const int first_line = first_lines.try_emplace(key_of(person.name), person.line).first->second;
    if (matches[i] != nullptr) {
      add_existing(import, *matches[i], person, directory);
      continue;
    }
    const std::string& username =
        import.fresh.emplace_back(account_for(person, usernames)).username;
    if (!person.username.empty()) continue;
    if (first_line != person.line) {
      import.notes.push_back(
          fmt::format(R"(line {}: "{}" is also on line {}; this one gets the account {})",
                      person.line, person.name, first_line, username));
    } else if (const auto& others = directory.named(person.name); !others.empty()) {
      import.notes.push_back(fmt::format(
          R"(line {}: "{}" is taken for a namesake of {} in {}, and gets the account {}; for the )"
          "same person, give her username in the list, or move her first",
          person.line, person.name, others.front()->username,
          others.front()->groups.empty() ? "no group" : others.front()->groups.front(), username));
    }
  }
  const auto has_none = [](const Person& person) { return person.groups.empty(); };
  if (const auto count = std::ranges::count_if(roster, has_none);
      count > 0 && count < std::ssize(roster)) {
    import.notes.push_back(fmt::format("{} of the rows name no class, first on line {}", count,
                                       std::ranges::find_if(roster, has_none)->line));
  }
  for (Match& each : import.matched) each.free_username = usernames.make_for(each.name);
  return import;
}

Expected<Import> plan_import(Database& database, accounts::Roster roster,
                             const std::vector<std::string>& groups) {
  for (Person& person : roster) {
    person.groups.insert(person.groups.end(), groups.begin(), groups.end());
    if (const auto good = accounts::Groups({}).spell(person.groups); !good) return good.error();
  }
  return plan_import(store::all_accounts(database), std::move(roster),
                     store::former_names(database));
}

Expected<Account> plan_account(const std::vector<Account>& known, const Person& person,
                               bool is_organiser) {
  if (!base::is_utf8(person.name)) return accounts::check_name(person.name).error();
  const auto groups = accounts::Groups(known).spell(person.groups);
  if (!groups) return groups.error();
  const Person tidy{accounts::with_tidy_spaces(person.username),
                    accounts::with_tidy_spaces(person.name), 0, *groups};
  if (const auto good = accounts::check_person(tidy); !good) return good.error();
  Usernames usernames(known);
  if (!tidy.username.empty() && !usernames.take(tidy.username))
    return accounts::username_taken(tidy.username);
  Account account = account_for(tidy, usernames);
  account.is_organiser = is_organiser;
  return account;
}

}  // namespace parley::contest
