// A new contest like an old one, for the next week or for other groups. It has the definition, and
// none of the attempts, messages, clocks or acts.
#pragma once

#include <string>

#include "server/contest/views.hpp"

namespace parley::contest {

// The copy's start is the first that is still to come at the same weekday and local hour, in the
// contest's zone or else in `zone`. Only a copy for other groups may keep the date, and it lists
// nobody. Gives the keys of its file, with the old id.
Json keys_of_copy(const View& view, bool is_for_other_groups, const std::string& zone);

// `request` is the schema's `contest_copy`. Runs in a transaction.
Sentence copy_contest(const View& view, const Json& request);

}  // namespace parley::contest
