// Putting a contest away. Archiving only takes it off the lists: who may see what stays as it was.
// Deleting may open the tasks that it kept closed, and does so only when told to.
#pragma once

#include <string>

#include "server/contest/acts.hpp"
#include "server/contest/views.hpp"

namespace parley::contest {

// Refused while any of its clocks runs, or will start by itself.
Sentence archive_contest(const Act& act);
Sentence unarchive_contest(const Act& act);
// For every change, so that no archived contest ever runs. Gives what to add to its sentence.
std::string unarchive_if_due(Contest& contest, Time now);

// `request` is the schema's `contest_deletion`. Refused if the contest has attempts. Runs in a
// transaction.
Sentence delete_contest(const View& view, const Json& request);

}  // namespace parley::contest
