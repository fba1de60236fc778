// A Watchdog tells from samples of a process tree whether it has broken a limit. It counts only the
// program's own CPU time, and the time that it sleeps while the judge waits. Time in which it is
// ready to run costs nothing, so neither a busy machine nor a slow link changes a verdict.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "server/sandbox/sandbox.hpp"

namespace parley::sandbox {

enum class Breach : std::uint8_t { cpu_time, memory, sleep, idle, files };

inline constexpr std::chrono::milliseconds sample_interval{20};

// How long a program may sleep in all.
std::chrono::milliseconds sleep_limit(const RunLimits& limits);

class Watchdog {
 public:
  // The tree has used `earlier_cpu_time` already, which does not count.
  explicit Watchdog(RunLimits limits, std::chrono::microseconds earlier_cpu_time = {})
      : limits_(limits), earlier_cpu_time_(earlier_cpu_time) {}

  // The program has made a move, or has been given input.
  void note_exchange();

  // Each sample stands for one sample_interval. Where new pages are slow, a program runs out of
  // time on its way past the memory limit, so one that is still growing is watched until it shows
  // which.
  std::optional<Breach> observe(const Sample& sample);
  // Takes the final account of a tree that has ended.
  std::optional<Breach> observe(const Usage& usage);

  bool is_out_of_time() const { return usage_.cpu_time > limits_.cpu_time; }
  const Usage& usage() const { return usage_; }

 private:
  RunLimits limits_;
  std::chrono::microseconds earlier_cpu_time_;
  Usage usage_;
  bool has_exchanged_ = false;
  std::chrono::milliseconds asleep_{};
  std::chrono::milliseconds listening_{};
  std::chrono::milliseconds starved_{};
  std::chrono::milliseconds not_growing_{};
};

}  // namespace parley::sandbox
