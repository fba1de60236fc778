// Zips for the package loader.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace parley::fuzz {

// From text in which a line "=== PATH" starts a file, and "=== PATH -> TARGET" is a link. Paths go
// into the zip as they are.
std::string zip_of(std::string_view text);

// Whether its names and links, even if they were all followed blindly, could lead no more than
// `levels` above the folder that it is unpacked in.
bool stays_within(const std::filesystem::path& zip, int levels);

}  // namespace parley::fuzz
