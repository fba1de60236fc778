// The way back from a contest to its file. Reading what these write gives the same definition.
#pragma once

#include <string>

#include "server/contest/contest.hpp"
#include "server/task/catalog.hpp"

namespace parley::contest {

// The file's keys as a JSON object, without most of those at their defaults.
Json keys_of(const Definition& definition, const task::Catalog& catalog);

// As TOML.
std::string file_text(const Json& keys);

}  // namespace parley::contest
