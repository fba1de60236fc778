// Measures the machine that this process runs on.
#pragma once

#include <atomic>
#include <string>
#include <thread>

#include "server/languages/language.hpp"

namespace parley::cluster {

std::string parley_version();

// Of its compiler, as "12.2.0", or "unknown".
std::string toolchain_version(const languages::Language& language);

// The processor's model, if the system tells it.
std::string processor_name();

// Millions of steps of a fixed workload in a second of CPU time. It takes about 30 ms of that, and
// other work on the machine hardly moves it.
double measure_speed();

// Measures at once, again after a second, and then ever more seldom, down to once a minute.
class Speedometer {
 public:
  Speedometer();

  // The best of the last five, since noise only ever slows a measurement.
  double speed() const { return speed_; }

 private:
  std::atomic<double> speed_;
  std::jthread measuring_;
};

}  // namespace parley::cluster
