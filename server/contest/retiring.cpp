#include "server/contest/retiring.hpp"

#include <fmt/format.h>

#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "server/store/acts.hpp"
#include "server/store/contest_deletion.hpp"
#include "server/store/ranked.hpp"

namespace parley::contest {
namespace {

bool has_time_ahead(const Contest& contest, Time now) {
  return contest.is_sealed(now) && (contest.last_end() || !contest.windows().empty());
}

// What would change for any student if the contest were gone.
struct TaskChanges {
  std::set<std::string> opened;
  std::set<std::string> closed;
};

// A task of another contest may be a copy of one of its own.
std::vector<const task::Task*> tasks_and_copies(const View& view) {
  std::set<std::string> ids;
  for (const ContestTask& task : view.contest.definition.tasks) {
    ids.insert(task.id);
    for (const std::string& copy : store::copies_of(view.database, task.id)) ids.insert(copy);
  }
  std::vector<const task::Task*> tasks = view.catalog.tasks();
  std::erase_if(tasks, [&](const task::Task* task) { return !ids.contains(task->manifest().id); });
  return tasks;
}

void add_change(TaskChanges& changes, const std::string& id, const Permission& before,
                const Permission& after) {
  if (after.reads_statement && !before.reads_statement) {
    changes.opened.insert(id);
  } else if (before.reads_statement && !after.reads_statement) {
    changes.closed.insert(id);
  } else if (before.closure && !after.closure && after.knows_task) {
    changes.opened.insert("the secret cases of " + id);
  }
}

TaskChanges changes_without(const View& view) {
  const auto all = std::make_shared<std::vector<Contest>>(all_contests(view.database));
  const auto others = std::make_shared<std::vector<Contest>>(*all);
  std::erase_if(*others, [&](const Contest& contest) {
    return contest.definition.id == view.contest.definition.id;
  });
  std::vector<accounts::Viewer> viewers(1);  // a guest
  for (const accounts::Account& account : store::all_accounts(view.database)) {
    if (!account.is_organiser && account.state != store::AccountState::removed)
      viewers.emplace_back(account);
  }

  const std::vector<const task::Task*> tasks = tasks_and_copies(view);
  TaskChanges changes;
  decltype(Audience::copies) copies;  // which are the same for all
  for (const accounts::Viewer& viewer : viewers) {
    const Audience with{view.database, viewer, view.now, false, all, copies};
    const Audience without{view.database, viewer, view.now, false, others, copies};
    for (const task::Task* task : tasks) {
      add_change(changes, task->manifest().id, decide(with, {*task, true}),
                 decide(without, {*task, true}));
    }
    copies = with.copies;
  }
  return changes;
}

}  // namespace

Sentence archive_contest(const Act& act) {
  Contest& contest = act.contest;
  if (contest.is_archived) return Error{code::conflict, act.id + " is archived already"};
  if (has_time_ahead(contest, act.now)) {
    return Error{code::conflict,
                 contest.phase({}, act.now) == Phase::upcoming
                     ? act.id + " is still to come; take away its start first, or delete it"
                     : act.id + " is not over for everyone; archive it when it is"};
  }
  contest.is_archived = true;
  if (contest.is_sealed(act.now))
    act.remarks += "; it never started, so it keeps its tasks closed until it is held or deleted";
  return "archived " + act.id;
}

Sentence unarchive_contest(const Act& act) {
  if (!std::exchange(act.contest.is_archived, false))
    return Error{code::conflict, act.id + " is not archived"};
  return fmt::format("took {} out of the archive", act.id);
}

std::string unarchive_if_due(Contest& contest, Time now) {
  if (!contest.is_archived || !has_time_ahead(contest, now)) return "";
  contest.is_archived = false;
  return "; it is out of the archive";
}

Sentence delete_contest(const View& view, const Json& request) {
  protocol::Fields fields(request, code::bad_message);
  const bool may_open = fields.flag("open_tasks");
  const bool is_dry_run = fields.flag("dry_run");
  if (fields.problem()) return *fields.problem();
  const std::string& id = view.contest.definition.id;
  if (store::has_attempts(view.database, id))
    return Error{code::conflict, id + " has attempts, so it cannot be deleted; archive it instead"};

  const auto [opened, closed] = changes_without(view);
  if (!opened.empty() && !may_open && !is_dry_run) {
    return Error{code::conflict,
                 fmt::format("deleting {} would open {} to students; agree to that with "
                             "--open-tasks, or first put them in another contest",
                             id, fmt::join(opened, ", "))};
  }
  std::string sentence = (is_dry_run ? "this deletes " : "deleted ") + ("the contest " + id);
  if (!opened.empty())
    sentence += fmt::format("; that opens {} to students", fmt::join(opened, ", "));
  if (!closed.empty())
    sentence += fmt::format("; that closes {} to students", fmt::join(closed, ", "));
  if (is_dry_run) return sentence;
  store::delete_contest(view.database, id);
  store::log_act(view.database, "", {view.viewer->username, sentence, view.now});
  return sentence;
}

}  // namespace parley::contest
