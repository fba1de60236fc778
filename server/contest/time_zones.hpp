// Wall-clock times, by the system's database of time zones.
#pragma once

#include <string>
#include <string_view>

#include "protocol/expected.hpp"
#include "server/base/clock.hpp"

namespace parley::contest {

// The zone's name as the database spells it, which the functions below need.
protocol::Expected<std::string> find_time_zone(std::string_view name);

// When the zone's clocks show what those of UTC show at `wall`. A time that they skip, or show
// twice, is refused.
protocol::Expected<base::Time> time_in_zone(base::Time wall, const std::string& zone);

// That of the system, or UTC if it has none.
std::string machine_time_zone();

// The reverse of time_in_zone().
base::Time wall_time(base::Time time, const std::string& zone);

// "2027-03-26 15:00", with seconds if it has any.
std::string wall_text(base::Time wall);

// As a contest file with this zone, or with none, gives its start: with an offset where it must.
std::string start_text(base::Time time, const std::string& zone);

// "Fri 2027-03-26 15:00:00 CET"
std::string wall_clock_text(base::Time time, const std::string& zone);

}  // namespace parley::contest
