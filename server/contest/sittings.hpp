// Virtual sittings: an account sits a finished contest on a clock of her own. While that runs, the
// contest is for her the one that as_sat() gives, so all its rules hold. Her attempts are marked as
// virtual, and the real contest knows nothing of them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/contest/disclosure.hpp"
#include "server/store/upsolves.hpp"

namespace parley::contest {

// For a transaction. She gets one sitting of a contest, not counting any in which she sent nothing.
Expected<> begin_sitting(const Audience& audience, const task::Catalog& catalog,
                         const Contest& contest);

// For a transaction. Ends her running sitting of this contest now.
Expected<> finish_sitting(const Audience& audience, const Contest& contest);

// With her as its only contestant, and her clock as its only one. It must not be saved.
Contest as_sat(const Contest& contest, const store::Sitting& sitting);

// as_sat() while the viewer's sitting of it runs, unless the real contest has opened again.
Contest contest_for(const Audience& audience, Contest contest);

// The contest of a ranked attempt, with the clock that it is made on.
Expected<Contest> contest_of(Database& database, const store::Attempt& attempt);

// The sitting that contest_for() gives the viewer, if it has this task.
std::optional<store::Sitting> sitting_with(const Audience& audience, std::string_view task);

// Those with attempts, oldest first.
std::vector<store::Sitting> ended_sittings(const Audience& audience, const Contest& contest);

// For a contest that as_sat() gave: her row among those of the real contestants, each as it stood
// when its own clock had run for as long as hers has.
std::vector<StandingsRow> sitting_standings(const Audience& audience, const Contest& sat);

// The rows of the ended sittings, best first. Each has the rank that it would have had among
// `real_rows`.
std::vector<StandingsRow> virtual_rows(const Audience& audience, const Contest& contest,
                                       const std::vector<StandingsRow>& real_rows);

}  // namespace parley::contest
