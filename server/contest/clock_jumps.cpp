#include "server/contest/clock_jumps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "server/contest/durations.hpp"
#include "server/store/acts.hpp"

namespace parley::contest {
namespace {

Duration read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::floor<Duration>(std::chrono::seconds(time.tv_sec) +
                                      std::chrono::nanoseconds(time.tv_nsec));
}

std::string read_boot_id() {
  std::string id;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
  return id;
}

ClockReading read_machine() {
  static const std::string boot = read_boot_id();
  return {base::system_time(), boot, read_clock(CLOCK_MONOTONIC), read_clock(CLOCK_BOOTTIME)};
}

using namespace std::chrono_literals;
using std::chrono::abs;
using store::ClockRecord;

// Less than this is how the clocks were read, and is ignored.
constexpr Duration jitter = 1s;
// Less than this is an everyday correction, and is not reported.
constexpr Duration least_jump = 10s;
// What a running contest can gain if the machine restarts with its clock set back.
constexpr Duration max_record_age = 30s;

// Whether anyone's clock runs at some moment between the two, in either order.
bool runs_between(const Contest& contest, Time one, Time other) {
  return std::ranges::any_of(contest.windows(), [&](const Window& window) {
    return window.start <= std::max(one, other) && window.end > std::min(one, other);
  });
}

// A computer is off for many of the hours that homework is open. That costs something only while a
// student's clock runs, or if the closing comes meanwhile.
bool is_interrupted(const Contest& contest, Time from, Time to) {
  if (!contest.is_homework()) return runs_between(contest, from, to);
  const auto ends_within = [&](const Window& each) { return from < each.end && each.end <= to; };
  const auto runs_on = [&](const auto& entry) {
    return contest.phase(accounts::Account{entry.first}, to) == Phase::running;
  };
  return std::ranges::any_of(contest.windows(), ends_within) ||
         std::ranges::any_of(contest.clocks, runs_on);
}

// Whether the contest has come to something that a restart must not undo.
bool has_moved_on(const Contest& contest, Time stored, Time now) {
  const auto is_passed = [&](Time time) { return stored < time && time <= now; };
  const auto freeze = contest.freeze_time();
  return (freeze && is_passed(*freeze)) ||
         std::ranges::any_of(contest.windows(),
                             [&](const Window& window) {
                               return is_passed(window.start) || is_passed(window.end);
                             }) ||
         (runs_between(contest, now, now) && now - stored >= max_record_age) ||
         (contest.phase({}, now) == Phase::over) != contest.has_roll;
}

struct Passage {
  Time steady;  // as far as the steady clock has come
  Time real;    // with the time that the machine slept or was off
  const char* pause = "";
};

Passage passage_since(const ClockRecord& last, const ClockReading& reading, Time reached) {
  if (reading.boot == clock_file_boot) {
    const Time time = std::max({last.time, reading.system, reached});
    return {time, time};
  }
  if (reading.boot != last.boot || reading.awake < last.awake) {
    return {last.time, std::max(last.time, reading.system),
            "the computer was restarted, and by its clock the server was away"};
  }
  const Time steady = last.time + (reading.awake - last.awake);
  const Time real = last.time + (reading.uptime - last.uptime);
  return {steady, real - steady < jitter ? steady : real, "the computer slept"};
}

// How far the system clock was set since the record was made.
Duration step_since(const ClockRecord& last, const ClockReading& reading, Duration ahead) {
  const Duration step = ahead - last.system_ahead;
  if (reading.boot == clock_file_boot) return std::min(step, Duration());
  // Across a restart, a step forward is counted as time away.
  return reading.boot == last.boot || ahead < Duration() ? step : Duration();
}

}  // namespace

ReadClocks clocks_from(const std::string& clock_file) {
  if (clock_file.empty()) return read_machine;
  return [clock = base::clock_from(clock_file)] { return ClockReading{clock(), clock_file_boot}; };
}

ClockCheck check_clock(Database& database, const ReadClocks& read_clocks, Time reached) {
  const auto last = store::find_clock_record(database);
  // After the record, which another process may have just made.
  const ClockReading reading = read_clocks();
  ClockCheck check{.record = {reading.system, std::string(reading.boot), reading.awake,
                              reading.uptime, Duration(), last ? last->jump : ""},
                   .steady_time = reading.system,
                   .is_news = true};
  if (!last || (last->boot == clock_file_boot) != (reading.boot == clock_file_boot)) return check;

  const Passage passage = passage_since(*last, reading, reached);
  const Duration pause = passage.real - passage.steady;
  const Duration ahead = reading.system - passage.real;
  const Duration step = step_since(*last, reading, ahead);
  const bool has_paused = pause >= least_jump;
  const bool has_stepped = abs(step) >= least_jump;
  std::vector<std::string> events;
  if (has_paused) events.push_back(fmt::format("{} for {}", passage.pause, format_span(pause)));
  if (has_stepped) {
    events.push_back(fmt::format("the system clock jumped {} by {}",
                                 step > Duration() ? "forward" : "back", format_span(abs(step))));
  }
  check.jump = fmt::format("{}", fmt::join(events, ", and "));
  check.steady_time = passage.steady;

  const std::vector<Contest> contests = all_contests(database);
  bool may_follow = true;
  for (const Contest& contest : contests) {
    const bool is_at_stake = runs_between(contest, passage.real, reading.system);
    may_follow = may_follow && !is_at_stake;
    if ((has_stepped && is_at_stake) ||
        (has_paused && is_interrupted(contest, passage.steady, passage.real)))
      check.touched_contests.push_back(contest.definition.id);
  }

  ClockRecord& record = check.record;
  record.time = may_follow && abs(ahead) >= jitter ? reading.system : passage.real;
  if (!may_follow && abs(ahead) >= least_jump) {
    const bool has_changed = abs(ahead - last->system_ahead) >= least_jump;
    record.system_ahead = has_changed ? ahead : last->system_ahead;
  }
  if (!check.touched_contests.empty()) {
    record.jump = check.jump;
  } else if (may_follow && std::ranges::none_of(contests, &Contest::is_held)) {
    record.jump.clear();
  }
  check.is_news =
      record.time != passage.steady || record.boot != last->boot || record.awake < last->awake ||
      record.system_ahead != last->system_ahead || record.jump != last->jump ||
      !check.jump.empty() ||
      std::ranges::any_of(
          contests,
          [&](const Contest& contest) { return has_moved_on(contest, last->time, record.time); });
  return check;
}

ClockCheck keep_time(Database& database, const ReadClocks& read_clocks, Time reached) {
  ClockCheck check = check_clock(database, read_clocks, reached);
  store::save_clock_record(database, check.record);
  for (const std::string& id : check.touched_contests) {
    Contest contest = find_contest(database, id).value();
    contest.is_held = contest.is_sealed(check.steady_time);
    save_state(database, contest);
    store::log_act(database, id,
                   {store::server_actor, "noticed that " + check.jump, check.record.time});
  }
  update_finished(database, check.record.time);
  return check;
}

Time present_time(Database& database) {
  const auto last = store::find_clock_record(database);
  if (last && last->boot == clock_file_boot) return last->time;
  return check_clock(database, clocks_from("")).record.time;
}

Expected<Duration> confirm_clock(Database& database, bool rewinds) {
  ClockRecord record = store::find_clock_record(database).value_or(ClockRecord{});
  const Duration move = rewinds ? record.system_ahead : std::max(record.system_ahead, Duration());
  if (record.jump.empty() && move == Duration())
    return Error{code::conflict, "no jump of the clock waits to be confirmed"};
  record.time += move;
  record.system_ahead -= move;
  record.jump.clear();
  store::save_clock_record(database, record);
  for (Contest& contest : all_contests(database)) {
    contest.is_held = false;
    save_state(database, contest);
  }
  return move;
}

}  // namespace parley::contest
