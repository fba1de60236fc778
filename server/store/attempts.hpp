// Attempts and their scores. An attempt is stored before any of its cases is revealed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/report.hpp"
#include "server/base/clock.hpp"
#include "server/store/database.hpp"

namespace parley::store {

enum class AttemptState : std::uint8_t {
  playing,
  queued,     // an upload that has no result yet
  finishing,  // a ranked upload whose hidden cases are still to be judged
  done,
  interrupted,  // the server stopped while it was being played
};

std::string_view name_of(AttemptState state);

struct Attempt {
  std::string id;
  std::string user;
  std::string task;
  protocol::Trust trust = protocol::Trust::remote;
  std::string seed;
  std::string options;  // JSON
  AttemptState state = AttemptState::playing;
  base::Time created_at;
  std::string contest;  // its id, if the attempt is ranked
  bool by_account = false;
  bool is_virtual = false;       // it is ranked only in its author's sitting of the contest
  std::string upsolved_contest;  // whose cases it meets, if it is practice that upsolves
};

struct Judging {
  base::Time judged_at;
  std::string report;         // JSON
  std::string sealed_report;  // JSON, of a ranked attempt
  std::string worker;         // empty if that is not known, or nobody judged it
  std::string hidden_worker;  // of its hidden cases, if they were a job of their own
};

// For this folder's other queries.
inline constexpr std::string_view attempt_columns =
    "id, user, task, trust, seed, options, state, created_at, contest, by_account, is_virtual, "
    "upsolved_contest";
Attempt read_attempt(Rows& row);

nlohmann::json attempt_json(const Attempt& attempt);

void add_attempt(Database& database, const Attempt& attempt);

// `report.id` names the attempt, which is then in `state`. The report of one that was `finishing`
// completes its latest judging; any other is a new judging.
void add_report(Database& database, const protocol::Report& report, base::Time now,
                AttemptState state = AttemptState::done, std::string_view worker = "");

// For an attempt that can get no result.
void interrupt_attempt(Database& database, std::string_view id);

// For a server that starts: whatever is still being played was cut off.
void interrupt_attempts(Database& database);

std::optional<Attempt> find_attempt(Database& database, std::string_view id);
// Oldest first.
std::vector<Attempt> attempts_in(Database& database, AttemptState state);
// Oldest first.
std::vector<Judging> judgings_of(Database& database, std::string_view attempt_id);

}  // namespace parley::store
