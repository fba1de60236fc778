// The parts of standings as JSON. What may be counted in them was decided when they were made.
#pragma once

#include "server/contest/standings.hpp"

namespace parley::contest {

// The schema's `cell`.
Json cell_json(const Cell& cell, const Definition& definition, bool names_attempt);
// The schema's `totals`.
Json totals_json(const StandingsRow& row, const Definition& definition);
// The schema's `standings_row`.
Json standings_row_json(const StandingsRow& row, const Definition& definition, bool names_attempts);

}  // namespace parley::contest
