// A BlobFolder holds the library's files, each named by its hash. A file gets its name only once it
// is whole and on the disk. Several threads and processes may use it at once.
#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "server/base/files.hpp"
#include "server/task/blobs.hpp"

namespace parley::store {

// A source gave other bytes than the hash names.
struct WrongBlob : std::runtime_error {
  explicit WrongBlob(const task::Hash& hash) : std::runtime_error(hash) {}
};

class BlobFolder final : public task::BlobSource {
 public:
  // A folder that will not outlast the process need not wait for the disk.
  explicit BlobFolder(const std::filesystem::path& path, bool is_durable = true)
      : path_(std::filesystem::absolute(path)), is_durable_(is_durable) {}

  void read(const task::Hash& hash, const task::TakeBlock& take) const override;
  std::filesystem::path file_of(const task::Hash& hash) const override { return path_ / hash; }

  // It reads the whole file.
  bool is_sound(const task::Hash& hash) const;

  // While the result lives, no process removes a blob.
  [[nodiscard]] base::Descriptor keep() const;

  // Copies those that are missing or damaged, and tells how many it has come to. Hold keep() until
  // the database needs them. Throws WrongBlob or std::system_error.
  void copy_from(
      const task::BlobSource& source, const std::vector<task::Hash>& hashes,
      const std::function<void(std::size_t)>& on_progress = [](std::size_t) {}) const;

  // Also removes unfinished copies. It does nothing while anyone holds keep(). `needed` is sorted.
  void remove_all_but(const std::function<std::vector<task::Hash>()>& needed) const;

 private:
  void write_draft(const task::BlobSource& source, const task::Hash& hash,
                   const std::filesystem::path& draft) const;

  std::filesystem::path path_;
  bool is_durable_;
};

}  // namespace parley::store
