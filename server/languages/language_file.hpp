// A language as one TOML file, whose keys are in docs/languages.md.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "server/languages/language.hpp"

namespace parley::languages {

// Adds the language whose id is the file's stem, or replaces the one that has that id. Throws
// std::runtime_error as "FILE:LINE: cause".
void add_language(std::vector<Language>& known, const std::filesystem::path& path,
                  std::string_view text);

}  // namespace parley::languages
