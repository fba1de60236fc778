#include "server/store/guest_quota.hpp"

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

}  // namespace parley::store
