// Contest files on the command line. Each function throws a refusal.
#pragma once

#include <string>
#include <vector>

#include "server/contest/contest_file.hpp"

namespace parley::cli {

// "-" is standard input.
contest::ContestFile read_contest_file(const std::string& path, const game::Catalog& catalog);

// No two have the same id.
std::vector<contest::Definition> read_contest_files(const std::vector<std::string>& paths,
                                                    const game::Catalog& catalog);

// Gives the exit status of `check`.
int check_contest_file(const std::string& path, const game::Catalog& catalog, bool as_json);

}  // namespace parley::cli
