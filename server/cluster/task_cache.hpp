// A TaskCache gives a worker's judge the server's tasks. Each spec and each file is fetched when it
// is first read, and checked against its hash. Any thread may use it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>

#include "server/cluster/questions.hpp"
#include "server/store/blob_folder.hpp"
#include "server/task/task.hpp"

namespace parley::cluster {

class TaskCache final : public task::TaskSource, private task::BlobSource {
 public:
  // Gives all pieces of what the question names, or throws.
  using Fetch = std::function<void(const Question&, const task::TakeBlock&)>;

  // Beyond `max_bytes`, the files that were read longest ago go, but none that is being read.
  TaskCache(const std::filesystem::path& folder, std::uintmax_t max_bytes, Fetch fetch);

  const task::Task& task_of(const task::Hash& version) const override;

 private:
  struct Kept {
    std::mutex fetching;
    std::uintmax_t size_bytes = 0;
    int readers = 0;
    std::uint64_t last_read = 0;
  };

  void read(const task::Hash& hash, const task::TakeBlock& take) const override;
  void download(const task::Hash& hash, Kept& file) const;
  void release(Kept& file) const;

  store::BlobFolder folder_;
  std::uintmax_t max_bytes_;
  Fetch fetch_;
  mutable std::mutex mutex_;
  mutable std::map<task::Hash, task::Task> tasks_;
  mutable std::map<task::Hash, Kept> files_;
  mutable std::uintmax_t size_bytes_ = 0;
  mutable std::uint64_t reads_ = 0;
};

}  // namespace parley::cluster
