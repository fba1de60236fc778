// Anyone can be a guest, so guests' records share a quota, and the oldest make room for new ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "server/store/database.hpp"

namespace parley::store {

// `id` is that of a session or an attempt that has ended; `text_bytes` is the size of its texts.
void charge_guest_record(Database& database, std::string_view id, std::size_t text_bytes);

void prune_guest_records(Database& database, std::int64_t quota_bytes);

}  // namespace parley::store
