// The stored versions of a library's tasks, in memory: each is read when it is first needed, and
// stays. Any thread may ask. One that must not use the database is told what was last seen.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "server/store/blob_folder.hpp"
#include "server/store/data_folder.hpp"
#include "server/task/catalog.hpp"

namespace parley::library {

class Versions final : public task::Catalog::Source {
 public:
  // While it lives, judges find a version that is not stored. Nobody else does.
  class Draft {
   public:
    Draft(Versions& versions, task::TaskSpec spec);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    const task::Task& task() const { return task_; }

   private:
    Versions& versions_;
    task::Task task_;
  };

  Versions(const store::DataFolder& folder, bool is_durable);

  const store::BlobFolder& blobs() const { return blobs_; }
  std::vector<std::filesystem::path> package_paths() const;

  std::vector<const task::Task*> newest() const override;
  const task::Task* with_number(std::string_view id, int number) const override;
  const task::Task* with_hash(const task::Hash& version) const override;

 private:
  void refresh() const;
  // These need `database_mutex_`.
  void read_newest() const;
  const task::Task* load(const task::Hash& version) const;

  mutable std::mutex database_mutex_;  // for the next five
  mutable store::Database database_;
  mutable std::int64_t revision_ = 0;
  mutable bool is_failing_ = false;
  mutable std::map<std::string, task::Choices> choices_;  // by id
  mutable std::map<task::Hash, task::Task> loaded_;

  store::BlobFolder blobs_;  // after the database, so that a refused folder is left as it is

  mutable std::mutex seen_mutex_;  // for the rest; it is never held for long
  mutable std::vector<const task::Task*> newest_;
  mutable std::vector<std::filesystem::path> package_paths_;
  std::vector<const task::Task*> drafts_;
};

}  // namespace parley::library
