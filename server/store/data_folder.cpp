#include "server/store/data_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <unistd.h>

#include <optional>
#include <system_error>

#include "protocol/text.hpp"
#include "server/base/draft_file.hpp"
#include "server/base/files.hpp"
#include "server/base/random.hpp"
#include "server/store/backup.hpp"
#include "server/store/migrations.hpp"
#include "server/store/sql.hpp"

namespace parley::store {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t min_sqlite_page_bytes = 512;

// The name of a file that shows that the folder has had a database.
std::optional<std::string> trace_of_use(const DataFolder& folder) {
  const std::string database = folder.database_file().string();
  for (const fs::path& file :
       {folder.journal_file(), folder.lock_file(), folder.work_folder(),
        fs::path(database + "-wal"), fs::path(database + "-shm"), folder.time_limits_file()}) {
    if (base::is_name_taken(file)) return file.filename().string();
  }
  return std::nullopt;
}

StoreError lost_database(const DataFolder& folder, std::string_view finding) {
  return StoreError{fmt::format(
      "the data folder {} {}. Put its database back, or restore a backup into a new "
      "folder with `parley-server restore`. To start afresh, name a new folder with --data",
      fs::absolute(folder.path()).string(), finding)};
}

// False if the folder has never been used. Throws if it has lost its database.
bool has_database(const DataFolder& folder) {
  // In this order, since another command may be making the folder: its database comes first.
  const auto trace = trace_of_use(folder);
  if (base::is_name_taken(folder.database_file())) return true;
  if (trace) throw lost_database(folder, fmt::format("has {}, but no parley.db", *trace));
  return false;
}

void make_private_folder(const fs::path& path) {
  std::error_code ignored;
  if (fs::create_directories(path)) fs::permissions(path, fs::perms::owner_all, ignored);
}

// A database has its tables before it has its name, so one without them has lost them. False if
// another command came first.
bool make_database(const DataFolder& folder) {
  make_private_folder(folder.path());
  const base::DraftFile draft(folder.database_file());
  draft.make_private();
  {
    Database database(draft.path());
    migrate(database);
    // Closing would do this too, but would not tell of a full disk.
    database.run_script("PRAGMA wal_checkpoint(TRUNCATE)");
  }
  return draft.publish();
}

}  // namespace

DataFolder DataFolder::create(const fs::path& path) {
  DataFolder folder(path);
  try {
    if (!has_database(folder) && make_database(folder)) {
      spdlog::info("made a new data folder, {}; to use an existing one, name it with --data",
                   protocol::printable(fs::absolute(path).string()));
    }
    // If the database is ever deleted, this shows that there was one.
    if (!base::is_name_taken(folder.lock_file())) base::write_file(folder.lock_file(), "");
  } catch (const std::system_error& failure) {
    throw StoreError(fmt::format("cannot create the data folder {}: {}; choose another with --data",
                                 path.string(), failure.code().message()));
  }
  return folder;
}

DataFolder DataFolder::existing(const fs::path& path) {
  DataFolder folder(path);
  if (has_database(folder)) return folder;
  std::error_code error;
  const bool is_absent = !fs::exists(folder.database_file(), error) && !error;
  throw StoreError(fmt::format("cannot read the data folder {}: {}; name it with --data",
                               path.string(), is_absent ? "it has no parley.db" : error.message()));
}

DataFolder DataFolder::restored(const fs::path& path, const fs::path& backup) {
  const DataFolder folder(path);
  // An interrupted restore may have left the time limits.
  const auto trace = trace_of_use(folder);
  if (is_in_use(path) || (trace && *trace != folder.time_limits_file().filename())) {
    throw StoreError(fmt::format(
        "{} is a data folder already, and is kept; name a new folder with --data", path.string()));
  }
  const bool is_new = !base::is_name_taken(path);
  try {
    make_private_folder(path);
    restore(backup, folder);
  } catch (const std::runtime_error& failure) {
    std::error_code not_empty;
    if (is_new) fs::remove(path, not_empty);
    throw StoreError(fmt::format("{} is not restored: {}", backup.string(), failure.what()));
  }
  return create(path);
}

DataFolder DataFolder::temporary(const fs::path& path) {
  DataFolder folder(path);
  make_database(folder);
  return folder;
}

bool DataFolder::is_in_use(const fs::path& path) {
  return base::is_name_taken(DataFolder(path).database_file());
}

fs::path DataFolder::blobs_folder() const {
  const base::Descriptor folder(::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  TEMP_FAILURE_RETRY(flock(folder.get(), LOCK_EX));
  fs::path blobs = path_ / ("blobs-" + base::fresh_id(16));
  for (const auto& entry : fs::directory_iterator(path_)) {
    const fs::path& path = entry.path();
    if (path.filename().native().starts_with("blobs-") &&
        path.native().size() == blobs.native().size())
      return path;
  }
  make_private_folder(path_ / "blobs");  // an older folder has its files there
  fs::rename(path_ / "blobs", blobs);
  fsync(folder.get());
  return blobs;
}

Database DataFolder::open() const {
  // SQLite would take such a file for a new database, and delete its write-ahead log.
  std::error_code error;
  if (const auto size = fs::file_size(database_file(), error);
      !error && size < min_sqlite_page_bytes) {
    throw lost_database(*this, fmt::format("has an emptied parley.db, of {} bytes", size));
  }
  Database database(database_file());
  if (database.number("PRAGMA user_version") == 0)
    throw lost_database(*this, "has a parley.db without Parley's tables");
  migrate(database);
  restore_files(*this, database);
  return database;
}

ServerLock::ServerLock(const DataFolder& folder)
    : file_(std::fopen(folder.lock_file().c_str(), "we"), std::fclose) {
  // Files that are there already may be writable while the folder is not.
  if (!file_ || access(folder.path().c_str(), W_OK) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw StoreError(
        fmt::format("cannot write to the data folder {}: {}; choose another with --data",
                    folder.path().string(), cause));
  }
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0) {
    throw StoreError(fmt::format(
        "another server is using the data folder {}; stop it, or choose another with --data",
        folder.path().string()));
  }
}

}  // namespace parley::store
