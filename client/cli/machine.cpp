#include "client/cli/machine.hpp"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace parley::cli {
namespace {

namespace fs = std::filesystem;

struct CgroupVersion {
  std::string_view marker;  // before the group's path in /proc/self/cgroup
  const char* mount;
  const char* limit_file;
  std::string_view used_key;  // in memory.stat; cached files make way, so they do not count
};

constexpr std::array<CgroupVersion, 2> cgroup_versions = {
    {{"0::/", "/sys/fs/cgroup", "memory.max", "anon"},
     {":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"}}};

// The number after the word `key`, or with no key the number that the file starts with.
std::optional<std::int64_t> number_in(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  std::int64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

std::int64_t left_in_cgroup_kib(const CgroupVersion& version, fs::path group) {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (;; group = group.parent_path()) {
    const fs::path folder = version.mount / group;
    if (const auto limit = number_in(folder / version.limit_file)) {
      const auto used = number_in(folder / "memory.stat", version.used_key).value_or(0);
      least = std::min(least, (*limit - used) / 1024);
    }
    if (!group.has_relative_path()) return least;
  }
}

}  // namespace

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::int64_t available_memory_kib() {
  std::int64_t least = number_in("/proc/meminfo", "MemAvailable:").value_or(0);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    for (const CgroupVersion& version : cgroup_versions) {
      const std::size_t at = line.find(version.marker);
      if (at == std::string::npos) continue;
      least = std::min(least, left_in_cgroup_kib(version, line.substr(at + version.marker.size())));
    }
  }
  return least;
}

int allow_open_files(int wanted) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlim_t allowed = std::min(static_cast<rlim_t>(wanted), files.rlim_max);
  files.rlim_cur = std::max(files.rlim_cur, allowed);
  setrlimit(RLIMIT_NOFILE, &files);
  return static_cast<int>(allowed);
}

}  // namespace parley::cli
