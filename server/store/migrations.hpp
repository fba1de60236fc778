// The schema, as the steps that lead to it. A database's `user_version` counts the steps that it
// has had. A released step is never edited: a change is a new step at the end.
#pragma once

#include <span>

#include "server/store/database.hpp"

namespace parley::store {

std::span<const char* const> schema_steps();

// Applies the missing steps, all or none. Refuses a database that a newer Parley has written.
void migrate(Database& database, std::span<const char* const> steps = schema_steps());

}  // namespace parley::store
