// How people are named wherever they are listed, so that namesakes look different.
#pragma once

#include <vector>

#include "server/accounts/accounts.hpp"

namespace parley::accounts {

// Gives each its `label`: the name, and for a namesake among these also her groups, as in
// "Ana Kovač (4a)", or her username if those do not set her apart.
std::vector<Account> labelled(std::vector<Account> accounts);

}  // namespace parley::accounts
