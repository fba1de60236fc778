// What is done with a contest's tasks after it: the uploads that upsolve them, and virtual
// sittings. ranked_attempts() reads the attempts of both.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/store/database.hpp"

namespace parley::store {

void add_upsolve(Database& database, std::string_view contest, std::string_view attempt_id);
// The ids of those that an upload counts for.
std::vector<std::string> contests_upsolved_by(Database& database, std::string_view attempt_id);
// From now on it is one of the contest's `best_upsolves`, and no quota prunes it.
void keep_upsolve(Database& database, std::string_view contest, std::string_view attempt_id);

// One account's own clock on a finished contest.
struct Sitting {
  std::string contest;
  std::string username;
  base::Time start;
  base::Time end;  // not included
  bool has_attempts = false;
};

// It replaces her earlier one of that contest.
void save_sitting(Database& database, const Sitting& sitting);
std::optional<Sitting> find_sitting(Database& database, std::string_view contest,
                                    std::string_view username);
std::optional<Sitting> running_sitting(Database& database, std::string_view username,
                                       base::Time now);
// Oldest first.
std::vector<Sitting> sittings_of(Database& database, std::string_view contest);

}  // namespace parley::store
