#include "server/store/data_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

#include "server/store/migrations.hpp"

namespace parley::store {

namespace fs = std::filesystem;

DataFolder DataFolder::create(const fs::path& path) {
  std::error_code error;
  if (fs::create_directories(path, error)) fs::permissions(path, fs::perms::owner_all, error);
  if (error) {
    throw StoreError(fmt::format("cannot create the data folder {}: {}; choose another with --data",
                                 path.string(), error.message()));
  }
  return DataFolder(path);
}

DataFolder DataFolder::existing(const fs::path& path) {
  DataFolder folder(path);
  std::error_code error;
  if (!fs::exists(folder.database_file(), error)) {
    throw StoreError(fmt::format("cannot read the data folder {}: {}; name it with --data",
                                 path.string(), error ? error.message() : "it has no parley.db"));
  }
  return folder;
}

Database DataFolder::open() const {
  Database database(database_file());
  migrate(database);
  return database;
}

ServerLock::ServerLock(const DataFolder& folder)
    : file_(std::fopen((folder.path() / "server.lock").c_str(), "we"), std::fclose) {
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
