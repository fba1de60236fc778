// Practice has no end, so its records have quotas: one that all guests share, and one for each
// account. The oldest make room for new ones. Ranked records are under no quota, and the
// attempt of an upsolve that was kept is never pruned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "server/store/database.hpp"

namespace parley::store {

struct Quotas {
  std::int64_t guests_bytes = 0;
  std::int64_t account_bytes = guests_bytes;
};

struct RecordOwner {
  std::string_view user;
  bool is_account = false;
  std::string_view contest;  // empty for practice
};

// `id` is that of a session or an attempt that has ended; `text_bytes` is the size of its texts.
void charge_record(Database& database, const RecordOwner& owner, std::string_view id,
                   std::size_t text_bytes);

void prune_records(Database& database, const Quotas& quotas);

}  // namespace parley::store
