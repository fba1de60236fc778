#include "server/store/backup.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace parley::store {

namespace fs = std::filesystem;

fs::path back_up(const DataFolder& folder, fs::path target, game::Time now) {
  Database database = folder.open();
  if (fs::is_directory(target) || !target.has_filename()) {
    fs::create_directories(target);
    target /= fmt::format("parley-{:%Y%m%dT%H%M%S}Z.db",
                          fmt::gmtime(std::chrono::system_clock::to_time_t(now)));
  }
  // SQLite fills a file that is empty, and syncs it.
  const int file = open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) {
    const std::string cause = std::generic_category().message(errno);
    throw StoreError(fmt::format("cannot create the backup {}: {}; name a new file, or a folder",
                                 target.string(), cause));
  }
  close(file);
  try {
    database.run("VACUUM INTO ?", fs::absolute(target).string());
  } catch (const StoreError& failure) {
    fs::remove(target);
    throw StoreError(fmt::format("no backup was made in {}: {}", target.string(), failure.what()));
  }
  return target;
}

}  // namespace parley::store
