#include "server/store/history.hpp"

#include "server/store/sql.hpp"

namespace parley::store {

std::vector<HistoryEntry> history_of(Database& database, const HistoryFilter& filter) {
  const Sql sql =
      "SELECT time, id, is_attempt FROM ("
      "SELECT created_at AS time, id, task, 1 AS is_attempt FROM attempts "
      "WHERE user = ?1 AND by_account "
      "UNION ALL SELECT started_at, id, task, 0 FROM sessions "
      "WHERE user = ?1 AND attempt = '' AND by_account "
      "UNION ALL SELECT started_at, id, task, 0 FROM shares CROSS JOIN sessions ON id = record "
      "WHERE reader = ?1 AND user != ?1) "
      "WHERE (?2 IS NULL OR task = ?2) AND (time, id) < (?3, ?4) "
      "ORDER BY time DESC, id DESC LIMIT ?5";
  const HistoryEntry before = filter.before.value_or(HistoryEntry{base::Time::max()});
  return database.query(sql, filter.username, filter.task, before.time, before.id, filter.count)
      .all([](Rows& row) { return HistoryEntry{row.time(), row.text(), row.flag()}; });
}

}  // namespace parley::store
