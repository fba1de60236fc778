#include "server/contest/people.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/text.hpp"
#include "server/accounts/groups.hpp"
#include "server/accounts/labels.hpp"
#include "server/base/text.hpp"
#include "server/store/acts.hpp"
#include "server/store/people.hpp"
#include "server/store/ranked.hpp"

namespace parley::contest {
namespace {

using accounts::Account;
using store::AccountState;

bool lists(const std::vector<std::string>& usernames, const std::string& username) {
  return std::ranges::count(usernames, accounts::key_of(username), accounts::key_of) > 0;
}

// The contests, once those that have ended have their rolls.
std::vector<Contest> settled_contests(const Deed& deed) {
  note_finished(deed.database, deed.now);
  return all_contests(deed.database);
}

void keep_places(Database& database, const std::vector<Contest>& contests, const Account& before,
                 const Account& after) {
  for (const Contest& contest : contests) {
    if (!contest.has_contestant(before) || contest.has_contestant(after)) continue;
    const std::string& id = contest.definition.id;
    if (contest.clocks.contains(before.username) ||
        !store::ranked_attempts(database, id, {.user = before.username, .count = 1}).empty())
      store::keep_contestant(database, id, before.username);
  }
}

void regroup(Database& database, const std::vector<Contest>& contests, const Account& account,
             const std::vector<std::string>& groups) {
  Account after = account;
  after.groups = groups;
  keep_places(database, contests, account, after);
  store::leave_groups(database, account.username);
  for (const std::string& group : groups)
    store::join_group(database, account.username, accounts::group_key(group), group);
}

std::string groups_text(const std::vector<std::string>& groups) {
  return groups.empty() ? "no group" : fmt::to_string(fmt::join(groups, ", "));
}

Expected<> check_renaming(Database& database, const Account& account, const std::string& username,
                          const std::string& name) {
  if (auto good = accounts::check_username(username); !good) return good;
  if (auto good = accounts::check_name(name); !good) return good;
  const auto holder = accounts::find_account(database, username);
  if (holder && holder->number != account.number) return accounts::username_taken(username);
  if (username != account.username || name != account.name) return {};
  return Error{code::bad_message, "give another username or another name"};
}

bool is_last_organiser(Database& database, const Account& account) {
  const auto is_acting = [](const Account& each) {
    return each.is_organiser && each.state == AccountState::active;
  };
  return is_acting(account) && std::ranges::count_if(store::all_accounts(database), is_acting) == 1;
}

// Who `listed` is now, if she no longer has that username.
std::optional<std::string> successor_of(Database& database, const std::string& listed,
                                        const Definition& definition,
                                        const std::vector<std::string>& last_read) {
  const bool is_held = accounts::find_account(database, listed).has_value();
  if (is_held && (last_read.empty() || lists(last_read, listed))) return std::nullopt;
  for (const store::FormerName& former : store::former_names(database)) {
    if (accounts::key_of(former.former_username) != accounts::key_of(listed)) continue;
    if (!is_held ||
        (lists(last_read, former.username) && !lists(definition.contestants, former.username)))
      return former.username;
  }
  return std::nullopt;
}

}  // namespace

std::string Deed::log(std::string sentence) const {
  store::log_act(database, "", {actor, sentence, now});
  return sentence;
}

Expected<Account> find_changeable(Database& database, const std::string& username) {
  auto account = accounts::find_account(database, username);
  if (!account || !account->is_erased) return account;
  return Error{code::not_found, account->username + " was erased, and cannot be changed"};
}

void carry_to(Database& database, const Account& account, const std::string& username,
              const std::string& name) {
  store::set_name(database, account.username, name, accounts::key_of(name));
  if (username == account.username) return;
  std::vector<Contest> contests = all_contests(database);
  for (const Contest& contest : contests) {
    // A listed name that let nobody in must not add a row to past standings.
    if (lists(contest.definition.contestants, username) && !has_row(database, contest, account))
      store::drop_from_roll(database, contest.definition.id, account.username);
  }
  store::set_username(database, account.username, username, accounts::key_of(username));
  const auto is_her = [key = accounts::key_of(account.username)](const std::string& listed) {
    return accounts::key_of(listed) == key;
  };
  for (Contest& contest : contests) {
    if (std::ranges::none_of(contest.definition.contestants, is_her)) continue;
    std::ranges::replace_if(contest.definition.contestants, is_her, username);
    save_definition(database, contest.definition);
  }
  store::rewrite_file_definitions(database, [&](const std::string& text) {
    Definition of_file = Json::parse(text);
    std::ranges::replace_if(of_file.contestants, is_her, username);
    return protocol::dump(of_file);
  });
}

Sentence rename_account(const Deed& deed, const std::string& username, const Renaming& renaming) {
  const auto account = find_changeable(deed.database, username);
  if (!account) return account.error();
  const std::string new_username =
      accounts::with_tidy_spaces(renaming.username.value_or(account->username));
  // An account that was given no name goes by its username.
  std::string name =
      renaming.name.value_or(account->name == account->username ? new_username : account->name);
  if (base::is_utf8(name)) name = accounts::with_tidy_spaces(name);
  if (const auto good = check_renaming(deed.database, *account, new_username, name); !good)
    return good.error();
  note_finished(deed.database, deed.now);
  std::string sentence = deed.log(fmt::format("renamed {} ({}) to {} ({})", account->username,
                                              account->name, new_username, name));
  carry_to(deed.database, *account, new_username, name);
  store::add_former_name(deed.database, {new_username, account->username, account->name});
  return sentence;
}

Sentence change_state(const Deed& deed, const std::string& username, AccountState state) {
  const auto account = find_changeable(deed.database, username);
  if (!account) return account.error();
  if (account->state == state)
    return fmt::format("{} is {} already", account->username, name_of(state));
  if (is_last_organiser(deed.database, *account)) {
    return Error{code::conflict,
                 fmt::format("{} is the last organiser who can log in; add another first, with "
                             "`parley-server users add NAME --organiser`",
                             account->username)};
  }
  if (account->state == AccountState::removed && state == AccountState::disabled)
    return Error{code::conflict, account->username + " was removed, and cannot log in anyway"};
  Account after = *account;
  after.state = state;
  keep_places(deed.database, settled_contests(deed), *account, after);
  store::set_account_state(deed.database, account->username, state);
  store::delete_tokens_of(deed.database, account->username);
  return deed.log(fmt::format("{} {}", state == AccountState::active ? "enabled" : name_of(state),
                              account->username));
}

Sentence change_groups(const Deed& deed, const std::string& username,
                       const std::vector<std::string>& groups) {
  const auto account = find_changeable(deed.database, username);
  if (!account) return account.error();
  const auto spelled = accounts::Groups(store::all_accounts(deed.database)).spell(groups);
  if (!spelled) return spelled.error();
  regroup(deed.database, settled_contests(deed), *account, *spelled);
  return deed.log(fmt::format("moved {} from {} to {}", account->username,
                              groups_text(account->groups), groups_text(*spelled)));
}

Sentence move_group(const Deed& deed, const std::string& from, const std::string& to) {
  accounts::Groups groups(store::all_accounts(deed.database));
  const auto members = groups.members_of(from);
  if (!members) return members.error();
  const auto spelled = groups.spell({to});
  if (!spelled) return spelled.error();
  const std::vector<Contest> contests = settled_contests(deed);
  for (const Account& member : *members) {
    std::vector<std::string> own = *spelled;
    for (const std::string& group : member.groups) {
      if (accounts::group_key(group) != accounts::group_key(from)) own.push_back(group);
    }
    regroup(deed.database, contests, member, own);
  }
  return deed.log(fmt::format("moved {} from {} to {}",
                              protocol::counted(std::ssize(*members), "account", "accounts"),
                              groups.spelling_of(from), groups_text(*spelled)));
}

Json people_json(Database& database, bool with_removed) {
  std::vector<Account> listed = store::all_accounts(database);
  std::erase_if(listed, [&](const Account& account) {
    return account.is_erased || (account.state == AccountState::removed && !with_removed);
  });
  Json people = Json::array();
  for (const Account& account : accounts::labelled(std::move(listed))) {
    people.push_back({{"username", account.username},
                      {"name", account.name},
                      {"label", account.label},
                      {"organiser", account.is_organiser},
                      {"groups", account.groups},
                      {"state", name_of(account.state)}});
  }
  return people;
}

std::vector<std::string> follow_renames(Database& database, Definition& definition,
                                        const std::vector<std::string>& last_read) {
  std::vector<std::string> sentences;
  for (std::size_t i = 0; i < definition.contestants.size(); ++i) {
    std::string& listed = definition.contestants[i];
    if (const auto successor = successor_of(database, listed, definition, last_read)) {
      sentences.push_back(fmt::format("contestants lists {}, who is {} now", listed, *successor));
      listed = *successor;
    } else if (definition.contestants.size() == last_read.size() &&
               !accounts::find_account(database, listed)) {
      // Nothing is kept of an erased name but its place in the list, and it must not come back.
      const auto earlier = accounts::find_account(database, last_read[i]);
      if (!earlier || !earlier->is_erased || lists(last_read, listed)) continue;
      sentences.push_back(fmt::format(
          "entry {} of contestants is taken for an erased account; delete it from the file",
          i + 1));
      listed = earlier->username;
    }
  }
  return sentences;
}

}  // namespace parley::contest
