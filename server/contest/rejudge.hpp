// Judging a contest's uploads again, on each task's newest version and present options: at once, or
// as a preview that counts for nothing until an organiser applies it.
#pragma once

#include <string>
#include <vector>

#include "server/contest/acts.hpp"
#include "server/contest/views.hpp"

namespace parley::contest {

// A contest has one preview, so a new one replaces it.
Sentence rejudge(const Act& act);
// Fails unless every upload is judged, and by what holds now.
Sentence apply_rejudge(const Act& act);
Sentence discard_rejudge(const Act& act);

// What a previewed result keeps of the options and time factors, to tell whether they have changed.
std::string present_options(const Contest& contest, const std::string& task);

// The schema's `rejudge_preview`. It is for organisers.
Expected<Json> preview_json(const View& view);

// On results of a task's older version, and on a preview that is still open.
std::vector<std::string> rejudge_warnings(Database& database, const Contest& contest);

}  // namespace parley::contest
