// Each account's random key, with which the pages encrypt the drafts that they leave in a browser.
// It is made with the account, and outlasts a new password or username.
#pragma once

#include <string>

#include "server/store/accounts.hpp"

namespace parley::store {

// 32 bytes, in hexadecimal.
std::string draft_key_of(Database& database, const Account& account);

}  // namespace parley::store
