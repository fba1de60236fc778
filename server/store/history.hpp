// All that one account has uploaded and played, in the order of time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/store/database.hpp"

namespace parley::store {

// An attempt, or a session that is part of none.
struct HistoryEntry {
  base::Time time;
  std::string id;
  bool is_attempt = false;
};

struct HistoryFilter {
  std::string username;
  std::optional<std::string> task;
  std::optional<HistoryEntry> before;  // which need not exist any more
  int count = 0;
};

// Newest first. It has the games that she joined as a partner too.
std::vector<HistoryEntry> history_of(Database& database, const HistoryFilter& filter);

}  // namespace parley::store
