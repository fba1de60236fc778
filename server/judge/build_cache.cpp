#include "server/judge/build_cache.hpp"

#include <algorithm>
#include <variant>

namespace parley::judge {

std::shared_ptr<const Build> BuildCache::get(const std::string& key, const MakeBuild& make) {
  std::unique_lock lock(mutex_);
  if (const auto found = std::ranges::find(entries_, key, &Entry::key); found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
    const auto build = found->build;
    lock.unlock();
    return build.get();
  }
  std::promise<std::shared_ptr<const Build>> promise;
  const auto entry = entries_.insert(entries_.begin(), {key, promise.get_future()});
  lock.unlock();
  std::shared_ptr<const Build> build;
  std::optional<std::uintmax_t> bytes;
  try {
    build = std::make_shared<Build>(work_folder_, make);
    bytes = bytes_to_keep(*build);
  } catch (...) {
    promise.set_exception(std::current_exception());
    settle(entry, std::nullopt);
    throw;
  }
  promise.set_value(build);
  settle(entry, bytes);
  return build;
}

void BuildCache::clear() {
  const std::scoped_lock lock(mutex_);
  entries_.remove_if([](const Entry& entry) { return entry.bytes.has_value(); });
}

std::optional<std::uintmax_t> BuildCache::bytes_to_keep(const Build& build) const {
  const auto* error = std::get_if<languages::CompileError>(&build.built);
  if (error != nullptr && !error->is_certain) return std::nullopt;
  // The cache must never be what fills the disk.
  if (std::filesystem::space(work_folder_).available < 2 * max_bytes) return std::nullopt;
  std::uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(build.folder.path())) {
    if (is_regular_file(file.symlink_status())) bytes += file.file_size();
  }
  return bytes <= max_bytes_of_a_build ? std::optional(bytes) : std::nullopt;
}

void BuildCache::settle(std::list<Entry>::iterator entry, std::optional<std::uintmax_t> bytes) {
  const std::scoped_lock lock(mutex_);
  entry->bytes = bytes;
  if (!bytes) entries_.erase(entry);
  std::size_t count = 0;
  std::uintmax_t sum = 0;
  entries_.remove_if([&](const Entry& kept) {
    return kept.bytes && (++count > max_builds || (sum += *kept.bytes) > max_bytes);
  });
}

}  // namespace parley::judge
