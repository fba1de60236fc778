#include "server/sandbox/keeper/scratch.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <string_view>

#include "server/sandbox/keeper/view.hpp"

namespace parley::sandbox::keeper {
namespace {

constexpr int max_depth = 100;

void for_each_entry(const std::string& folder,
                    const std::function<void(const std::string& path)>& visit) {
  DIR* list = opendir(folder.c_str());
  if (list == nullptr) return;
  while (const dirent* entry = readdir(list)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") visit(folder + '/' + entry->d_name);
  }
  closedir(list);
}

struct Tally {
  std::uint64_t bytes = 0;
  bool is_too_deep = false;
  std::set<ino_t> seen;

  void count(const struct stat& status) {
    const off_t stored = seen.insert(status.st_ino).second
                             ? std::min<off_t>(status.st_size, status.st_blocks * 512)
                             : 0;
    bytes += static_cast<std::uint64_t>(std::max<off_t>(min_entry_bytes, stored));
  }

  // By handles, so that no link leads it astray.
  void count_within(const Found& folder, int depth) {
    is_too_deep = is_too_deep || depth > max_depth;
    for_each_entry(folder.handle(), [&](const std::string& path) {
      const Found found(path, false);
      struct stat status{};
      if (fstat(found.descriptor(), &status) != 0) return;
      const bool is_new = !seen.contains(status.st_ino);
      count(status);
      if (!S_ISDIR(status.st_mode) || !is_new) return;
      if ((status.st_mode & S_IRWXU) != S_IRWXU) chmod(found.handle().c_str(), S_IRWXU);
      count_within(found, depth + 1);
    });
  }
};

}  // namespace

bool is_overfull(const std::string& folder, const std::set<pid_t>& threads,
                 std::uint64_t max_bytes) {
  Tally tally;
  chmod(folder.c_str(), S_IRWXU);
  tally.count_within(Found(folder, false), 0);
  for (const pid_t thread : threads) {
    for_each_entry("/proc/" + std::to_string(thread) + "/fd", [&](const std::string& path) {
      struct stat status{};
      if (stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 0 &&
          !tally.seen.contains(status.st_ino))
        tally.count(status);
    });
  }
  return tally.is_too_deep || tally.bytes > max_bytes;
}

}  // namespace parley::sandbox::keeper
