// A contest's times in words. They are the server's, shown in this computer's time zone.
#pragma once

#include <string>

#include "protocol/json.hpp"

namespace parley::cli {

// Of a time as the server writes it.
std::string local_time(const std::string& iso_time);

// Two lines: the title, and where the viewer's own clock stands.
std::string describe_clock(const protocol::Json& contest);

}  // namespace parley::cli
