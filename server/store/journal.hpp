// The Journal tells of each stored session: one line in the log and one in results.jsonl. That
// file is a convenience for `tail -f` and scripts; the database is the record.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "server/game/record.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/guest_quota.hpp"

namespace spdlog {
class logger;
}

namespace parley::store {

class Journal {
 public:
  Journal(const DataFolder& folder, std::int64_t guest_quota_bytes);

  // Safe from any thread.
  // The log may be on a screen that contestants can see, so it shows `for_log` in place of the
  // result.
  void add(const game::SessionRecord& record, const protocol::CaseResult& for_log);

 private:
  std::mutex mutex_;
  GuestLogQuota guest_quota_;
  std::shared_ptr<spdlog::logger> file_;
};

}  // namespace parley::store
