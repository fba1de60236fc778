// Trying again when a connection is cut.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

#include "client/sdk/detail/failures.hpp"

namespace parley::sdk::detail {

// No time after no failure, then 4 ms, doubling up to about a second.
inline std::chrono::milliseconds pause_after(int failures) {
  constexpr int max_doublings = 9;
  return std::chrono::milliseconds(failures == 0 ? 0 : 2 << std::min(failures, max_doublings));
}

// For a request that is safe to repeat. The pauses add up to about a second.
template <class Request>
auto retry_cuts(const Request& request) {
  constexpr int max_tries = 16;
  constexpr std::chrono::milliseconds max_pause(100);
  for (int tries = 1; tries < max_tries; ++tries) {
    try {
      return request();
    } catch (const Cut&) {
      std::this_thread::sleep_for(std::min(pause_after(tries), max_pause));
    }
  }
  return request();
}

}  // namespace parley::sdk::detail
