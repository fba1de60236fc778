// The ways to practise a task with stored cases, and the single case that a request chooses. What
// is open, decide() says.
#pragma once

#include <optional>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/contest/disclosure.hpp"

namespace parley::contest {

// Each is empty if the audience may do it now, and else says why not.
struct WhyNot {
  std::optional<std::string> play;  // with a program that the client runs
  std::optional<std::string> by_hand;
  std::optional<std::string> own_input;
  std::optional<std::string> stress;
};

WhyNot why_not(const task::Task& task, const Permission& permission);

// Fails if the task's judge cannot talk to a client, or if a program that the client built could
// not get the verdict of an upload.
Expected<> check_remote_play(const task::Task& task);

// The stored case of a record, in the version of the task that it was judged on.
struct OpenCase {
  const task::Task& task;
  const task::Case& item;
};

// Empty unless the permission, which is for that record, shows it and the library has that version.
std::optional<OpenCase> open_case_of(Database& database, const task::Catalog& catalog,
                                     const task::SessionRecord& record,
                                     const Permission& permission);

// The same of an own or a generated input.
std::optional<std::string> open_input_of(const task::SessionRecord& record,
                                         const Permission& permission);

// A request's {"input"} and {"generate"}, checked and as a job has them. They ask no permission.
Expected<protocol::Json> input_case(const protocol::Json& whole_case);
Expected<protocol::Json> stress_case(const protocol::CaseChoice& choice);

// As a job has it: {"name"}, {"input"} or {"generate","seed"}. With no case in the choice, it is
// a sample.
Expected<protocol::Json> chosen_case(const Audience& audience, const task::Catalog& catalog,
                                     const task::Task& task, const protocol::CaseChoice& choice);

}  // namespace parley::contest
