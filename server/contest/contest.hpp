// A Contest is a definition together with what organisers have done to it, and tells what holds at
// a given time. It is read from the database for each use, so a command takes effect on a running
// server and a restart changes nothing.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/manifest.hpp"
#include "server/accounts/accounts.hpp"
#include "server/base/clock.hpp"
#include "server/store/contests.hpp"

namespace parley::contest {

using base::Duration;
using base::Time;
using protocol::Error;
using protocol::Expected;
using protocol::Json;
using store::Database;
using store::Showing;
namespace code = protocol::code;

// What an organiser's act did, or why it was refused.
using Sentence = Expected<std::string>;

inline constexpr std::chrono::minutes usual_penalty{20};

struct ContestTask {
  std::string id;
  bool accepts_remote = true;
  bool accepts_upload = true;
  bool honour_system = false;  // it has several roles, and accepts remote play all the same
  int attempt_limit = 30;
  protocol::Settings options;     // all of the task's
  bool ranks_by_subtask = false;  // if the contest's scoring is by_task
};

// A Definition is a contest as the coach describes it, checked and with its defaults filled in.
struct Definition {
  std::string id;
  std::string title;
  std::optional<Time> start;  // empty if the coach starts it by command
  Duration duration = std::chrono::hours(3);
  std::optional<Duration> freeze;  // how long before the planned end the standings freeze
  bool hides_standings = false;
  bool opens_statements_early = false;
  std::string scoring = "best_submission";  // the name of a ContestScoring
  std::vector<std::string> contestants;     // usernames; with no groups either, everyone
  std::vector<ContestTask> tasks;
  std::vector<std::string> languages;          // ids; empty for all
  std::map<std::string, double> time_factors;  // by a language's id
  std::vector<std::string> groups;             // whose members are contestants too
  std::optional<Duration> open_for;            // homework: each starts her own clock within it
  std::string season;                          // an id; empty if it counts for none
  std::string time_zone;             // of its week and its local hour; empty if the file names none
  Duration penalty = usual_penalty;  // for each rejected attempt before a solve, under ICPC rules
};

// As the database keeps it. A field that is added later needs a default here.
void to_json(Json& json, const Definition& definition);
void from_json(const Json& json, Definition& definition);

enum class Phase : std::uint8_t { upcoming, running, over };

std::string_view name_of(Phase phase);

struct Window {
  Time start;
  Time end;  // not included
};

struct Contest : store::ContestState {
  Definition definition;
  bool is_virtual = false;  // it is one account's sitting of the real one: see sittings.hpp

  bool is_homework() const { return definition.open_for.has_value(); }
  // Whether it is homework of the viewer's, and her clock has no start.
  bool is_to_begin(const accounts::Viewer& viewer) const;
  // Whether she has begun, or a window that an organiser gave her has.
  bool has_own_start(const accounts::Viewer& viewer, Time now) const;

  // The viewer's own clock. Empty while no start is set. In homework, one who has no clock gets the
  // time for which it is open.
  std::optional<Window> window(const accounts::Viewer& viewer = {}) const;
  // Everyone's that has a start.
  std::vector<Window> windows() const;
  Duration length(const accounts::Viewer& viewer = {}) const;
  // Of a clock of homework that the closing does not cut short.
  Duration full_length(const accounts::Viewer& viewer) const;
  // Homework is upcoming for a contestant until she begins, or it closes.
  Phase phase(const accounts::Viewer& viewer, Time now) const;

  // When the last of all clocks runs out. Empty while no start is set.
  std::optional<Time> last_end() const;
  // Until every clock has run out. Uploads all meet the same cases, so none of those may be shown
  // while anyone can still submit.
  bool is_sealed(Time now) const;

  Showing showing_at(Time now) const;
  // Attempts from this time on are left out of frozen standings.
  std::optional<Time> freeze_time() const;
  // That of a freeze which has begun and was not lifted, even if the standings were hidden since.
  std::optional<Time> standing_freeze(Time now) const;
  std::optional<Time> coming_freeze(Time now) const;

  std::vector<accounts::Account> contestants_among(std::vector<accounts::Account> accounts) const;
  bool has_contestant(const accounts::Viewer& viewer) const;
  // Null if it is not one of the contest's.
  const ContestTask* find_task(std::string_view id) const;
};

// Adds it, or replaces the definition of the contest with its id and keeps all else.
void save_definition(Database& database, const Definition& definition);
void save_state(Database& database, const Contest& contest);

// Fails with `not_found`, and a message that lists the contests.
Expected<Contest> find_contest(Database& database, std::string_view id);
std::vector<Contest> all_contests(Database& database);

// The rows of a contest's standings, each with its label. They are fixed when it ends: an account
// that is made or joins its groups later gets none, unless an organiser gives it time or opens the
// contest again, and one that leaves keeps its row.
std::vector<accounts::Account> accounts_in_standings(Database& database, const Contest& contest);
// Whether she is among them. Once it is over, has_contestant() may differ either way.
bool has_row(Database& database, const Contest& contest, const accounts::Account& account);
// Fixes the rows of each contest that has ended. It must come before any account is added,
// moved or removed.
void note_finished(Database& database, Time now);
// The same, and forgets the end of each contest that is open again.
void update_finished(Database& database, Time now);

}  // namespace parley::contest
