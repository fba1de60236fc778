// Erasing a person: her names, and all that she wrote or played. What stays is a nameless account
// with the points of her ranked attempts, so that nobody's rank changes.
#pragma once

#include <string>

#include "server/contest/people.hpp"

namespace parley::contest {

// It is slow, and opens its own transaction. For an account that is erased already, it only clears
// the database's free space again.
Sentence erase_account(const Deed& deed, const std::string& username);

}  // namespace parley::contest
