// A report as a person reads it: the groups, the score, and the first case that lost points.
#pragma once

#include <string>

#include "protocol/manifest.hpp"
#include "protocol/report.hpp"

namespace parley::cli {

// Whole lines that are safe for a terminal.
std::string describe(const protocol::Report& report, const protocol::Manifest& task);

}  // namespace parley::cli
