// Each contest's definition, as text, what organisers have done to it since, and the time that all
// go by. The rules are in server/contest/.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/store/database.hpp"

namespace parley::store {

enum class Showing : std::uint8_t { live, frozen, hidden };

std::string_view name_of(Showing showing);

struct PersonalClock {
  std::optional<base::Time> window_start;  // for one who takes part later
  base::Duration extra{};
  bool is_self_started = false;  // she began homework, whose closing may cut her clock short
};

struct ContestState {
  std::optional<base::Time> started_at;  // by command, which overrides the definition
  base::Duration extra{};
  std::optional<Showing> showing;  // by command, likewise
  std::optional<base::Time> frozen_at;
  std::optional<base::Time> end_moved_at;  // the planned freeze does not reach back before it
  bool is_held = false;                    // sealed, until an organiser confirms the clock
  bool has_roll = false;                   // from when it is over; see take_roll()
  bool is_archived = false;
  std::map<std::string, PersonalClock> clocks;  // by username; none is ever removed
  // Usernames of those who took part, and then left its groups or were removed. Only
  // keep_contestant() stores one.
  std::set<std::string> kept;
};

struct ContestRow {
  std::string definition;  // JSON
  ContestState state;
};

// Adds the contest, or replaces its definition and keeps all else.
void set_definition(Database& database, std::string_view id, std::string_view definition);
// To lose no change, it must be in the transaction that read the state.
void set_state(Database& database, std::string_view id, const ContestState& state);

void keep_contestant(Database& database, std::string_view id, std::string_view username);

// Oldest first.
std::vector<std::string> contest_ids(Database& database);
std::optional<ContestRow> find_contest_row(Database& database, std::string_view id);
// The newest one, if any names it.
std::optional<std::string> contest_with_task(Database& database, std::string_view task);

// What `serve --contest` last read. Empty if no file has given one.
std::string file_definition_of(Database& database, std::string_view id);
void set_file_definition(Database& database, std::string_view id, std::string_view definition);

// The time that contests go by, kept so that a restart does not hide a jump of the system clock.
struct ClockRecord {
  base::Time time;
  // What the machine's steady clocks read at that time.
  std::string boot;
  base::Duration awake{};
  base::Duration uptime{};
  base::Duration system_ahead{};  // of `time`; negative if the system clock is behind
  std::string jump;               // what happened, until an organiser confirms it

  bool operator==(const ClockRecord&) const = default;
};

std::optional<ClockRecord> find_clock_record(Database& database);
void save_clock_record(Database& database, const ClockRecord& record);

}  // namespace parley::store
