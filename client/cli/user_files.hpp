// Reads and creates the user's own files. A failure throws a sentence that names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/source.hpp"

namespace parley::cli {

// At most `max_bytes` from its start.
std::string read_users_file(const std::string& path, std::size_t max_bytes);

// Within the limits of base::check_sources. A chosen `language` shows in their names.
std::vector<base::SourceFile> read_sources(const std::vector<std::string>& paths,
                                           const std::optional<std::string>& language);

// For a package's task, within the limit of an own input.
std::string read_own_input(const std::string& path);

// Never overwrites. False if something else has that name, and true if it has this text already.
bool create_users_file(const std::string& path, std::string_view text);

// The same for text that `write` gives a block at a time. It makes the folders that lead there.
using WriteBlocks = std::function<void(const std::function<void(std::string_view)>&)>;
bool create_users_file(const std::filesystem::path& path, const WriteBlocks& write);

// As STEM.EXTENSION, or else with a number after the stem. Gives the name, or nothing and a warning
// if this folder cannot be written.
std::optional<std::string> save_under_a_free_name(const std::string& stem, const char* extension,
                                                  std::string_view text);

// Parley's folder under the one that an XDG variable names, or else under `in_home`. Empty if the
// user has no home.
std::filesystem::path users_folder(const char* variable, const char* in_home);

// Of standard input, without a byte order mark or a line break. Empty at the end of the input.
std::optional<std::string> read_users_line();

}  // namespace parley::cli
