// Looks at a tree of processes from outside, through /proc. Nothing in the tree has to cooperate.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace parley::sandbox {

using FileId = std::pair<dev_t, ino_t>;

std::optional<FileId> id_of(const std::filesystem::path& path);

struct Usage {
  std::chrono::microseconds cpu_time{};
  std::int64_t peak_memory_kib = 0;
};

// What a whole tree is doing at one moment.
enum class Activity : std::uint8_t {
  working,    // running, or ready to as soon as the machine lets it
  asleep,     // on a timer, or on something that is not input
  listening,  // waiting for input, though a timer might wake it
  starved,    // nothing but input can wake it
};

struct Sample {
  Usage usage;
  Activity activity = Activity::working;
  std::chrono::microseconds keeper_time{};  // its CPU time since the first sample
};

class ProcessTree {
 public:
  // `root` and `levels_of_keepers - 1` levels below it are Parley's own, and are not measured.
  // A `root` that `has_kept_others` has their time in its account of its children.
  // `inputs` are the pipes that the judge writes to.
  ProcessTree(pid_t root, int levels_of_keepers, bool has_kept_others, std::set<FileId> inputs);

  // Pages that several processes share are slow to apportion, so that is done only when their
  // plain sum is above `memory_limit_kib`.
  Sample sample(std::int64_t memory_limit_kib);
  // Of the program's own process alone, exactly and cheaply. Zero if there is none.
  Usage first_process_usage();

 private:
  pid_t root_;
  int levels_of_keepers_;
  bool has_kept_others_;
  std::set<FileId> inputs_;
  pid_t first_process_ = 0;  // until it has been sampled
  // A process that nobody waits for or traces leaves no account of its time, so the last sight of
  // it counts.
  std::map<pid_t, std::int64_t> own_ticks_;
  std::optional<std::int64_t> first_keeper_ticks_;
};

}  // namespace parley::sandbox
