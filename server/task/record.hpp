// A SessionRecord is all that is kept of a finished session: enough to show it, and to play it
// through the rules again.
#pragma once

#include <string>

#include "protocol/report.hpp"
#include "server/base/clock.hpp"

namespace parley::task {

struct SessionRecord {
  protocol::CaseResult result;
  std::string user;
  std::string attempt;  // its id, if the case was one of a suite
  std::string task;
  int task_version = 0;
  std::string whole_case;  // JSON, as are the next two
  std::string options;
  std::string transcript;
  std::string answer;
  bool reported_by_client = false;  // the verdict is the reason of a `resign`
  base::Time started_at;
  base::Time ended_at;
  std::string contest;  // its id, if the case was ranked
  bool by_account = false;
  std::string debug_output;  // of an uploaded program
  // What a package's validator wrote for the judges, or printed as it failed. It may tell a case's
  // secret, so it is for organisers alone, and its JSON does not include it.
  std::string judge_message;
  bool is_virtual = false;  // as its attempt is
};

// One row of results: the fields of the verdict, with the user, the task and the times.
nlohmann::json summary_json(const SessionRecord& record);

// The summary, with the case, the transcript and the answer.
nlohmann::json detail_json(const SessionRecord& record);

// The result's message with the one for the judges. Not for a contestant's eyes.
std::string message_for_judges(const SessionRecord& record);

}  // namespace parley::task
