#include "server/sandbox/run.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include "server/sandbox/stopping.hpp"

namespace parley::sandbox {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds max_housekeeping(20);

// Gives what is there now, and closes `pipe` at its end.
std::string read_available(base::Descriptor& pipe) {
  if (!pipe.is_open()) return {};
  std::array<char, 65536> block;
  const auto size = read(pipe.get(), block.data(), block.size());
  if (size == 0) pipe.close();
  return size <= 0 ? std::string() : std::string(block.data(), static_cast<std::size_t>(size));
}

}  // namespace

Run::Run(const Sandbox& sandbox, const RunSpec& spec)
    : spec_(spec),
      process_(sandbox.start(spec)),
      watchdog_(spec.limits),
      closes_input_(!spec.input_file.empty()),
      next_sample_at_(steady_clock::now() + sample_interval) {}

void Run::send(std::string_view input) {
  if (closes_input_) return;
  unsent_ += input;
  write_input();
}

void Run::close_input() {
  if (std::exchange(closes_input_, true)) return;
  note_work();
  write_input();
}

void Run::note_work() {
  activity_ = Activity::working;
  waiting_since_.reset();
}

void Run::note_input() {
  note_work();
  watchdog_.note_exchange();
}

void Run::put_off_sample(int intervals) {
  next_sample_at_ = std::max(next_sample_at_, std::min(steady_clock::now() + sample_interval,
                                                       sampled_at_ + intervals * sample_interval));
}

void Run::write_input() {
  const auto size = write(process_.input().get(), unsent_.data() + sent_bytes_, unsent_bytes());
  if (size > 0) {
    sent_bytes_ += static_cast<std::size_t>(size);
    // Only by halves, so that a long input is not moved again for each pipeful.
    if (sent_bytes_ >= unsent_bytes()) unsent_.erase(0, std::exchange(sent_bytes_, 0));
    note_input();
  }
  if (closes_input_ && unsent_.empty()) process_.input().close();
}

bool Run::read_debug_output() {
  const std::string bytes = read_available(process_.debug());
  debug_output_.add(bytes);
  return !bytes.empty();
}

void Run::read_last_debug_output() {
  // Only if the keeper failed can a process be left that goes on writing.
  for (int reads = 0; reads < 32 && read_debug_output(); ++reads) {
  }
}

void Run::watch() {
  const SteadyTime now = steady_clock::now();
  if (now < next_sample_at_) return;
  sampled_at_ = now;
  next_sample_at_ = now + sample_interval;
  watchdog_.observe(process_.cgroup_usage());  // the sample's verdict includes this
  Sample sample = process_.sample(std::int64_t{spec_.limits.memory_mib} * 1024);
  // A compiler that opens files without end makes its keeper do most of the work.
  if (spec_.builds) sample.usage.cpu_time += sample.keeper_time;
  activity_ = sample.activity;
  if (activity_ == Activity::asleep) time_asleep_ += sample_interval;
  if (activity_ == Activity::starved || activity_ == Activity::listening) {
    waiting_since_ = sample.usage.cpu_time;
  } else if (activity_ == Activity::asleep ||
             (waiting_since_ && sample.usage.cpu_time > *waiting_since_ + max_housekeeping)) {
    waiting_since_.reset();
  }
  if (is_excused_) {
    watchdog_.note_exchange();
    sample.activity = Activity::working;
  }
  breach_ = watchdog_.observe(sample);
  const auto max_wall_time = process_.max_wall_time();
  if (!breach_ && max_wall_time && now - started_at_ > *max_wall_time) {
    throw std::runtime_error(fmt::format(
        "{} has neither ended nor broken a limit in {} s; the machine may be overloaded",
        spec_.command.at(0), std::chrono::duration<double>(*max_wall_time).count()));
  }
}

void Run::wait_for(std::initializer_list<Run*> runs, int other) {
  wait_for(std::span(runs), other);
}

void Run::wait_for(std::span<Run* const> runs, int other) {
  if (stop_of_this_thread.stop_requested()) throw Stopped();
  std::vector<pollfd> waits = {{other, POLLIN, 0}};
  SteadyTime until = steady_clock::now() + sample_interval;
  for (Run* run : runs) {
    if (run == nullptr) continue;
    waits.insert(waits.end(), run->other_waits_.begin(), run->other_waits_.end());
    if (run->is_finished_) continue;
    Process& process = run->process_;
    waits.insert(waits.end(), {{process.output().get(), POLLIN, 0},
                               {process.debug().get(), POLLIN, 0},
                               {process.control().get(), POLLIN, 0},
                               {run->unsent_.empty() ? -1 : process.input().get(), POLLOUT, 0}});
    until = std::min(until, run->breach_ ? SteadyTime() : run->next_sample_at_);
  }
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(until - steady_clock::now());
  poll(waits.data(), waits.size(), static_cast<int>(std::max<std::int64_t>(0, timeout.count())));
  auto next = waits.begin() + 1;
  for (Run* run : runs) {
    if (run == nullptr) continue;
    for (pollfd& wait : run->other_waits_) wait = *next++;
    if (run->is_finished_) continue;
    for (pollfd& wait : run->waits_) wait = *next++;
  }
}

std::optional<std::string> Run::receive() {
  wait_for({this});
  return take();
}

std::optional<std::string> Run::take() {
  if (breach_) return std::nullopt;
  const auto [output, debug, control, input] = std::exchange(waits_, {});
  if (debug.revents != 0) read_debug_output();
  if (input.revents != 0) write_input();

  const bool has_ended = control.revents != 0;
  // What it wrote before it ended or was stopped comes first: that may hold its first mistake.
  std::string bytes = output.revents != 0 || has_ended ? read_available(process_.output()) : "";
  if (watchdog_.is_out_of_time()) bytes.clear();
  if (has_ended && bytes.empty()) return std::nullopt;
  if (!has_ended) watch();
  if (has_ended || !bytes.empty()) note_work();
  return bytes;
}

void Run::start_lap(const RunLimits& limits) {
  watchdog_ = Watchdog(limits, earlier_laps_cpu_time_);
  debug_output_ = {};
  started_at_ = sampled_at_ = std::chrono::steady_clock::now();
  next_sample_at_ = started_at_ + sample_interval;
}

Ending Run::end_lap(const Usage& total) {
  read_last_debug_output();
  const Usage by_cgroup = process_.cgroup_usage();
  earlier_laps_cpu_time_ = std::max(total.cpu_time, by_cgroup.cpu_time);
  watchdog_.observe(by_cgroup);
  const auto last_breach = watchdog_.observe(total);
  return {.breach = breach_ ? breach_ : last_breach,
          .usage = watchdog_.usage(),
          .debug_output = debug_output_.text()};
}

Ending Run::finish() {
  is_finished_ = true;
  const auto report = process_.finish();
  read_last_debug_output();
  if (!report) {
    throw std::runtime_error(fmt::format("the keeper of {} ended without a report: {}",
                                         spec_.command.at(0), debug_output_.text()));
  }
  const bool is_too_large =
      spec_.image_bytes >> 20U >= static_cast<std::uint64_t>(spec_.limits.memory_mib);
  if (report->start_error == ENOMEM && is_too_large) return {.breach = Breach::memory};
  if (report->start_error != 0) {
    throw std::system_error(report->start_error, std::generic_category(),
                            "cannot run " + spec_.command.at(0));
  }
  watchdog_.observe(process_.cgroup_usage());
  const auto last_breach = watchdog_.observe(
      Usage{std::chrono::microseconds(report->cpu_microseconds), report->peak_memory_kib});
  if (report->filled_scratch_folder) breach_ = Breach::files;
  const int status = report->wait_status;
  return {.breach = breach_ ? breach_ : last_breach,
          .exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          .usage = watchdog_.usage(),
          .debug_output = debug_output_.text()};
}

Ending run_to_end(const Sandbox& sandbox, RunSpec spec) {
  spec.wiring = Wiring::side;
  Run run(sandbox, spec);
  while (run.receive()) {
  }
  return run.finish();
}

}  // namespace parley::sandbox
