// Lets a person play a session by typing its moves. A line that could not be a legal move is never
// sent, and the end of the input resigns.
#pragma once

#include <iosfwd>

#include "protocol/manifest.hpp"
#include "protocol/referee.hpp"

namespace parley::cli {

// Reads standard input.
void play_by_hand(const protocol::Manifest& task, protocol::Referee& referee, std::ostream& out);

}  // namespace parley::cli
