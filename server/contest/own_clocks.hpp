// Who has time of their own in a contest, for its organisers.
#pragma once

#include "server/contest/views.hpp"

namespace parley::contest {

// The list in the schema's `contest_clocks`. Homework also lists those who have not begun.
Json own_clocks_json(const View& view);

}  // namespace parley::contest
