#include "server/contest/acts.hpp"

#include <fmt/core.h>

#include <map>

#include "protocol/fields.hpp"
#include "protocol/text.hpp"
#include "server/contest/messages.hpp"
#include "server/contest/ranked.hpp"
#include "server/store/uploads.hpp"

namespace parley::contest {
namespace {

using protocol::Error;
using protocol::Json;
using Sentence = Expected<std::string>;
namespace code = protocol::code;

constexpr int max_minutes = 366 * 24 * 60;

// Each action reads all of its fields, and checks them, before it changes anything.
struct Act {
  Database& database;
  const Contest& contest;
  const std::string& id;
  protocol::Fields& fields;
  Time now;
};

Error not_now(std::string message) { return {code::conflict, std::move(message)}; }

Expected<Account> named_contestant(const Act& act) {
  const std::string username = act.fields.text("user");
  if (act.fields.problem()) return *act.fields.problem();
  auto account = find_account(act.database, username);
  if (account && !act.contest.has_contestant(*account)) {
    return Error{code::not_found,
                 fmt::format("{} is not a contestant of {}", account->username, act.id)};
  }
  return account;
}

void add_shared_time(const Act& act, Duration time) {
  act.database.run("UPDATE contests SET extra_ms = extra_ms + ? WHERE id = ?", time.count(),
                   act.id);
}

Sentence start(const Act& act) {
  if (act.contest.phase({}, act.now) != Phase::upcoming)
    return not_now(act.id + " has started already");
  act.database.run("UPDATE contests SET started_at = ? WHERE id = ?", act.now, act.id);
  return "started " + act.id;
}

Sentence end(const Act& act) {
  if (act.contest.phase({}, act.now) != Phase::running) return not_now(act.id + " is not running");
  add_shared_time(act, act.now - act.contest.window()->end);
  return "ended " + act.id;
}

Sentence extend(const Act& act) {
  const std::chrono::minutes time(act.fields.small_integer("minutes", -max_minutes, max_minutes));
  if (act.fields.problem()) return *act.fields.problem();
  if (!act.fields.has("user")) {
    add_shared_time(act, time);
    return fmt::format("changed everyone's time by {:+} min", time.count());
  }
  const auto account = named_contestant(act);
  if (!account) return account.error();
  act.database.run(
      "INSERT INTO clocks (contest, username, extra_ms) VALUES (?1, ?2, ?3) "
      "ON CONFLICT DO UPDATE SET extra_ms = extra_ms + ?3",
      act.id, account->username, Duration(time).count());
  return fmt::format("changed the time of {} by {:+} min", account->username, time.count());
}

Sentence open_window(const Act& act) {
  const std::chrono::minutes delay(
      act.fields.has("in_minutes") ? act.fields.small_integer("in_minutes", 0, max_minutes) : 0);
  const auto account = named_contestant(act);
  if (!account) return account.error();
  act.database.run(
      "INSERT INTO clocks (contest, username, window_start) VALUES (?1, ?2, ?3) "
      "ON CONFLICT DO UPDATE SET window_start = ?3",
      act.id, account->username, Time(act.now + delay));
  return fmt::format("gave {} a window from {}", account->username,
                     game::iso_time(act.now + delay));
}

// When the freeze began that has not been lifted yet, even if the standings were hidden since.
std::optional<Time> standing_freeze(const Act& act) {
  const auto time = act.contest.freeze_time();
  const bool holds = act.contest.showing != Showing::live && time && *time <= act.now;
  return holds ? time : std::nullopt;
}

Sentence show(const Act& act, Showing showing) {
  std::optional<std::string_view> by_command = name_of(showing);
  std::optional<Time> frozen_at;
  if (showing == Showing::live) {
    // Undoing an early freeze or hiding leaves the contest file's freeze to come.
    Contest planned = act.contest;
    planned.showing.reset();
    planned.frozen_at.reset();
    if (planned.showing_at(act.now) == Showing::live && planned.phase({}, act.now) != Phase::over)
      by_command.reset();
  } else {
    // Freezing again must not let through what came since the first freeze.
    frozen_at = standing_freeze(act);
    if (!frozen_at && showing == Showing::frozen) frozen_at = act.now;
  }
  act.database.run("UPDATE contests SET showing = ?, frozen_at = ? WHERE id = ?", by_command,
                   frozen_at, act.id);
  return fmt::format("made the standings {}", name_of(showing));
}

Sentence make_announcement(const Act& act) {
  const std::string text = act.fields.text("text");
  if (act.fields.problem()) return *act.fields.problem();
  if (const auto done = announce(act.database, act.contest, text, act.now); !done)
    return done.error();
  return "announced: " + text;
}

Sentence give_answer(const Act& act) {
  const std::string question = act.fields.text("question");
  const std::string text = act.fields.text("text");
  const bool is_public = act.fields.flag("public");
  if (act.fields.problem()) return *act.fields.problem();
  const auto done = answer(act.database, act.contest, question, text, is_public, act.now);
  if (!done) return done.error();
  return fmt::format("answered question {}{}: {}", question, is_public ? " for all" : "", text);
}

Sentence rejudge(const Act& act) {
  AttemptFilter filter{.task = act.fields.optional_text("task")};
  const auto only = act.fields.optional_text("attempt");
  if (act.fields.problem()) return *act.fields.problem();
  if (act.fields.has("user")) {
    const auto account = named_contestant(act);
    if (!account) return account.error();
    filter.user = account->username;
  }
  int queued = 0;
  int unfinished = 0;
  for (const RankedAttempt& ranked : ranked_attempts(act.database, act.id, filter)) {
    const store::Attempt& attempt = ranked.attempt;
    if (attempt.trust != protocol::Trust::isolated || attempt.id != only.value_or(attempt.id))
      continue;
    ++(store::queue_again(act.database, attempt.id) ? queued : unfinished);
  }
  if (queued + unfinished == 0) return Error{code::not_found, "no upload of this contest matches"};
  return fmt::format(
      "queued {} for rejudging (task: {}, user: {}, attempt: {}){}",
      protocol::counted(queued, "upload", "uploads"), filter.task.value_or("any"),
      filter.user.value_or("any"), only.value_or("any"),
      unfinished > 0 ? fmt::format("; left {} that are still being judged", unfinished) : "");
}

const std::map<std::string, Sentence (*)(const Act&)>& actions() {
  static const std::map<std::string, Sentence (*)(const Act&)> table = {
      {"start", start},
      {"end", end},
      {"extend", extend},
      {"window", open_window},
      {"freeze", [](const Act& act) { return show(act, Showing::frozen); }},
      {"hide", [](const Act& act) { return show(act, Showing::hidden); }},
      {"reveal", [](const Act& act) { return show(act, Showing::live); }},
      {"announce", make_announcement},
      {"answer", give_answer},
      {"rejudge", rejudge}};
  return table;
}

}  // namespace

Sentence create_contest(Database& database, const Definition& definition, bool may_replace,
                        const std::string& actor, Time now) {
  const bool exists = static_cast<bool>(find_contest(database, definition.id));
  if (exists && !may_replace) {
    return Error{
        code::conflict,
        fmt::format("there is a contest {} already; choose another id, or ask to replace it",
                    definition.id)};
  }
  save_definition(database, definition);
  std::string sentence = (exists ? "replaced the definition of " : "created ") + definition.id;
  log_act(database, definition.id, actor, sentence, now);
  return sentence;
}

Sentence perform(Database& database, const std::string& contest_id, const std::string& actor,
                 const Json& act, Time now) {
  const auto contest = find_contest(database, contest_id);
  if (!contest) return contest.error();
  protocol::Fields fields(act, code::bad_message);
  const auto action = actions().find(fields.text("action"));
  if (action == actions().end()) {
    fields.reject("action", "names no action, as start, extend and freeze do");
    return *fields.problem();
  }
  Sentence done = action->second({database, *contest, contest_id, fields, now});
  if (!done) return done;
  if (!contest->is_sealed(now) && find_contest(database, contest_id)->is_sealed(now)) {
    *done += "; the contest was over, so those who uploaded may have seen its cases";
  }
  log_act(database, contest_id, actor, *done, now);
  return done;
}

void log_act(Database& database, const std::string& contest_id, const std::string& actor,
             const std::string& sentence, Time now) {
  database.run("INSERT INTO acts (contest, actor, act, done_at) VALUES (?,?,?,?)", contest_id,
               actor, sentence, now);
}

Json acts_json(Database& database, const std::string& contest_id) {
  Json acts = Json::array();
  store::Rows rows = database.query(
      "SELECT actor, act, done_at FROM acts WHERE contest IN (?, '') ORDER BY number", contest_id);
  while (rows.next()) {
    acts.push_back(
        {{"actor", rows.text()}, {"act", rows.text()}, {"done_at", game::iso_time(rows.time())}});
  }
  return acts;
}

}  // namespace parley::contest
