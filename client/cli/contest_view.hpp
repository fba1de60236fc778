// A contest as a person reads it. All text is whole lines, safe for a terminal, and every time is
// from the server's clock, in this computer's time zone.
#pragma once

#include <string>

#include "protocol/json.hpp"

namespace parley::cli {

// Of a time as the server writes it.
std::string local_time(const std::string& iso_time);

// Whether it is open homework, and her clock is still to be started.
bool may_begin(const protocol::Json& contest);

std::string describe_standings(const protocol::Json& standings);

// `status` also has the lists `attempts` and `messages`.
std::string describe_status(const protocol::Json& status);

// It starts with a blank line.
std::string describe_message(const protocol::Json& message);

// Of a line in a list of attempts: "42.50 / 100", or "-".
std::string points_with_maximum(const protocol::Json& attempt);

}  // namespace parley::cli
