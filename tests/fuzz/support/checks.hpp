// What every fuzz target uses. A target defines fuzz::run, which gets each input. An exception that
// leaves it is a finding, as is a broken promise.
#pragma once

#include <string_view>
#include <vector>

namespace parley::fuzz {

void run(std::string_view input);

// Aborts unless the promise is kept.
void require(bool is_kept, std::string_view promise, std::string_view evidence = "");
void require_same(std::string_view one, std::string_view other, std::string_view promise);

bool is_utf8(std::string_view text);

// The last is what follows the last line break, even if that is nothing.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace parley::fuzz
