#include "server/sandbox/keeper/scratch.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>

#include "server/sandbox/keeper/view.hpp"

namespace parley::sandbox::keeper {
namespace {

using Sizes = std::map<ino_t, std::uint64_t>;

void count(Sizes& sizes, const struct stat& status) {
  sizes[status.st_ino] = static_cast<std::uint64_t>(
      std::max<off_t>(4096, std::min<off_t>(status.st_size, status.st_blocks * 512)));
}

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

// By handles, so that neither a link nor any depth leads it astray.
void count_within(Sizes& sizes, const Found& folder) {
  for_each_entry(folder.handle(), [&](const std::string& path) {
    const Found found(path, false);
    struct stat status{};
    if (fstat(found.descriptor(), &status) != 0) return;
    const bool is_new = !sizes.contains(status.st_ino);
    count(sizes, status);
    if (!S_ISDIR(status.st_mode) || !is_new) return;
    if ((status.st_mode & S_IRWXU) != S_IRWXU) chmod(found.handle().c_str(), S_IRWXU);
    count_within(sizes, found);
  });
}

}  // namespace

std::uint64_t scratch_bytes(const std::string& folder, const std::set<pid_t>& threads) {
  Sizes sizes;
  chmod(folder.c_str(), S_IRWXU);
  count_within(sizes, Found(folder, false));
  for (const pid_t thread : threads) {
    for_each_entry("/proc/" + std::to_string(thread) + "/fd", [&](const std::string& path) {
      struct stat status{};
      if (stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 0)
        count(sizes, status);
    });
  }
  std::uint64_t sum = 0;
  for (const auto& [file, bytes] : sizes) sum += bytes;
  return sum;
}

}  // namespace parley::sandbox::keeper
