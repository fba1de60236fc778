#include "server/contest/disclosure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/contest/sittings.hpp"
#include "server/games/registry.hpp"
#include "server/store/shares.hpp"
#include "server/store/tasks.hpp"
#include "server/task/task.hpp"

namespace parley::contest {
namespace {

// Homework and a group's contest keep their tasks from all but those whose own time has begun,
// until they are over. Guests are among those kept out, since any student can log out.
bool is_restricted(const Contest& contest) {
  return contest.is_homework() || !contest.definition.groups.empty();
}

bool has_started(const Audience& audience, const Contest& contest) {
  return contest.definition.opens_statements_early ||
         contest.phase(audience.viewer, audience.now) != Phase::upcoming;
}

// Leaving other contests aside.
bool shows_tasks(const Audience& audience, const Contest& contest) {
  if (accounts::is_organiser(audience.viewer)) return true;
  if (!is_restricted(contest)) return has_started(audience, contest);
  if (!contest.is_sealed(audience.now) || contest.has_own_start(audience.viewer, audience.now))
    return true;
  return !contest.is_homework() && has_started(audience, contest) &&
         (contest.definition.opens_statements_early || contest.has_contestant(audience.viewer));
}

// Whether the viewer is one of those for whom the contest was held, and has seen its tasks.
bool has_taken_part(const Audience& audience, const Contest& contest) {
  const accounts::Viewer& viewer = audience.viewer;
  if (!viewer || !shows_tasks(audience, contest)) return false;
  if (contest.has_own_start(viewer, audience.now)) return true;
  const Phase phase = contest.phase(viewer, audience.now);
  if (phase != Phase::over) return phase == Phase::running && contest.has_contestant(viewer);
  // Its standings leave out the accounts that were added after its end.
  const auto [row, is_new] = audience.has_row.try_emplace(contest.definition.id);
  if (is_new) row->second = has_row(audience.database, contest, *viewer);
  return row->second;
}

std::vector<const Contest*> contests_with(const Audience& audience, std::string_view task) {
  std::vector<const Contest*> contests;
  for (const Contest& contest : contests_for(audience)) {
    if (contest.find_task(task) != nullptr) contests.push_back(&contest);
  }
  return contests;
}

// A group's contest opens a package to that group alone, even once it is over, since the coach may
// yet set it for another. Next year's class of the same name is another.
bool is_kept_for_others(const Audience& audience, std::string_view task,
                        const std::vector<const Contest*>& contests) {
  const auto is_for_others = [&](const Contest* contest) {
    const Definition& definition = contest->definition;
    if (definition.groups.empty() || definition.opens_statements_early) return false;
    const bool has_it_ahead = contest->phase(audience.viewer, audience.now) != Phase::over &&
                              contest->has_contestant(audience.viewer);
    return !has_it_ahead && !has_taken_part(audience, *contest);
  };
  return !contests.empty() && !accounts::is_organiser(audience.viewer) &&
         games::find_built_in(task) == nullptr && std::ranges::all_of(contests, is_for_others) &&
         !store::is_published(audience.database, task);
}

enum class Statement : std::uint8_t { open, closed, withheld };

// A statement is closed while any contest has yet to show it. One who has had the task in another
// contest keeps it. A running contest opens it to spectators too, unless a restricted one is still
// to show it to them.
Statement statement_in(const Audience& audience, std::string_view task) {
  const std::vector<const Contest*> contests = contests_with(audience, task);
  if (is_kept_for_others(audience, task, contests)) return Statement::withheld;
  const auto shows = [&](const Contest* contest) { return shows_tasks(audience, *contest); };
  if (std::ranges::all_of(contests, shows)) return Statement::open;
  const auto gives = [&](const Contest* contest) { return has_taken_part(audience, *contest); };
  if (std::ranges::any_of(contests, gives)) return Statement::open;
  bool has_restricted = false;
  bool has_running = false;
  for (const Contest* contest : contests) {
    if (is_restricted(*contest) && !shows(contest)) return Statement::withheld;
    has_restricted = has_restricted || is_restricted(*contest);
    has_running = has_running || contest->phase(audience.viewer, audience.now) == Phase::running;
  }
  if (has_running) return Statement::open;
  return has_restricted ? Statement::withheld : Statement::closed;
}

bool lists_tasks_of(const Audience& audience, const Contest& contest) {
  if (!shows_tasks(audience, contest)) return false;
  // Contestants' pages ask every few seconds, and need no other contest read.
  if (contest.phase(audience.viewer, audience.now) == Phase::running &&
      contest.has_contestant(audience.viewer))
    return true;
  return std::ranges::none_of(contest.definition.tasks, [&](const ContestTask& task) {
    return statement_in(audience, task.id) == Statement::withheld;
  });
}

// In homework, others' results are for those whose clock has run out.
bool lists_rows_of(const Audience& audience, const Contest& contest) {
  if (contest.showing_at(audience.now) == Showing::hidden) return false;
  if (!contest.is_homework()) return has_started(audience, contest);
  return !contest.is_sealed(audience.now) ||
         (contest.has_own_start(audience.viewer, audience.now) &&
          contest.phase(audience.viewer, audience.now) == Phase::over);
}

// What is said before a shared start is for everyone who waits for it.
bool lists_messages_early(const Audience& audience, const Contest& contest) {
  const accounts::Viewer whose = is_restricted(contest) ? accounts::Viewer() : audience.viewer;
  return !contest.is_homework() && contest.phase(whose, audience.now) == Phase::upcoming;
}

// All contests meet the same cases of a package, so the secret ones are closed while any contest
// with it, or with a copy under another id, is sealed: before its start, through all extra time,
// and while a jump of the clock is held.
std::optional<Closure> closure_of(const Audience& audience, std::string_view task) {
  const auto [copies, is_new] = audience.copies.try_emplace(std::string(task));
  if (is_new) copies->second = store::copies_of(audience.database, task);
  std::optional<Closure> closure;
  for (const Contest& contest : contests_for(audience)) {
    const auto is_used = [&](std::string_view id) { return contest.find_task(id) != nullptr; };
    if (!is_used(task) && std::ranges::none_of(copies->second, is_used)) continue;
    if (!contest.is_sealed(audience.now)) continue;
    if (contest.is_held || !contest.last_end()) return Closure{};
    closure = Closure{std::max(closure.value_or(Closure{}).until, contest.last_end())};
  }
  return closure;
}

Permission task_permission(const Audience& audience, const Subject& subject) {
  const bool is_package = subject.task == nullptr || subject.task->has_stored_cases();
  // Everyone knows a built-in task, and its cases are drawn afresh. Only its statement can close.
  Permission permission{
      .is_package = is_package, .knows_task = true, .practice = Practice::all_open};
  if (!is_package && !subject.with_statement) return permission;
  const std::vector<const Contest*> contests = contests_with(audience, subject.task_id);
  // Her sitting began only because its tasks were open to her.
  const auto sitting = contests.empty() ? std::nullopt : sitting_with(audience, subject.task_id);
  const Statement statement = sitting ? Statement::open : statement_in(audience, subject.task_id);
  permission.reads_statement = statement == Statement::open;
  permission.is_withheld = statement == Statement::withheld;
  if (!is_package) return permission;

  // Only a contest opens a package that is not published.
  if (contests.empty() && !accounts::is_organiser(audience.viewer))
    permission.reads_statement = store::is_published(audience.database, subject.task_id);
  // Even a package's name is its contest's secret.
  permission.knows_task = permission.reads_statement;
  auto closure = closure_of(audience, subject.task_id);
  if (!closure && sitting) closure = Closure{sitting->end};
  if (!accounts::is_organiser(audience.viewer)) permission.closure = closure;
  permission.runs_own_input = permission.knows_task && !permission.closure;
  permission.runs_generators =
      permission.runs_own_input && subject.task != nullptr &&
      (subject.task->allows_stress() || subject.task->opens_secret_cases() ||
       audience.has_the_packages || accounts::is_organiser(audience.viewer));
  if (closure || subject.task == nullptr) {
    permission.practice = Practice::samples_only;
  } else if (!subject.task->opens_secret_cases()) {
    permission.practice = Practice::secret_judged;
  }
  return permission;
}

bool is_over_for_all(const Audience& audience, std::string_view id) {
  return std::ranges::any_of(contests_for(audience), [&](const Contest& contest) {
    return contest.definition.id == id && !contest.is_sealed(audience.now);
  });
}

// A virtual one also waits for its author's own clock.
bool is_sealed_ranked(const Audience& audience, const Subject::Record& record) {
  if (!is_over_for_all(audience, record.contest)) return true;
  if (!record.is_virtual) return false;
  const auto sitting = store::find_sitting(audience.database, record.contest, record.user);
  return !sitting || audience.now < sitting->end;
}

// An upsolve has met a contest's cases, which are a secret again if that is opened again.
bool upsolves_sealed_contest(const Audience& audience, const Subject::Record& record) {
  const auto attempt = store::find_attempt(audience.database, record.attempt);
  return attempt && std::ranges::any_of(contests_for(audience), [&](const Contest& contest) {
           return contest.definition.id == attempt->upsolved_contest &&
                  contest.is_sealed(audience.now);
         });
}

// A guest's record is open to whoever has its id, which cannot be guessed. An account's is hers
// and the organisers' until she shares it, and sharing opens nothing while its contest is sealed,
// or to one from whom its task is withheld.
Permission with_record(Permission permission, const Audience& audience,
                       const Subject::Record& record) {
  const accounts::Viewer& viewer = audience.viewer;
  const auto is_shared_with = [&](std::string_view reader) {
    return store::is_shared(audience.database, record.id, reader) ||
           store::is_shared(audience.database, record.attempt, reader);
  };
  const bool is_ranked = !record.contest.empty();
  // An organiser's practice meets and keeps the secret cases, even before anyone knows the task.
  const bool is_tryout = !is_ranked && record.by_account && permission.is_package &&
                         accounts::is_organiser(audience.database, record.user);
  const bool is_sealed =
      is_tryout ? permission.practice == Practice::samples_only || !permission.knows_task
                : is_ranked && is_sealed_ranked(audience, record);
  const bool has_owner = record.by_account || is_ranked;
  const bool is_organiser = accounts::is_organiser(viewer);
  const bool is_author = has_owner && viewer && viewer->username == record.user;
  if (!is_organiser && !is_author && has_owner &&
      (is_sealed || permission.is_withheld ||
       !is_shared_with(viewer ? viewer->username : store::anyone) ||
       upsolves_sealed_contest(audience, record)))
    return permission;

  permission.access = is_sealed && !is_organiser ? Access::sealed : Access::full;
  permission.is_author = is_author;
  // Of others' practice, no more is stored than anyone may see.
  const bool is_for_all = is_tryout ? permission.practice == Practice::all_open : !is_ranked;
  permission.shows_secret_cases = !permission.closure && (is_organiser || is_author || is_for_all);
  permission.shows_judge_messages = is_organiser || audience.has_the_packages;
  permission.shows_workers = is_organiser;
  permission.can_be_shared = has_owner && !is_sealed;
  if (has_owner && permission.access == Access::full)
    permission.is_shared = !is_sealed && is_shared_with(store::anyone);
  return permission;
}

// Frozen standings count the cases that they counted when they froze, for one's own row too.
StandingsFilter frozen_filter(const Contest& contest, Time now) {
  const auto time = contest.freeze_time();
  return {
      .visible_cases_only = contest.is_sealed(now) || !contest.showing || time < contest.last_end(),
      .frozen_at = time};
}

ContestPermission contest_permission(const Audience& audience, const Contest& contest) {
  const StandingsFilter unfrozen{.visible_cases_only = contest.is_sealed(audience.now)};
  if (accounts::is_organiser(audience.viewer))
    return {true, true, {.visible_cases_only = false}, unfrozen};
  const Showing showing = contest.showing_at(audience.now);
  const bool lists_tasks = lists_tasks_of(audience, contest);
  const StandingsFilter filter =
      showing == Showing::frozen ? frozen_filter(contest, audience.now) : unfrozen;
  return {.lists_tasks = lists_tasks,
          .lists_rows = lists_rows_of(audience, contest),
          .standings = filter,
          .own_results = unfrozen};
}

}  // namespace

const std::vector<Contest>& contests_for(const Audience& audience) {
  if (!audience.contests)
    audience.contests = std::make_shared<std::vector<Contest>>(all_contests(audience.database));
  return *audience.contests;
}

Subject::Subject(const task::Task& served, bool statement_too)
    : task_id(served.manifest().id), task(&served), with_statement(statement_too) {}

Subject::Subject(const task::Catalog& catalog, const store::Attempt& attempt)
    : task_id(attempt.task),
      task(catalog.find(task_id).value_or(nullptr)),
      record(Record{attempt.id, attempt.id, attempt.user, attempt.contest, attempt.by_account,
                    attempt.is_virtual}) {}

Subject::Subject(const task::Catalog& catalog, const task::SessionRecord& session)
    : task_id(session.task),
      task(catalog.find(task_id).value_or(nullptr)),
      record(Record{session.result.id, session.attempt, session.user, session.contest,
                    session.by_account, session.is_virtual}) {}

Permission decide(const Audience& audience, const Subject& subject) {
  const Permission permission = task_permission(audience, subject);
  return subject.record ? with_record(permission, audience, *subject.record) : permission;
}

ContestPermission decide(const Audience& audience, const Contest& contest) {
  ContestPermission permission = contest_permission(audience, contest);
  const bool is_organiser = accounts::is_organiser(audience.viewer);
  permission.shows_own_upsolved = is_organiser || !contest.is_sealed(audience.now);
  // Beside a frozen score, what she did next would hint at the real one.
  permission.shows_upsolved =
      permission.shows_own_upsolved && permission.lists_rows && !permission.standings.frozen_at;
  permission.lists_messages = permission.lists_tasks || lists_messages_early(audience, contest);
  permission.withholds_tasks = !permission.lists_tasks && has_started(audience, contest);
  if (is_organiser && !contest.is_sealed(audience.now)) {
    // Without a freeze, it opens every attempt.
    permission.reveals_from = contest.freeze_time() ? frozen_filter(contest, audience.now)
                                                    : StandingsFilter{.frozen_at = Time()};
  }
  return permission;
}

std::optional<std::string> why_taken_up(const Audience& audience, std::string_view task) {
  if (games::find_built_in(task) == nullptr) {
    const auto closure = closure_of(audience, task);
    if (!closure) return std::nullopt;
    return fmt::format("an unfinished contest keeps the secret cases of {} closed{}", task,
                       closure->until ? " until " + base::iso_time(*closure->until) : "");
  }
  // Each contest has other cases of a built-in task. But what she sends during one of her own is
  // practice for that, and its points must not show in the standings of another.
  for (const Contest& contest : contests_for(audience)) {
    if (contest.find_task(task) != nullptr && contest.is_sealed(audience.now) &&
        contest.has_contestant(audience.viewer) &&
        contest.phase(audience.viewer, audience.now) != Phase::upcoming)
      return fmt::format("your contest {} has {}, and is unfinished", contest.definition.id, task);
  }
  return std::nullopt;
}

task::Catalog known_tasks(const Audience& audience, const task::Catalog& catalog) {
  std::vector<const task::Task*> tasks = catalog.tasks();
  std::erase_if(tasks, [&](const task::Task* task) { return !decide(audience, *task).knows_task; });
  return task::Catalog(std::move(tasks));
}

Expected<const task::Task*> find_known_task(const Audience& audience, const task::Catalog& catalog,
                                            std::string_view id) {
  auto task = catalog.find(id);
  if (!task) return known_tasks(audience, catalog).find(id);
  const auto open = check_open(audience.database, **task, audience.viewer, audience.now);
  return open ? task : open.error();
}

Expected<> check_open(Database& database, const task::Task& task, const accounts::Viewer& viewer,
                      Time now) {
  if (decide({database, viewer, now}, task).knows_task) return {};
  return Error{code::forbidden,
               task.manifest().id + " is closed until it is published or its contest starts"};
}

Practice practice_of(Database& database, const task::Task& task, Time now) {
  return decide({database, accounts::Viewer(), now}, task).practice;
}

}  // namespace parley::contest
