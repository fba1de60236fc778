#include "server/store/migrations.hpp"

#include <fmt/core.h>

#include <array>

#include "server/store/sql.hpp"

namespace parley::store {

std::span<const char* const> schema_steps() {
  static constexpr auto steps = std::to_array<const char*>({
#include "server/store/schema/1_results.sql.inc"
      ,
#include "server/store/schema/2_uploads.sql.inc"
      ,
#include "server/store/schema/3_contests.sql.inc"
      ,
#include "server/store/schema/4_contests.sql.inc"
      ,
#include "server/store/schema/5_messages.sql.inc"
      ,
#include "server/store/schema/6_sharing.sql.inc"
      ,
#include "server/store/schema/7_quota.sql.inc"
      ,
#include "server/store/schema/8_tries.sql.inc"
      ,
#include "server/store/schema/9_secret_cases.sql.inc"
      ,
#include "server/store/schema/10_library.sql.inc"
      ,
#include "server/store/schema/11_uploads.sql.inc"
      ,
#include "server/store/schema/12_seasons.sql.inc"
  });
  return steps;
}

void migrate(Database& database, std::span<const char* const> steps) {
  const auto version = [&] {
    return static_cast<std::size_t>(database.number("PRAGMA user_version"));
  };
  if (version() == steps.size()) return;
  database.transaction([&] {
    // Read again under the write lock: another process may have migrated meanwhile.
    const std::size_t done = version();
    if (done > steps.size()) {
      throw StoreError(fmt::format(
          "{} has format version {}, but this Parley reads versions up to {}; use a newer Parley",
          database.file().string(), done, steps.size()));
    }
    for (const char* step : steps.subspan(done)) database.run_script(step);
    database.run_script(fmt::format("PRAGMA user_version = {}", steps.size()));
  });
}

}  // namespace parley::store
