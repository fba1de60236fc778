// The contest file, which docs/contest-file.md describes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "server/contest/contest.hpp"
#include "server/game/catalog.hpp"

namespace parley::contest {

inline constexpr std::size_t max_contest_file_bytes = std::size_t{64} * 1024;

struct ContestFile {
  Definition definition;
  std::string time_zone;  // empty if the file names none
};

// A refusal names the file, the line and the fix.
Expected<ContestFile> parse_contest_file(std::string_view text, std::string file_name,
                                         const game::Catalog& catalog);

// An organiser's act, which is logged. Gives a sentence on what was done. Fails with `conflict` if
// the id is taken and may not be replaced.
Expected<std::string> create_contest(Database& database, const Definition& definition,
                                     bool may_replace, const std::string& actor, Time now);

}  // namespace parley::contest
