// The course that `play` and `stress` share: read the user's input, reach a server, compile, play,
// and tell the result. A mistake in the input or the source ends it before any session opens.
#pragma once

#include <functional>

#include "client/cli/contestant.hpp"
#include "client/cli/venue.hpp"

namespace parley::cli {

struct Sitting {
  const CommonFlags& common;
  const PlayFlags& flags;
  const Venue& venue;
  const protocol::Manifest& task;
  const protocol::CaseChoice& choice;
  sdk::Client& client;
  Contestant& contestant;
};

// Gives the exit status, which is that of `play_and_tell` if the solution compiles.
int hold_sitting(const CommonFlags& common, const PlayFlags& flags,
                 const std::function<int(const Sitting&)>& play_and_tell);

}  // namespace parley::cli
