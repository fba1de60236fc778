// A Run is one start of a program under its limits, driven by one thread. It never blocks on the
// program: input that the program does not read waits here, and its debug output is always taken.
#pragma once

#include <poll.h>

#include <array>
#include <chrono>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/sandbox/debug_output.hpp"
#include "server/sandbox/sandbox.hpp"
#include "server/sandbox/watchdog.hpp"

namespace parley::sandbox {

struct Ending {
  std::optional<Breach> breach;
  int exit_status = 0;
  int signal = 0;  // that killed it, which is SIGKILL if it was stopped by the judge
  Usage usage;
  std::string debug_output;

  bool is_clean() const { return !breach && exit_status == 0 && signal == 0; }
};

// Throws if the program cannot be started, if its keeper fails, or if it outlasts its sandbox's
// max_wall_time. None of these is a verdict on the program.
class Run {
 public:
  Run(const Sandbox& sandbox, const RunSpec& spec);

  void send(std::string_view input);
  // The program meets the end of its input, after what has been sent.
  void close_input();
  // While it is excused, no waiting or sleep counts against it.
  void excuse_waiting(bool is_excused) { is_excused_ = is_excused; }
  // The program has made a move, so it was not idle.
  void note_move() { watchdog_.note_exchange(); }
  // It has been given input, or its end, in some other way than by this object.
  void note_input();
  // Spares the machine the next sample, unless the last one is `intervals` sample_intervals old.
  // That is only for a run whose waiting is excused.
  void put_off_sample(int intervals);

  // Waits for output, for at most a sample_interval, and gives what there is. Empty once the
  // program has ended and all of its output has been given, or has broken a limit.
  std::optional<std::string> receive();

  // The two halves of receive(), for a thread that drives several runs. A null run is passed over,
  // and `other` is one more descriptor that ends the wait by being readable.
  static void wait_for(std::initializer_list<Run*> runs, int other = -1);
  static void wait_for(std::span<Run* const> runs, int other = -1);
  std::optional<std::string> take();
  // Each wait for this run also waits for these and fills them in, even once it is finished.
  std::vector<pollfd>& other_waits() { return other_waits_; }

  std::size_t unsent_bytes() const { return unsent_.size() - sent_bytes_; }
  bool output_is_closed() { return !process_.output().is_open(); }
  // In all, by the samples, and whether or not it was excused. Waiting for input is not sleep.
  std::chrono::milliseconds time_asleep() const { return time_asleep_; }
  // As last sampled, or `working` if it has been given input or has written since.
  Activity activity() const { return activity_; }
  // For input. The housekeeping of a virtual machine does not end that.
  bool is_waiting() const { return waiting_since_.has_value(); }
  // So far, by the samples.
  const Usage& usage() const { return watchdog_.usage(); }

  Usage first_process_usage() { return process_.first_process_usage(); }

  // A program may do several jobs in turn. Each lap has `limits` to itself, and its usage and debug
  // output are all since the end of the lap before. So are those that finish() gives, but for the
  // peak of memory, which is the whole run's.
  void start_lap(const RunLimits& limits);
  // `total` has the CPU time of all laps, and the peak memory of this one.
  Ending end_lap(const Usage& total);

  // Kills the program if it is still running.
  Ending finish();

 private:
  using SteadyTime = std::chrono::steady_clock::time_point;

  void note_work();
  void write_input();
  bool read_debug_output();
  void read_last_debug_output();
  void watch();

  RunSpec spec_;
  SteadyTime started_at_ = std::chrono::steady_clock::now();
  Process process_;
  Watchdog watchdog_;
  std::chrono::microseconds earlier_laps_cpu_time_{};
  std::string unsent_;
  std::size_t sent_bytes_ = 0;  // of `unsent_`
  bool closes_input_ = false;
  bool is_excused_ = false;
  Activity activity_ = Activity::working;
  std::optional<std::chrono::microseconds> waiting_since_;  // in its own CPU time
  bool is_finished_ = false;
  std::chrono::milliseconds time_asleep_{};
  std::vector<pollfd> other_waits_;
  std::array<pollfd, 4> waits_{};
  DebugOutput debug_output_;
  SteadyTime sampled_at_ = started_at_;
  SteadyTime next_sample_at_;
  std::optional<Breach> breach_;
};

// Runs a command that needs no input, such as a compiler. All that it prints is its debug output.
Ending run_to_end(const Sandbox& sandbox, RunSpec spec);

}  // namespace parley::sandbox
