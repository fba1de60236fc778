// A contest as an event feed of CLICS, for the ICPC resolver and such tools. It has the attempts
// that an organiser's standings count, each at its time on its author's own clock, and gives the
// same scores. A pending attempt has no judgement, and only final results are `finalized`.
#pragma once

#include <string>
#include <string_view>

#include "server/contest/views.hpp"

namespace parley::contest {

inline constexpr std::string_view event_feed_name = "event-feed.ndjson";

// One line of JSON for each event. The viewer must be an organiser.
std::string event_feed(const View& view);

// Whether it would be finalized, which the resolver demands.
bool is_feed_final(const View& view);

}  // namespace parley::contest
