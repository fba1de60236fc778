// For the coach: who solved each task and subtask in its contest. One who tried a task and did not
// solve it is stuck at the first subtask for which none of her attempts has full points.
#pragma once

#include <string_view>

#include "server/season/season.hpp"

namespace parley::season {

// The schema's `season_tasks`, for organisers only. It names the students only if one contest is
// chosen, and otherwise counts them.
Expected<Json> tasks_json(const Audience& audience, const task::Catalog& catalog,
                          std::string_view name, const Choice& choice);

}  // namespace parley::season
