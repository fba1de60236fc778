// What organisers must know of a contest, as sentences for pages, commands and the log.
#pragma once

#include <string>
#include <vector>

#include "server/contest/contest.hpp"

namespace parley::contest {

// On each name in `groups` or `contestants` that lets nobody in, with what was probably meant.
std::vector<std::string> unknown_contestants(Database& database, const Definition& definition);
// Adds those, and the languages that are listed and not installed.
std::string with_warnings(std::string sentence, Database& database, const Definition& definition);

// Those, a jump of the clock, and rejudgings that failed, wait or are due.
std::vector<std::string> warnings_of(Database& database, const Contest& contest, Time now);

}  // namespace parley::contest
