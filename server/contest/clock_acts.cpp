#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "server/contest/acts.hpp"
#include "server/contest/clock_jumps.hpp"
#include "server/contest/durations.hpp"
#include "server/contest/homework.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/warnings.hpp"

namespace parley::contest {
namespace {

constexpr int max_minutes = std::chrono::minutes(longest_duration).count();

Error not_now(std::string message) { return {code::conflict, std::move(message)}; }

std::string time_of(const accounts::Viewer& owner) {
  return owner ? "the time of " + owner->username : "the contest";
}

// Whether one clock would really gain or lose all of this time.
Expected<> check_change(const Act& act, const accounts::Viewer& owner, Duration change) {
  const Duration length = act.contest.is_to_begin(owner)
                              ? std::min(act.contest.full_length(owner), act.contest.length(owner))
                              : act.contest.length(owner);
  const auto window = act.contest.window(owner);
  const bool is_over = window && window->end <= act.now;
  if (is_over && window->end + change <= act.now) {
    const std::string ago = format_span(act.now - window->end);
    return not_now(fmt::format("{} ended {} ago, so {}", time_of(owner), ago,
                               change < Duration()
                                   ? "no time is left to take off"
                                   : "this would give no time; add more than that"));
  }
  if (change < Duration() && length + change <= Duration()) {
    return not_now(fmt::format("{} lasts only {}; take off less than that", time_of(owner),
                               format_span(length)));
  }
  if (window && window->end + change < act.now) {
    return not_now(fmt::format("{} has only {} left; take off less{}", time_of(owner),
                               format_span(window->end - act.now), owner ? "" : ", or end it now"));
  }
  return {};
}

// Or may get one, once her attempts are judged.
bool has_penalty_time(const Act& act, const accounts::Account& account) {
  const Definition& definition = act.contest.definition;
  const auto is_timed = [&](const ContestTask& task) {
    const auto attempts =
        store::ranked_attempts(act.database, act.id, {.user = account.username, .task = task.id});
    const Cell cell = cell_of(definition, attempts, {.visible_cases_only = false});
    return cell.solved_at || cell.pending > 0;
  };
  return is_pass_fail(definition) && std::ranges::any_of(definition.tasks, is_timed);
}

Sentence extend_one(const Act& act, std::chrono::minutes change) {
  const auto account = named_contestant(act);
  if (!account) return account.error();
  if (const auto allowed = check_change(act, *account, change); !allowed) return allowed.error();
  act.contest.clocks[account->username].extra += change;
  return fmt::format("changed the time of {} by {:+} min; {}", account->username, change.count(),
                     describe_end(act.contest, *account, act.now));
}

Sentence extend_all(const Act& act, std::chrono::minutes change) {
  if (const auto allowed = check_change(act, {}, change); !allowed) return allowed.error();
  Contest& contest = act.contest;
  if (contest.is_homework()) return move_closing(act, change);
  for (auto& [username, clock] : contest.clocks) {
    const auto allowed = check_change(act, accounts::Account{username}, change);
    // One whose time is long over holds nobody back, and is named in the sentence.
    if (!allowed && contest.phase(accounts::Account{username}, act.now) != Phase::over)
      return allowed.error();
    if (allowed && clock.window_start) clock.extra += change;
  }
  const Showing before = contest.showing_at(act.now);
  const bool was_over = contest.phase({}, act.now) == Phase::over;
  settle_freeze(contest, act.now);
  contest.extra += change;
  if (was_over) undo_reveal(contest, act.now);

  std::string sentence = fmt::format("changed everyone's time by {:+} min; {}", change.count(),
                                     describe_end(contest, {}, act.now));
  if (const auto freeze = contest.coming_freeze(act.now))
    sentence += "; the standings freeze at " + base::iso_time(*freeze);
  if (const Showing after = contest.showing_at(act.now); after != before)
    sentence += fmt::format("; the standings are {} from now on", name_of(after));
  for (const auto& entry : contest.clocks)
    sentence += "; " + describe_end(contest, accounts::Account{entry.first}, act.now);
  return sentence;
}

}  // namespace

std::string describe_end(const Contest& contest, const accounts::Viewer& owner, Time now) {
  const auto window = contest.window(owner);
  if (contest.is_to_begin(owner) && contest.phase(owner, now) != Phase::over) {
    return fmt::format("{} has not begun, and has {}{}", owner->username,
                       format_span(contest.full_length(owner)),
                       window ? ", until " + base::iso_time(window->end) + " at the latest" : "");
  }
  if (!window)
    return fmt::format("{} now lasts {}", time_of(owner), format_span(contest.length(owner)));
  const std::string end = base::iso_time(window->end);
  if (window->end <= now) return fmt::format("{} ended at {}", time_of(owner), end);
  return fmt::format("{} now ends at {}, in {}", time_of(owner), end,
                     format_span(window->end - now));
}

void undo_reveal(Contest& contest, Time now) {
  if (contest.showing == Showing::live && contest.phase({}, now) != Phase::over)
    contest.showing.reset();
}

void settle_freeze(Contest& contest, Time now) {
  if (contest.showing != Showing::frozen) contest.frozen_at = contest.standing_freeze(now);
  contest.end_moved_at = now;
}

Sentence start_now(const Act& act) {
  if (act.contest.phase({}, act.now) != Phase::upcoming)
    return not_now(act.id + " has started already");
  act.contest.started_at = act.now;
  return with_warnings("started " + act.id, act.database, act.contest.definition);
}

Sentence end_now(const Act& act) {
  if (act.contest.phase({}, act.now) != Phase::running) return not_now(act.id + " is not running");
  settle_freeze(act.contest, act.now);
  act.contest.extra += act.now - act.contest.window()->end;
  for (const auto& entry : act.contest.clocks) {
    const accounts::Account owner{entry.first};
    if (act.contest.phase(owner, act.now) != Phase::over)
      act.remarks += "; " + describe_end(act.contest, owner, act.now);
  }
  if (act.contest.is_sealed(act.now)) act.remarks += "; the results are still sealed";
  return "ended " + act.id;
}

Sentence extend(const Act& act) {
  const std::chrono::minutes change(act.fields.small_integer("minutes", -max_minutes, max_minutes));
  if (change.count() == 0) act.fields.reject("minutes", "is 0, which changes nothing");
  if (act.fields.problem()) return *act.fields.problem();
  return act.fields.has("user") ? extend_one(act, change) : extend_all(act, change);
}

Sentence open_window(const Act& act) {
  const std::chrono::minutes delay(
      act.fields.has("in_minutes") ? act.fields.small_integer("in_minutes", 0, max_minutes) : 0);
  const auto account = named_contestant(act);
  if (!account) return account.error();
  if (has_penalty_time(act, *account)) {
    return not_now(
        fmt::format("{} has a solved or pending attempt, and a new clock would lose its minute; "
                    "extend that student's time instead",
                    account->username));
  }
  const Time start = act.now + delay;
  store::PersonalClock& clock = act.contest.clocks[account->username];
  clock.window_start = start;
  clock.is_self_started = false;
  if (act.contest.length(*account) == Duration()) {
    return not_now(fmt::format("the time taken from {} leaves none for a window; add some first",
                               account->username));
  }
  return fmt::format("gave {} a window from {} until {}", account->username, base::iso_time(start),
                     base::iso_time(act.contest.window(*account)->end));
}

Sentence confirm_jump(const Act& act) {
  const bool rewinds = act.fields.flag("rewind");
  if (act.fields.problem()) return *act.fields.problem();
  const auto move = confirm_clock(act.database, rewinds);
  if (!move) return move.error();
  act.contest.is_held = false;
  const Time now = act.now + *move;
  return fmt::format("confirmed the clock; the time is {}, and {}", base::iso_time(now),
                     describe_end(act.contest, {}, now));
}

}  // namespace parley::contest
