#include "server/store/wal_limit.hpp"

#include <spdlog/spdlog.h>

#include <filesystem>
#include <system_error>

namespace parley::store {
namespace {

std::uintmax_t wal_bytes(const Database& database) {
  std::error_code error;
  const auto size = std::filesystem::file_size(database.file().string() + "-wal", error);
  return error ? 0 : size;
}

}  // namespace

void WalLimit::enforce(Database& writer) {
  if (wal_bytes(writer) <= left_bytes_ + max_wal_bytes) return;
  try {
    writer.run_script("PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const StoreError& failure) {
    spdlog::error("cannot empty the write-ahead log: {}", failure.what());
  }
  left_bytes_ = wal_bytes(writer);
}

}  // namespace parley::store
