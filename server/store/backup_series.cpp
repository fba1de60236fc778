#include "server/store/backup_series.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <vector>

#include "server/store/backup.hpp"
#include "server/task/blobs.hpp"

namespace parley::store {

namespace fs = std::filesystem;

namespace {

// The name with the digits of its time made 0. The mark follows the last dash.
std::string without_time(const fs::path& file) {
  std::string name = file.filename().string();
  const auto mark = std::find(name.rbegin(), name.rend(), '-').base();
  std::replace_if(name.begin(), mark, [](unsigned char c) { return std::isdigit(c) != 0; }, '0');
  return name;
}

}  // namespace

std::string name_in_series(const DataFolder& folder, base::Time now) {
  // That name is random and lasts as long as the data folder, but it is a secret.
  const task::Hash mark = task::hash_of(folder.blobs_folder().filename().string());
  return fmt::format("{}-{:.8}.db", backup_stem(now), mark);
}

void trim_series(const fs::path& newest, std::size_t count) {
  std::vector<fs::path> others;
  for (const auto& entry : fs::directory_iterator(fs::absolute(newest).parent_path())) {
    const fs::path& file = entry.path();
    if (file.filename() != newest.filename() && without_time(file) == without_time(newest) &&
        fs::is_regular_file(entry.symlink_status()))
      others.push_back(file);
  }
  std::ranges::sort(others, std::greater());
  for (; !others.empty() && others.size() >= count; others.pop_back()) fs::remove(others.back());
}

}  // namespace parley::store
