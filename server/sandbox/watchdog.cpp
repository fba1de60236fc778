#include "server/sandbox/watchdog.hpp"

#include <algorithm>
#include <utility>

namespace parley::sandbox {
namespace {

using namespace std::chrono_literals;

// A starved program can never go on, so this only has to outlast a race with the judge's reply.
constexpr auto max_starved = 200ms;
constexpr auto max_listening = 1600ms;
constexpr auto max_growth_pause = 200ms;

}  // namespace

std::chrono::milliseconds sleep_limit(const RunLimits& limits) { return 2 * limits.cpu_time + 3s; }

void Watchdog::note_exchange() {
  has_exchanged_ = true;
  listening_ = starved_ = {};
}

std::optional<Breach> Watchdog::observe(const Usage& usage) {
  usage_.cpu_time = std::max(usage_.cpu_time, usage.cpu_time - earlier_cpu_time_);
  usage_.peak_memory_kib = std::max(usage_.peak_memory_kib, usage.peak_memory_kib);
  if (usage_.peak_memory_kib > std::int64_t{limits_.memory_mib} * 1024) return Breach::memory;
  if (is_out_of_time()) return Breach::cpu_time;
  return std::nullopt;
}

std::optional<Breach> Watchdog::observe(const Sample& sample) {
  const bool has_worked = sample.usage.cpu_time - earlier_cpu_time_ > usage_.cpu_time;
  const bool has_grown = sample.usage.peak_memory_kib > usage_.peak_memory_kib;
  not_growing_ = has_grown ? 0ms : not_growing_ + sample_interval;
  if (const auto breach = observe(sample.usage)) {
    const bool is_filling_memory =
        not_growing_ < max_growth_pause && usage_.cpu_time < last_resort_cpu_time(limits_);
    return *breach == Breach::cpu_time && is_filling_memory ? std::nullopt : breach;
  }
  if (std::exchange(has_exchanged_, false)) return std::nullopt;

  starved_ = sample.activity == Activity::starved ? starved_ + sample_interval : 0ms;
  if (sample.activity == Activity::working) {
    // A virtual machine's housekeeping wakes it now and then, but takes next to no time.
    if (has_worked) listening_ /= 2;
    return std::nullopt;
  }
  listening_ = sample.activity == Activity::asleep ? 0ms : listening_ + sample_interval;
  asleep_ += sample_interval;
  if (starved_ >= max_starved || listening_ >= max_listening) return Breach::idle;
  if (asleep_ > sleep_limit(limits_)) return Breach::sleep;
  return std::nullopt;
}

}  // namespace parley::sandbox
