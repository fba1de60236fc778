// How near a word that somebody typed is to one that she may have meant.
#pragma once

#include <cstddef>
#include <string_view>

namespace parley::base {

// 0 if they are equal, and 1 if she left off the end: "ana" is nearer to "ana.kovac" than to
// "jana". Otherwise 2 for each byte that is wrong, missing, extra or swapped with the next, among
// the first 64 that she typed.
std::size_t typing_cost(std::string_view typed, std::string_view meant);

}  // namespace parley::base
