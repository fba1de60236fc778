#include "server/game/clock.hpp"

#include <fmt/chrono.h>

namespace parley::game {

Time system_time() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

std::string iso_time(Time time) {
  const auto whole = std::chrono::floor<std::chrono::seconds>(time);
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(whole.time_since_epoch().count()),
                     (time - whole).count());
}

}  // namespace parley::game
