#include "server/contest/acts.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "protocol/text.hpp"
#include "server/contest/durations.hpp"
#include "server/contest/homework.hpp"
#include "server/contest/messages.hpp"
#include "server/contest/people.hpp"
#include "server/contest/rejudge.hpp"
#include "server/contest/retiring.hpp"
#include "server/contest/warnings.hpp"
#include "server/store/acts.hpp"
#include "server/store/ranked.hpp"

namespace parley::contest {
namespace {

Sentence show(const Act& act, Showing showing) {
  Contest& contest = act.contest;
  if (showing == Showing::live) {
    // Undoing an early freeze or hiding leaves the contest file's freeze to come.
    contest.showing.reset();
    contest.frozen_at.reset();
    if (contest.showing_at(act.now) != Showing::live || contest.phase({}, act.now) == Phase::over)
      contest.showing = showing;
  } else {
    // Freezing again must not let through what came since the first freeze.
    contest.frozen_at = contest.standing_freeze(act.now);
    if (!contest.frozen_at && showing == Showing::frozen) contest.frozen_at = act.now;
    contest.showing = showing;
  }
  if (contest.is_homework() && contest.is_sealed(act.now) && showing != Showing::hidden)
    act.remarks += "; until the homework is over, only those who have used their time see them";
  return fmt::format("made the standings {}", name_of(showing));
}

const std::map<std::string, Sentence (*)(const Act&)>& actions() {
  static const std::map<std::string, Sentence (*)(const Act&)> table = {
      {"start", start_now},
      {"end", end_now},
      {"extend", extend},
      {"window", open_window},
      {"confirm_clock", confirm_jump},
      {"freeze", [](const Act& act) { return show(act, Showing::frozen); }},
      {"hide", [](const Act& act) { return show(act, Showing::hidden); }},
      {"reveal", [](const Act& act) { return show(act, Showing::live); }},
      {"archive", archive_contest},
      {"unarchive", unarchive_contest},
      {"announce", announce},
      {"answer", answer},
      {"rejudge", rejudge},
      {"apply_rejudge", apply_rejudge},
      {"discard_rejudge", discard_rejudge}};
  return table;
}

// A change that opens a finished contest cannot take back what was shown.
std::string with_reopening(std::string sentence, const Contest& before, const Contest& after,
                           Time now) {
  if (!before.is_sealed(now) && after.is_sealed(now))
    sentence += "; the contest was over, so those who uploaded may have seen its cases";
  return sentence;
}

// How many attempts a new definition takes out of the standings, by username or by task.
using Uncounted = std::map<std::string, std::ptrdiff_t>;

Uncounted uncounted_users(Database& database, const Contest& before, const Contest& after) {
  std::set<std::string> dropped;
  for (const auto& row : accounts_in_standings(database, before)) dropped.insert(row.username);
  for (const auto& row : accounts_in_standings(database, after)) dropped.erase(row.username);
  Uncounted by_user;
  for (const std::string& user : dropped) {
    const auto attempts = store::ranked_attempts(database, before.definition.id, {.user = user});
    if (!attempts.empty()) by_user[user] = std::ssize(attempts);
  }
  return by_user;
}

Uncounted uncounted_tasks(Database& database, const Contest& before, const Contest& after) {
  Uncounted by_task;
  for (const ContestTask& task : before.definition.tasks) {
    if (after.find_task(task.id) != nullptr) continue;
    const auto attempts = store::ranked_attempts(database, before.definition.id, {.task = task.id});
    if (!attempts.empty()) by_task[task.id] = std::ssize(attempts);
  }
  return by_task;
}

std::string loss_of(const Uncounted& uncounted, std::string_view preposition) {
  std::ptrdiff_t total = 0;
  std::vector<std::string> names;
  for (const auto& [name, count] : uncounted) {
    total += count;
    names.push_back(name);
  }
  return fmt::format("{} {} {} will not count unless you undo this",
                     protocol::counted(total, "attempt", "attempts"), preposition,
                     fmt::join(names, ", "));
}

// A new definition must not do in silence what an act would refuse.
Expected<> check_replacement(Database& database, const Contest& before, const Contest& after,
                             Time now) {
  const std::string& id = after.definition.id;
  if (const auto kept = check_homework_change(database, before, after, now); !kept) return kept;
  const Phase phase = before.phase({}, now);
  if (phase == Phase::upcoming && after.length() == Duration()) {
    return Error{
        code::conflict,
        fmt::format("with the time that was taken off, {} would have none; extend it first", id)};
  }
  if (const auto window = after.window(); phase == Phase::running && window && window->end < now) {
    return Error{
        code::conflict,
        fmt::format("{} is running, and would have ended {} ago; give it more time, or end it now",
                    id, format_span(now - window->end))};
  }
  if (phase != Phase::over || after.phase({}, now) != Phase::over) return {};
  const Uncounted by_user = uncounted_users(database, before, after);
  if (by_user.empty()) return {};
  return Error{
      code::conflict,
      fmt::format(
          "{} is over, and {} has attempts in its standings; keep that name in contestants{}", id,
          by_user.begin()->first, before.definition.groups.empty() ? "" : ", or its group")};
}

Sentence replace_definition(Database& database, const Contest& before, const Definition& definition,
                            Time now) {
  Contest after = before;
  settle_freeze(after, now);
  after.definition = definition;
  if (const auto allowed = check_replacement(database, before, after, now); !allowed)
    return allowed.error();
  const bool has_moved = !before.started_at && before.definition.start != definition.start;
  // A freeze that has begun stays, unless it was that of another date.
  if (has_moved && after.showing != Showing::frozen &&
      (!definition.start || after.frozen_at < definition.start))
    after.frozen_at = after.end_moved_at = std::nullopt;
  if (before.phase({}, now) == Phase::over) undo_reveal(after, now);
  const std::string unarchived = unarchive_if_due(after, now);
  save_definition(database, definition);
  save_state(database, after);
  std::string sentence = "replaced the definition of " + definition.id;
  if (has_moved || before.length() != after.length())
    sentence += "; " + describe_end(after, {}, now);
  for (const std::string& loss : losses_by(database, before, definition)) sentence += "; " + loss;
  return with_reopening(sentence, before, after, now) + unarchived;
}

// The zone is no rule of the contest, and a released folder did not keep it.
Json rules_of(Definition definition) {
  definition.time_zone.clear();
  return definition;
}

}  // namespace

Expected<accounts::Account> named_contestant(const Act& act) {
  const std::string username = act.fields.text("user");
  if (act.fields.problem()) return *act.fields.problem();
  auto account = accounts::find_account(act.database, username);
  if (account && !act.contest.has_contestant(*account)) {
    return Error{code::not_found,
                 fmt::format("{} is not a contestant of {}", account->username, act.id)};
  }
  return account;
}

std::string taken_id(const std::string& id) {
  return fmt::format("there is a contest {} already; choose another", id);
}

std::vector<std::string> losses_by(Database& database, const Contest& before,
                                   const Definition& definition) {
  Contest after = before;
  after.definition = definition;
  std::vector<std::string> losses;
  if (const Uncounted by_task = uncounted_tasks(database, before, after); !by_task.empty())
    losses.push_back(loss_of(by_task, "at"));
  if (const Uncounted by_user = uncounted_users(database, before, after); !by_user.empty())
    losses.push_back(loss_of(by_user, "by"));
  return losses;
}

Sentence create_contest(Database& database, Definition definition, bool may_replace,
                        const std::string& actor, Time now) {
  const std::vector<std::string> renames = follow_renames(database, definition);
  const auto before = find_contest(database, definition.id);
  if (before && !may_replace)
    return Error{code::conflict, taken_id(definition.id) + " id, or ask to replace it"};
  if (!before) save_definition(database, definition);
  Sentence done = before ? replace_definition(database, *before, definition, now)
                         : Sentence("created " + definition.id);
  if (!done) return done;
  update_finished(database, now);
  store::log_act(database, definition.id, {actor, *done, now});
  for (const std::string& rename : renames) *done += "; " + rename;
  return with_warnings(*done, database, definition);
}

std::vector<std::string> load_contest(Database& database, Definition definition, Time now) {
  const std::string& id = definition.id;
  const std::string last_given = store::file_definition_of(database, id);
  const Definition last =
      last_given.empty() ? Definition() : Json::parse(last_given).get<Definition>();
  std::vector<std::string> notes = follow_renames(database, definition, last.contestants);
  const Json given = rules_of(definition);
  const auto before = find_contest(database, id);
  const bool is_unchanged = !last_given.empty() && rules_of(last) == given;
  if (!before && is_unchanged) return {"it stays deleted, since its file has not changed"};
  if (!before || rules_of(before->definition) == given) {
    if (!before || before->definition.time_zone != definition.time_zone)
      save_definition(database, definition);
  } else {
    if (is_unchanged) {
      return {"it keeps the changes that an organiser made, since its file has not changed"};
    }
    const Sentence done = replace_definition(database, *before, definition, now);
    if (!done) return {"its file is not used: " + done.error().message};
    notes.push_back("read a changed file, and " + *done);
    store::log_act(database, id, {store::server_actor, notes.back(), now});
  }
  if (!is_unchanged) store::set_file_definition(database, id, protocol::dump(given));
  update_finished(database, now);
  return notes;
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
  Contest after = *contest;
  std::string remarks;
  Sentence done = action->second({database, after, contest_id, fields, now, remarks});
  if (!done) return done;
  *done = with_reopening(*done, *contest, after, now);
  *done += unarchive_if_due(after, now);
  save_state(database, after);
  update_finished(database, now);
  store::log_act(database, contest_id, {actor, *done, now});
  return *done + remarks;
}

Json acts_json(Database& database, const std::string& contest_id) {
  Json acts = Json::array();
  for (const auto& [actor, sentence, done_at] : store::acts_of(database, contest_id))
    acts.push_back({{"actor", actor}, {"act", sentence}, {"done_at", base::iso_time(done_at)}});
  return acts;
}

}  // namespace parley::contest
