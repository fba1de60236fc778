#include "server/base/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace parley::base {

std::size_t typing_cost(std::string_view typed, std::string_view meant) {
  constexpr std::size_t max_compared_bytes = 64;
  if (meant.starts_with(typed)) return meant == typed ? 0 : 1;
  typed = typed.substr(0, max_compared_bytes);
  // The edits that turn a start of `typed` into each start of `meant`, for its last three starts.
  std::vector<std::size_t> row(meant.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> second_last = row;
  for (std::size_t t = 0; t < typed.size(); ++t) {
    second_last.swap(last);
    last.swap(row);
    row[0] = t + 1;
    for (std::size_t m = 0; m < meant.size(); ++m) {
      row[m + 1] =
          std::min({last[m] + (typed[t] == meant[m] ? 0 : 1), last[m + 1] + 1, row[m] + 1});
      if (t > 0 && m > 0 && typed[t] == meant[m - 1] && typed[t - 1] == meant[m])
        row[m + 1] = std::min(row[m + 1], second_last[m - 1] + 1);
    }
  }
  return 2 * row.back();
}

}  // namespace parley::base
