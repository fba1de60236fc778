// Anyone can be a guest, so guests' records share a quota, and the oldest make room for new ones.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string_view>

#include "server/store/database.hpp"

namespace parley::store {

// `id` is that of a session or an attempt that has ended; `text_bytes` is the size of its texts.
void charge_guest_record(Database& database, std::string_view id, std::size_t text_bytes);

void prune_guest_records(Database& database, std::int64_t quota_bytes);

// The log cannot be pruned, so guests may add a sixteenth of their quota to it in a day.
class GuestLogQuota {
 public:
  explicit GuestLogQuota(std::int64_t quota_bytes);

  // Whether a line may be logged. It logs the day's first refusal. Safe from any thread.
  bool admits(std::size_t text_bytes);

 private:
  std::size_t daily_bytes_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point day_began_at_ = std::chrono::steady_clock::now();
  std::size_t used_bytes_ = 0;
};

}  // namespace parley::store
