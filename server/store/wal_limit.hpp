// SQLite starts its write-ahead log afresh only at a moment when nobody reads from it. Requests
// that overlap all the time would let it grow until the disk is full.
#pragma once

#include <cstdint>

#include "server/store/database.hpp"

namespace parley::store {

class WalLimit {
 public:
  // Between transactions: if the log is too long, waits for its readers and empties it.
  void enforce(Database& writer);

 private:
  static constexpr std::uintmax_t max_wal_bytes = std::uintmax_t{64} << 20U;

  // What a reader outside the server, such as a backup, kept the last try from removing.
  std::uintmax_t left_bytes_ = 0;
};

}  // namespace parley::store
