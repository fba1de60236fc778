// What a worker tells the server of itself, about once a second.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "protocol/expected.hpp"

namespace parley::cluster {

// What a trial finds.
struct Machine {
  std::string version;                            // Parley's
  std::string sandbox;                            // the mechanism
  std::string problem;                            // why it can judge nothing now; empty if it can
  std::map<std::string, std::string> toolchains;  // the version of each language that works, by id
  std::map<std::string, std::string> broken;      // what is wrong with each that does not
  double speed = 0;                               // see measure_speed()
};

struct Load {
  int judges = 0;
  int busy = 0;
  std::int64_t finished = 0;  // jobs, since its start
  double job_seconds = 0;     // the mean of the latest; 0 before the first
};

struct Report {
  std::string name;  // its operator's choice
  Machine machine;
  Load load;
};

// Fit to be shown and stored: short, printable, and never that of the server's own judges.
std::string worker_name(std::string_view given);

// JSON, so that a server can tell that a worker is another Parley.
std::string to_bytes(const Report& report);
// Its texts are cut short and printable. Fails with `bad_message`.
protocol::Expected<Report> report_from(std::string_view bytes);

}  // namespace parley::cluster
