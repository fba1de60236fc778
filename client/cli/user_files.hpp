// Reads and creates the user's own files. A failure throws a sentence that names the file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "runner/source.hpp"

namespace parley::cli {

// At most `max_bytes` from its start.
std::string read_users_file(const std::string& path, std::size_t max_bytes);

// Within the limits of runner::check_sources.
std::vector<runner::SourceFile> read_sources(const std::vector<std::string>& paths);

// Never overwrites. False if something else has that name, and true if it has this text already.
bool create_users_file(const std::string& path, std::string_view text);

}  // namespace parley::cli
