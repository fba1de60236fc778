// Time as records keep it. Whatever depends on time is given it, so that tests need not sleep.
#pragma once

#include <chrono>
#include <functional>

namespace parley::game {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;
using Clock = std::function<Time()>;

inline Time system_time() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

}  // namespace parley::game
