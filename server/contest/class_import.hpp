// What importing a class list would do. Planning changes nothing, so it is also the dry run.
#pragma once

#include <string>
#include <vector>

#include "server/accounts/roster.hpp"
#include "server/contest/contest.hpp"
#include "server/store/people.hpp"

namespace parley::contest {

// A row that was taken for an account, though it may be another person.
struct Match {
  int line = 0;
  std::string name;                 // as the row has it
  std::string username;             // of the account
  std::string free_username;        // for the other person
  std::string note;                 // also among the import's notes
  std::vector<std::string> groups;  // as the row has them
  bool is_grouped = false;          // the account was in no group, and is put in these
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Match, line, name, username, free_username, note, groups,
                                   is_grouped)

struct Import {
  std::vector<accounts::Account> fresh;
  int existing = 0;                        // people who have an account already
  std::vector<Match> matched;              // of those, the ones in doubt
  std::vector<std::string> notes;          // on rows that the coach should look at
  std::vector<accounts::Account> joining;  // existing accounts, with only the groups that they gain
};

// Someone with no username is known by name and group: one who is only in other groups is a
// namesake. Names from before a rename are known too. The roster's groups must have been checked.
Import plan_import(const std::vector<accounts::Account>& known, accounts::Roster roster,
                   const std::vector<store::FormerName>& formers = {});
// Everyone is also put in `groups`.
Expected<Import> plan_import(Database& database, accounts::Roster roster,
                             const std::vector<std::string>& groups);

// Fails with `conflict` if the username is taken. A namesake gets an account of their own.
Expected<accounts::Account> plan_account(const std::vector<accounts::Account>& known,
                                         const accounts::Person& person, bool is_organiser);

}  // namespace parley::contest
