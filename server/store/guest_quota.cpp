#include "server/store/guest_quota.hpp"

#include <spdlog/spdlog.h>

namespace parley::store {

void charge_guest_record(Database& database, std::string_view id, std::size_t text_bytes) {
  constexpr std::size_t short_columns_and_indexes_bytes = 512;
  database.run("INSERT INTO guest_records (id, size_bytes) VALUES (?, ?)", id,
               static_cast<std::int64_t>(text_bytes + short_columns_and_indexes_bytes));
}

void prune_guest_records(Database& database, std::int64_t quota_bytes) {
  const auto delete_oldest = [&] {
    return database.run(
               "DELETE FROM guest_records WHERE number = (SELECT min(number) FROM guest_records)") >
           0;
  };
  while (database.number("SELECT size_bytes FROM guest_usage") > quota_bytes && delete_oldest()) {
  }
}

GuestLogQuota::GuestLogQuota(std::int64_t quota_bytes)
    : daily_bytes_(static_cast<std::size_t>(quota_bytes) / 16) {}

bool GuestLogQuota::admits(std::size_t text_bytes) {
  constexpr std::size_t time_and_level_bytes = 30;
  const std::scoped_lock lock(mutex_);
  if (const auto now = std::chrono::steady_clock::now();
      now - day_began_at_ >= std::chrono::days(1)) {
    day_began_at_ = now;
    used_bytes_ = 0;
  }
  if (used_bytes_ > daily_bytes_) return false;
  used_bytes_ += text_bytes + time_and_level_bytes;
  if (used_bytes_ <= daily_bytes_) return true;
  spdlog::warn(
      "guests have filled their share of the log; for up to a day, their sessions are "
      "only in the database and in results.jsonl");
  return false;
}

}  // namespace parley::store
