#include "runner/run.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

namespace parley::runner {
namespace {

using std::chrono::steady_clock;

// Gives what is there now, and closes `pipe` at its end.
std::string read_available(Descriptor& pipe) {
  if (!pipe.is_open()) return {};
  std::array<char, 65536> block;
  const auto size = read(pipe.get(), block.data(), block.size());
  if (size == 0) pipe.close();
  return size <= 0 ? std::string() : std::string(block.data(), static_cast<std::size_t>(size));
}

}  // namespace

Run::Run(const Launcher& launcher, const Launch& launch) : Run(launch, launcher.prepare(launch)) {}

Run::Run(const Launch& launch, Spawn spawn)
    : name_(launch.command.at(0)),
      limits_(launch.limits),
      max_wall_time_(spawn.max_wall_time),
      process_(std::move(spawn)),
      watchdog_(launch.limits),
      next_sample_at_(steady_clock::now() + sample_interval) {}

void Run::send(std::string_view input) {
  unsent_ += input;
  write_input();
}

void Run::write_input() {
  const auto size = write(process_.input().get(), unsent_.data(), unsent_.size());
  if (size <= 0) return;
  unsent_.erase(0, static_cast<std::size_t>(size));
  watchdog_.note_exchange();
}

bool Run::read_debug_output() {
  const std::string bytes = read_available(process_.debug());
  debug_output_.add(bytes);
  return !bytes.empty();
}

void Run::watch() {
  const SteadyTime now = steady_clock::now();
  if (now < next_sample_at_) return;
  next_sample_at_ = now + sample_interval;
  watchdog_.observe(process_.account());  // the sample's verdict includes this
  breach_ = watchdog_.observe(process_.sample(std::int64_t{limits_.memory_mib} * 1024));
  if (!breach_ && max_wall_time_ && now - started_at_ > *max_wall_time_) {
    throw std::runtime_error(fmt::format(
        "{} has neither ended nor broken a limit in {} s; the machine may be overloaded", name_,
        std::chrono::duration<double>(*max_wall_time_).count()));
  }
}

std::optional<std::string> Run::receive() {
  if (breach_) return std::nullopt;
  std::array<pollfd, 4> waits = {{{process_.output().get(), POLLIN, 0},
                                  {process_.debug().get(), POLLIN, 0},
                                  {process_.control().get(), POLLIN, 0},
                                  {unsent_.empty() ? -1 : process_.input().get(), POLLOUT, 0}}};
  const auto& [output, debug, control, input] = waits;
  const auto timeout =
      std::chrono::ceil<std::chrono::milliseconds>(next_sample_at_ - steady_clock::now());
  poll(waits.data(), waits.size(), std::max(0, static_cast<int>(timeout.count())));
  if (debug.revents != 0) read_debug_output();
  if (input.revents != 0) write_input();

  const bool has_ended = control.revents != 0;
  // What it wrote before it ended or was stopped comes first: that may hold its first mistake.
  std::string bytes = output.revents != 0 || has_ended ? read_available(process_.output()) : "";
  if (watchdog_.is_out_of_time()) bytes.clear();
  if (has_ended && bytes.empty()) return std::nullopt;
  if (!has_ended) watch();
  return bytes;
}

Ending Run::finish() {
  const auto report = process_.finish();
  // Only if the keeper failed can a process be left that goes on writing.
  for (int reads = 0; reads < 32 && read_debug_output(); ++reads) {
  }
  if (!report) {
    throw std::runtime_error(
        fmt::format("the keeper of {} ended without a report: {}", name_, debug_output_.text()));
  }
  if (report->start_error != 0) {
    throw std::system_error(report->start_error, std::generic_category(), "cannot run " + name_);
  }
  watchdog_.observe(process_.account());
  const auto last_breach = watchdog_.observe(
      Usage{std::chrono::microseconds(report->cpu_microseconds), report->peak_memory_kib});
  const int status = report->wait_status;
  return {.breach = breach_ ? breach_ : last_breach,
          .exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          .usage = watchdog_.usage(),
          .debug_output = debug_output_.text()};
}

Ending run_to_end(const Launcher& launcher, Launch launch) {
  launch.wiring = Wiring::side;
  Run run(launcher, launch);
  while (run.receive()) {
  }
  return run.finish();
}

}  // namespace parley::runner
