#include "server/cluster/roster.hpp"

#include <algorithm>

namespace parley::cluster {

bool can_take(const Pool& pool, const submissions::Needs& needs) {
  return (pool.takes_ranked || !needs.is_ranked) &&
         std::ranges::includes(pool.languages, needs.languages);
}

bool can_take(const std::vector<Pool>& pools, const submissions::Needs& needs) {
  return std::ranges::any_of(pools, [&](const Pool& pool) { return can_take(pool, needs); });
}

}  // namespace parley::cluster
