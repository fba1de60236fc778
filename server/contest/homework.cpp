#include "server/contest/homework.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/contest/durations.hpp"
#include "server/store/ranked.hpp"

namespace parley::contest {
namespace {

Expected<> check_beginning(const Contest& contest, const accounts::Viewer& viewer, Time now) {
  const std::string& id = contest.definition.id;
  if (!viewer) return Error{code::unauthorized, "log in to begin"};
  if (!contest.has_contestant(viewer))
    return Error{code::forbidden,
                 fmt::format("{} is not a contestant of {}", viewer->username, id)};
  const auto refusal = [](std::string message) {
    return Error{code::conflict, std::move(message)};
  };
  if (!contest.is_homework())
    return refusal(id + " is not homework: its clock starts for everyone at once");
  const auto window = contest.window(viewer);
  if (!window) return refusal(id + " is not open yet; an organiser opens it");
  const bool is_hers_to_begin = contest.is_to_begin(viewer);
  if (now < window->start) {
    return refusal(fmt::format("{} in {}, at {}",
                               is_hers_to_begin ? id + " opens" : "your clock starts by itself",
                               format_span(window->start - now), base::iso_time(window->start)));
  }
  if (now >= window->end) {
    return refusal(fmt::format("{} {} {} ago; only an organiser can give you more time",
                               is_hers_to_begin ? id : "your time in " + id,
                               is_hers_to_begin ? "closed" : "ended",
                               format_span(now - window->end)));
  }
  return {};
}

}  // namespace

Expected<> begin_homework(Database& database, Contest& contest, const accounts::Viewer& viewer,
                          Time now) {
  if (const auto allowed = check_beginning(contest, viewer, now); !allowed) return allowed;
  if (!contest.is_to_begin(viewer)) return {};
  store::PersonalClock& clock = contest.clocks[viewer->username];
  clock.window_start = now;
  clock.is_self_started = true;
  save_state(database, contest);
  return {};
}

Json homework_json(const Contest& contest, const accounts::Viewer& viewer, Time now) {
  const bool is_to_begin = contest.is_to_begin(viewer);
  const auto open = contest.window(is_to_begin ? viewer : accounts::Viewer());
  Json json = {{"opens", open ? Json(base::iso_time(open->start)) : Json()},
               {"closes", open ? Json(base::iso_time(open->end)) : Json()},
               {"begun", contest.has_own_start(viewer, now)}};
  if (is_to_begin && open && open->start <= now && now < open->end)
    json["would_have_ms"] = std::min(contest.full_length(viewer), open->end - now).count();
  return json;
}

std::string move_closing(const Act& act, std::chrono::minutes change) {
  Contest& contest = act.contest;
  const Contest before = contest;
  settle_freeze(contest, act.now);
  contest.extra += change;
  if (before.phase({}, act.now) == Phase::over) undo_reveal(contest, act.now);

  std::string sentence = fmt::format("moved the closing of {} by {:+} min; {}", act.id,
                                     change.count(), describe_end(contest, {}, act.now));
  if (const auto freeze = contest.coming_freeze(act.now))
    sentence += "; the standings freeze at " + base::iso_time(*freeze);
  for (const auto& [username, clock] : contest.clocks) {
    const accounts::Account owner{username};
    if (contest.phase(owner, act.now) == Phase::running &&
        contest.length(owner) != before.length(owner))
      sentence += "; " + describe_end(contest, owner, act.now);
  }
  act.remarks += fmt::format("; a clock still lasts {}, unless you extend it for its student",
                             format_span(contest.definition.duration));
  return sentence;
}

Expected<> check_homework_change(Database& database, const Contest& before, const Contest& after,
                                 Time now) {
  const std::string& id = after.definition.id;
  if (before.is_homework() != after.is_homework()) {
    const auto has_begun = [](const auto& entry) { return entry.second.is_self_started; };
    if (std::ranges::none_of(before.clocks, has_begun) &&
        store::ranked_attempts(database, id).empty())
      return {};
    return Error{code::conflict,
                 fmt::format("students have begun {}, so it cannot {} homework; make a copy of it",
                             id, before.is_homework() ? "stop being" : "become")};
  }
  if (!after.is_homework()) return {};
  for (const auto& entry : before.clocks) {
    const accounts::Account owner{entry.first};
    const auto window = after.window(owner);
    if (before.phase(owner, now) == Phase::running && window && window->end < now) {
      return Error{code::conflict,
                   fmt::format("the clock of {} is running, and would have ended {} ago; give it "
                               "more time, or wait for its end",
                               owner.username, format_span(now - window->end))};
    }
    if (after.full_length(owner) == Duration()) {
      return Error{code::conflict,
                   fmt::format("with the time that was taken off, {} would have none; extend it "
                               "for that student first",
                               owner.username)};
    }
  }
  return {};
}

}  // namespace parley::contest
