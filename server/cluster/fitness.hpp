// The rules for which jobs a machine may get. They read no clock and ask no machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/cluster/report.hpp"
#include "server/cluster/roster.hpp"

namespace parley::cluster {

inline constexpr int usual_speed_margin_percent = 25;

struct Fitness {
  std::optional<Pool> pool;          // empty if it is to get no job at all
  std::vector<std::string> reasons;  // why it gets none, or no ranked one
};

// What machines are compared with.
struct Standard {
  std::string name;  // for the reasons: "the server"
  // Empty while it is not known, and then nobody gets a ranked job.
  std::optional<Machine> machine;
  // For a sandbox or a toolchain that it lacks: see commonest_of().
  Machine commonest;
  int speed_margin_percent = usual_speed_margin_percent;
};

// The sandbox and the toolchains that most of these have. Their order does not matter.
Machine commonest_of(const std::vector<const Machine*>& machines);

// A ranked job needs the standard's sandbox, the first two numbers of its version of each
// toolchain, and its speed within the margin, whichever of the two is the faster.
Fitness fitness_of(const Report& report, const Standard& standard);

}  // namespace parley::cluster
