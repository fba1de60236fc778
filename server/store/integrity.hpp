// SQLite notices a damaged page only when it comes to it, which might be in the middle of a
// contest.
#pragma once

#include "server/store/database.hpp"

namespace parley::store {

// Reads the whole file, and throws StoreError if its structure is damaged.
void check_integrity(Database& database);

}  // namespace parley::store
