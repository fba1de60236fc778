// decide() alone says what an audience may see. Routes, messages, lists and exports ask it, and
// redaction.hpp takes out what it does not allow. It looks at every contest that uses a task, and
// whatever it does not grant stays closed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/contest/standings.hpp"
#include "server/task/catalog.hpp"
#include "server/task/record.hpp"

namespace parley::contest {

// Who asks, and when. It is for one transaction or snapshot.
struct Audience {
  Database& database;
  const accounts::Viewer& viewer;
  Time now;
  bool has_the_packages = false;  // on their own disk, as in offline play
  // Read once an answer depends on them, and shared with the copies that are made afterwards.
  mutable std::shared_ptr<const std::vector<Contest>> contests;
  // Likewise, since a list asks the same for each of its lines: a task's copies, and whether the
  // viewer has a row in a contest's standings.
  mutable std::map<std::string, std::vector<std::string>> copies;
  mutable std::map<std::string, bool> has_row;
};

const std::vector<Contest>& contests_for(const Audience& audience);

// What is asked for: a task, or a record of one. It must not outlive them.
struct Subject {
  struct Record {
    std::string_view id;
    std::string_view attempt;  // sharing that shares this
    std::string_view user;
    std::string_view contest;  // empty for practice
    bool by_account = false;
    bool is_virtual = false;
  };

  Subject(const task::Task& served, bool statement_too = false);
  Subject(const task::Catalog& catalog, const store::Attempt& attempt);
  Subject(const task::Catalog& catalog, const task::SessionRecord& session);

  std::string_view task_id;
  const task::Task* task = nullptr;  // null for a package that is no longer served
  bool with_statement = false;
  std::optional<Record> record;
};

// How much of a package's cases practice may meet.
enum class Practice : std::uint8_t {
  samples_only,   // while the secret cases are closed
  secret_judged,  // an upload meets every case, and is told only the verdicts of the secret ones
  all_open,
};

enum class Access : std::uint8_t {
  none,    // not even that it exists
  sealed,  // the compiler's output, and each visible case's verdict, score and query count
  full,
};

struct Closure {
  std::optional<Time> until;  // empty while that waits for an organiser
};

struct Permission {
  // Of the task.
  bool is_package = false;
  bool knows_task = false;       // its id, title and files, and may practise it
  bool reads_statement = false;  // if that was asked for
  bool is_withheld = false;      // homework, or a group's contest, is still to show it to them
  Practice practice = Practice::samples_only;
  bool runs_own_input = false;  // the model solution would answer for a contest's inputs too
  bool runs_generators = false;
  std::optional<Closure> closure;  // if unfinished contests keep the secret cases from them

  // Of the record.
  Access access = Access::none;
  bool is_author = false;
  bool shows_secret_cases = false;
  bool shows_judge_messages = false;
  bool shows_workers = false;
  bool can_be_shared = false;
  std::optional<bool> is_shared;  // empty for a guest's, and without full access
};

Permission decide(const Audience& audience, const Subject& subject);

// What a contest's own pages show.
struct ContestPermission {
  bool lists_tasks = false;
  bool lists_rows = false;  // of the standings; without lists_tasks, their columns have no names
  StandingsFilter standings;
  StandingsFilter own_results;  // a freeze does not hide these
  bool shows_upsolved = false;  // and the rows of virtual sittings
  bool shows_own_upsolved = false;
  bool lists_messages = false;   // the public ones, which may tell of the tasks
  bool withholds_tasks = false;  // it has started, but others are still to get its tasks
  // What the reveal starts from. It is for organisers, once nothing is sealed.
  std::optional<StandingsFilter> reveals_from;
};

ContestPermission decide(const Audience& audience, const Contest& contest);

// Why the audience may not meet the cases that a finished contest had for this task, if an
// unfinished one is in the way.
std::optional<std::string> why_taken_up(const Audience& audience, std::string_view task);

// The rest only put the question to decide().

// The tasks that the audience may know of.
task::Catalog known_tasks(const Audience& audience, const task::Catalog& catalog);
// Fails if there is none, naming only the known ones, or if it is closed.
Expected<const task::Task*> find_known_task(const Audience& audience, const task::Catalog& catalog,
                                            std::string_view id);
Expected<> check_open(Database& database, const task::Task& task, const accounts::Viewer& viewer,
                      Time now);
// It is the same for everyone who is in no virtual sitting.
Practice practice_of(Database& database, const task::Task& task, Time now);

}  // namespace parley::contest
