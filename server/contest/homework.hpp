// Homework is a contest with `open_for`. The shared clock is the time for which it is open, and
// each contestant begins her own within that. Contest works out the clocks; this is what changes
// them.
#pragma once

#include "server/contest/acts.hpp"

namespace parley::contest {

// Starts the viewer's clock, and stores that. A second call changes nothing while the clock runs.
Expected<> begin_homework(Database& database, Contest& contest, const accounts::Viewer& viewer,
                          Time now);

// The schema's `homework`, for the viewer.
Json homework_json(const Contest& contest, const accounts::Viewer& viewer, Time now);

// What `extend` does when it names nobody. Clocks keep their length, unless the closing cuts them.
std::string move_closing(const Act& act, std::chrono::minutes change);

// Refuses a new definition that would take or give a clock in silence.
Expected<> check_homework_change(Database& database, const Contest& before, const Contest& after,
                                 Time now);

}  // namespace parley::contest
