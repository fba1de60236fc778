// Deleting a contest, with every row that refers to it.
#pragma once

#include <string_view>

#include "server/store/database.hpp"

namespace parley::store {

// Ranked, virtual or upsolved.
bool has_attempts(Database& database, std::string_view contest);

// For one with no attempts. Only file_definition_of() still knows of it afterwards.
void delete_contest(Database& database, std::string_view id);

}  // namespace parley::store
