// Turns a client's request for an attempt, played or uploaded, practice or ranked, into the
// attempt.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/accounts/accounts.hpp"
#include "server/contest/contest.hpp"
#include "server/contest/disclosure.hpp"
#include "server/contest/upsolving.hpp"
#include "server/store/attempts.hpp"
#include "server/task/catalog.hpp"
#include "server/task/task.hpp"

namespace parley::contest {

struct AttemptRequest {
  std::string task;
  protocol::Trust trust = protocol::Trust::remote;
  std::optional<std::string> contest;
  protocol::CaseChoice choice;
};

struct NewAttempt {
  store::Attempt attempt;
  const task::Task* task = nullptr;
  task::Settings options;
  bool samples_only = false;  // if it is of a whole suite
  Upsolve upsolve;
};

Expected<NewAttempt> new_attempt(Database& database, const task::Catalog& catalog,
                                 const accounts::Identity& identity, const AttemptRequest& request,
                                 Time now);

// Asks again whether it is allowed, for the transaction that stores it. Meanwhile another attempt
// may have been stored, or the login revoked.
Expected<> check_attempt(Database& database, const accounts::Identity& identity,
                         const store::Attempt& attempt);

// What a practice attempt may meet. An organiser's upload tries the task out, so it meets all.
Practice practice_of(Database& database, const task::Task& task, const store::Attempt& attempt,
                     Time now);

task::Suite suite_for(Database& database, const task::Task& task, const store::Attempt& attempt);

// The rest is for the practice of a package, whose cases are the very ones that ranked attempts
// meet.

// What the score of a suite of so many cases, played remotely, leaves out. Empty if nothing.
std::string remote_score_note(const task::Task& task, std::size_t case_count);

// Whether a suite of so many cases leaves out a package's secret ones.
bool is_samples_only(const task::Task& task, std::size_t case_count);

}  // namespace parley::contest
