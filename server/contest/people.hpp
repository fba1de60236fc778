// What an organiser can change of accounts that are in use, without changing any past standings.
// Each runs in a transaction, logs the sentence that it gives, and changes nothing if refused.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/contest/contest.hpp"

namespace parley::contest {

// Who acts, and when.
struct Deed {
  Database& database;
  std::string actor;
  Time now;

  // Gives the sentence back.
  std::string log(std::string sentence) const;
};

// Fails with `not_found`, also for one that was erased.
Expected<accounts::Account> find_changeable(Database& database, const std::string& username);

struct Renaming {
  std::optional<std::string> username;
  std::optional<std::string> name;
};

// Her logins, records and places in contests go with her, and the old username is free.
Sentence rename_account(const Deed& deed, const std::string& username, const Renaming& renaming);
// The same, unchecked and not logged.
void carry_to(Database& database, const accounts::Account& account, const std::string& username,
              const std::string& name);

// Refuses to leave no organiser who can log in. Any state but `active` ends her logins.
Sentence change_state(const Deed& deed, const std::string& username, store::AccountState state);

// She stays a contestant wherever she has an attempt or a clock of her own.
Sentence change_groups(const Deed& deed, const std::string& username,
                       const std::vector<std::string>& groups);
// Everyone in `from`. Their other groups stay.
Sentence move_group(const Deed& deed, const std::string& from, const std::string& to);

// As GET /users and `users list` give them. An erased account is never listed.
Json people_json(Database& database, bool with_removed);

// Puts the present username for each in `contestants` that was renamed, and gives a sentence on it.
// `last_read` is what the same file gave before: a name in it still means the same person, even if
// another has it now.
std::vector<std::string> follow_renames(Database& database, Definition& definition,
                                        const std::vector<std::string>& last_read = {});

}  // namespace parley::contest
