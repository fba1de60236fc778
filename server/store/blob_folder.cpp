#include "server/store/blob_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace parley::store {
namespace {

namespace fs = std::filesystem;

// The database's own syncs may have to wait for whatever else is on its way to the disk.
constexpr std::size_t max_unsynced_bytes = std::size_t{16} << 20U;

// As base::TemporaryFolder names them.
constexpr std::string_view drafts_prefix = "parley-";

void check_written(bool has_worked, const fs::path& file) {
  if (!has_worked)
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
}

base::Descriptor open_to_read(const fs::path& path) {
  return base::Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

}  // namespace

void BlobFolder::read(const task::Hash& hash, const task::TakeBlock& take) const {
  base::read_blocks(file_of(hash), take);
}

bool BlobFolder::is_sound(const task::Hash& hash) const try {
  return fs::exists(file_of(hash)) && task::hash_as_read(*this, hash) == hash;
} catch (const std::system_error&) {
  return false;
}

base::Descriptor BlobFolder::keep() const {
  base::Descriptor folder = open_to_read(path_);
  TEMP_FAILURE_RETRY(flock(folder.get(), LOCK_SH));
  return folder;
}

void BlobFolder::write_draft(const task::BlobSource& source, const task::Hash& hash,
                             const fs::path& draft) const {
  const int number = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  check_written(number >= 0, draft);
  const base::Descriptor file(number);
  std::size_t unsynced_bytes = 0;
  const auto append = [&](std::string_view block) {
    unsynced_bytes += block.size();
    while (!block.empty()) {
      const auto size = TEMP_FAILURE_RETRY(write(number, block.data(), block.size()));
      check_written(size >= 0, draft);
      block.remove_prefix(static_cast<std::size_t>(size));
    }
    if (!is_durable_ || unsynced_bytes < max_unsynced_bytes) return;
    check_written(fdatasync(number) == 0, draft);
    unsynced_bytes = 0;
  };
  if (task::hash_as_read(source, hash, append) != hash) throw WrongBlob(hash);
  // Started now, so that thousands of small files do not each wait for the disk in turn.
  if (is_durable_) sync_file_range(number, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void BlobFolder::copy_from(const task::BlobSource& source, const std::vector<task::Hash>& hashes,
                           const std::function<void(std::size_t)>& on_progress) const {
  const base::TemporaryFolder drafts(path_);
  std::vector<task::Hash> written;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    on_progress(i);
    if (is_sound(hashes[i])) continue;
    write_draft(source, hashes[i], drafts.path() / hashes[i]);
    written.push_back(hashes[i]);
  }
  for (const task::Hash& hash : written) {
    const fs::path draft = drafts.path() / hash;
    if (is_durable_) check_written(fsync(open_to_read(draft).get()) == 0, draft);
  }
  for (const task::Hash& hash : written) fs::rename(drafts.path() / hash, file_of(hash));
  if (is_durable_) fsync(open_to_read(path_).get());
  on_progress(hashes.size());
}

void BlobFolder::remove_all_but(const std::function<std::vector<task::Hash>()>& needed) const {
  const base::Descriptor folder = open_to_read(path_);
  if (flock(folder.get(), LOCK_EX | LOCK_NB) != 0) return;
  const std::vector<task::Hash> kept = needed();
  for (const auto& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename().string();
    if (task::is_hash(name) ? !std::ranges::binary_search(kept, name)
                            : name.starts_with(drafts_prefix))
      fs::remove_all(entry);
  }
}

}  // namespace parley::store
