// A season's students by calendar weeks. A student's week is the sum of her contests that start in
// it, so groups that sit different contests share a column. Only points from contests rank.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/season/season.hpp"

namespace parley::season {

// The schema's `season_standings`. `best` is how many of each student's weeks count, as it was
// typed.
Expected<Json> table_json(const Audience& audience, std::string_view name,
                          const std::optional<std::string>& group,
                          const std::optional<std::string>& best);

// A heading and a row for each student of that, with each week's contest and upsolved points. They
// are empty in a week with no contest of hers.
std::string table_csv(const Json& table);

}  // namespace parley::season
