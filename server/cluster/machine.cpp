#include "server/cluster/machine.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <ctime>
#include <vector>

#include "server/base/files.hpp"
#include "server/base/rest.hpp"
#include "server/languages/file_keys.hpp"

namespace parley::cluster {
namespace {

double cpu_seconds_of_thread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// Each step needs the one before, and the table stays in the nearest cache. So a neighbour on the
// same core, or one that fills the shared cache, takes little from it.
std::uint64_t work_through(int steps, std::uint64_t state) {
  std::array<std::uint64_t, 512> table{};
  for (int i = 0; i < steps; ++i) {
    std::uint64_t& entry = table[state % table.size()];
    state = (state ^ entry) * 0x9E3779B97F4A7C15U + 1;
    state ^= state >> 29U;
    entry = state;
  }
  return state;
}

}  // namespace

std::string parley_version() { return PARLEY_VERSION; }

std::string toolchain_version(const languages::Language& language) {
  static const languages::Pattern number(R"(\d+(?:\.\d+)+|\b\d+\s*$)");
  // It is the operator's own program, and reads nothing of a user's.
  const sandbox::NoSandbox no_sandbox;
  // As most compilers are asked, and then Kotlin's, Pascal's and Go's.
  for (const char* question : {"--version", "-version", "-iV", "version"}) {
    try {
      const sandbox::Ending ending =
          run_to_end(no_sandbox, {.command = {languages::tool(language.compiler), question},
                                  .limits = {std::chrono::seconds(30), 2048}});
      const std::string found = number.words_for(ending.debug_output);
      if (ending.is_clean() && !found.empty()) return found.substr(0, found.find_first_of(" \n"));
    } catch (const std::exception&) {
      break;
    }
  }
  return "unknown";
}

std::string processor_name() {
  static const languages::Pattern model(R"((?:model name|CPU part)\s*: (.*))", R"(\1)");
  return model.words_for(base::read_file("/proc/cpuinfo", 4096).value_or(""));
}

double measure_speed() {
  constexpr int steps = 300'000;
  constexpr std::size_t rounds = 40;
  std::vector<double> seconds;
  volatile std::uint64_t state = 1;  // so that the work is done, and between the two readings
  double total = 0;
  for (std::size_t i = 0; i < rounds; ++i) {
    const double start = cpu_seconds_of_thread();
    state = work_through(steps, state);
    total += seconds.emplace_back(cpu_seconds_of_thread() - start);
  }
  // Most noise slows a round, but a virtual machine's accounting may shorten a few. A clock that
  // ticks more seldom than the rounds leaves only their mean.
  std::ranges::sort(seconds);
  const double quartile = seconds[rounds / 4];
  return steps / (quartile > 0 ? quartile : std::max(total, 1e-3) / rounds) / 1e6;
}

Speedometer::Speedometer() : speed_(measure_speed()) {
  measuring_ = std::jthread([this](const std::stop_token& stop) {
    std::array<double, 5> latest{speed_};
    std::chrono::seconds pause(1);
    for (std::size_t i = 1; base::rest(stop, pause); ++i) {
      latest.at(i % latest.size()) = measure_speed();
      speed_ = std::ranges::max(latest);
      pause = std::min(pause * 3, std::chrono::seconds(60));
    }
  });
}

}  // namespace parley::cluster
