#include "server/contest/timekeeper.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "server/base/rest.hpp"

namespace parley::contest {
namespace {

using namespace std::chrono_literals;

constexpr Duration check_interval = 200ms;
// A clock file leaps, and commands know only what was stored of it.
constexpr Duration clock_file_interval = 50ms;
constexpr Duration retry_interval = 5s;

}  // namespace

Timekeeper::Timekeeper(store::Store& store, ReadClocks read_clocks)
    : store_(store), read_clocks_(std::move(read_clocks)) {
  const ClockCheck first =
      store_.read([&](Database& database) { return check_clock(database, read_clocks_); });
  time_ = first.steady_time;
  awake_ = first.record.awake;
  check();
  thread_ = std::jthread(std::bind_front(&Timekeeper::check_forever, this));
}

Time Timekeeper::now() {
  const ClockReading reading = read_clocks_();
  const std::scoped_lock lock(mutex_);
  if (reading.boot == clock_file_boot) time_ = std::max(time_, reading.system);
  return time_ + (reading.awake - awake_);
}

bool Timekeeper::check() try {
  const Time before = now();
  Time reached = before;
  ClockCheck found = store_.read([&](Database& database) {
    // An organiser may have turned the time back.
    const auto stored = store::find_clock_record(database);
    if (std::exchange(stored_, stored) != stored) reached = {};
    return check_clock(database, read_clocks_, reached);
  });
  if (found.is_news) {
    found = store_.write_for([&](Database& database) {
      const bool is_as_seen = store::find_clock_record(database) == stored_;
      return keep_time(database, read_clocks_, is_as_seen ? reached : Time());
    });
    stored_ = found.record;
    if (!found.jump.empty()) {
      spdlog::warn("{}{}", found.jump,
                   found.touched_contests.empty()
                       ? ""
                       : "; nothing is unsealed until `parley-server contest confirm-clock " +
                             found.touched_contests.front() + "`");
    }
  }
  const std::scoped_lock lock(mutex_);
  // A clock file may have moved on meanwhile.
  const bool has_moved = found.record.boot == clock_file_boot && time_ != before;
  time_ = has_moved ? std::max(time_, found.record.time) : found.record.time;
  awake_ = found.record.awake;
  return true;
} catch (const std::exception& failure) {
  spdlog::error("cannot check the clock: {}", failure.what());
  return false;
}

void Timekeeper::check_forever(const std::stop_token& stop) {
  const Duration interval =
      read_clocks_().boot == clock_file_boot ? clock_file_interval : check_interval;
  // The last check follows the request to stop, so that the next start knows how far time came.
  for (Duration wait = interval; !stop.stop_requested();) {
    base::rest(stop, wait);
    wait = check() ? interval : retry_interval;
  }
}

}  // namespace parley::contest
