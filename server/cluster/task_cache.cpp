#include "server/cluster/task_cache.hpp"

#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "server/games/registry.hpp"

namespace parley::cluster {
namespace {

struct ServersBlobs final : task::BlobSource {
  explicit ServersBlobs(const TaskCache::Fetch& given) : fetch(given) {}

  void read(const task::Hash& hash, const task::TakeBlock& take) const override {
    fetch({.verb = Question::Verb::file, .name = hash}, take);
  }

  const TaskCache::Fetch& fetch;
};

std::runtime_error damaged_copy_of(const task::Hash& hash) {
  return std::runtime_error(
      fmt::format("the server's copy of {} is damaged; add its task again", hash));
}

}  // namespace

TaskCache::TaskCache(const std::filesystem::path& folder, std::uintmax_t max_bytes, Fetch fetch)
    : folder_(folder, false), max_bytes_(max_bytes), fetch_(std::move(fetch)) {
  std::filesystem::create_directories(folder);
}

const task::Task& TaskCache::task_of(const task::Hash& version) const {
  for (const task::Task* built_in : games::built_in()) {
    if (built_in->version() == version) return *built_in;
  }
  std::unique_lock lock(mutex_);
  if (const auto known = tasks_.find(version); known != tasks_.end()) return known->second;
  lock.unlock();
  std::string spec;
  fetch_({.verb = Question::Verb::task, .name = version},
         [&](std::string_view piece) { spec += piece; });
  if (task::hash_of(spec) != version) throw damaged_copy_of(version);
  const task::BlobSource& blobs = *this;
  lock.lock();
  return tasks_.try_emplace(version, std::string_view(spec), blobs, nullptr).first->second;
}

void TaskCache::read(const task::Hash& hash, const task::TakeBlock& take) const {
  if (!task::is_hash(hash)) throw std::invalid_argument("a task names a file by no hash");
  std::unique_lock lock(mutex_);
  Kept& file = files_[hash];
  ++file.readers;
  file.last_read = ++reads_;
  lock.unlock();
  const auto let_go = [this](Kept* kept) { release(*kept); };
  const std::unique_ptr<Kept, decltype(let_go)> reading(&file, let_go);
  download(hash, file);
  folder_.read(hash, take);
}

void TaskCache::download(const task::Hash& hash, Kept& file) const try {
  const std::scoped_lock alone(file.fetching);
  if (std::filesystem::exists(folder_.file_of(hash))) return;
  folder_.copy_from(ServersBlobs(fetch_), {hash});
  const std::uintmax_t size_bytes = std::filesystem::file_size(folder_.file_of(hash));
  const std::scoped_lock lock(mutex_);
  size_bytes_ += size_bytes - std::exchange(file.size_bytes, size_bytes);
} catch (const store::WrongBlob&) {
  throw damaged_copy_of(hash);
}

void TaskCache::release(Kept& file) const {
  const std::scoped_lock lock(mutex_);
  --file.readers;
  while (size_bytes_ > max_bytes_) {
    auto oldest = files_.end();
    for (auto kept = files_.begin(); kept != files_.end(); ++kept) {
      if (kept->second.readers > 0) continue;
      if (oldest == files_.end() || kept->second.last_read < oldest->second.last_read)
        oldest = kept;
    }
    if (oldest == files_.end()) return;
    std::error_code ignored;
    std::filesystem::remove(folder_.file_of(oldest->first), ignored);
    size_bytes_ -= oldest->second.size_bytes;
    files_.erase(oldest);
  }
}

}  // namespace parley::cluster
