// What a contestant is told before a score that they might take for a ranked one. All text is whole
// lines, safe for a terminal.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/server_target.hpp"
#include "protocol/json.hpp"

namespace parley::cli {

// A contest that the user is in, with what it says of one task.
struct OwnContest {
  std::string id;
  std::string title;
  std::string phase;
  protocol::Json options;
  std::vector<std::string> languages;
  bool takes_uploads = false;
};

// Those that have the task, the newest last.
std::vector<OwnContest> own_contests(const CommonFlags& common, const ServerTarget& target,
                                     const std::string& task);

struct PracticeRun {
  const protocol::Manifest& task;
  std::optional<protocol::Json> options;  // as they were asked for, if that is known; may be null
  bool is_upload = false;
  bool samples_only = false;
  std::string upsolves;  // a contest's id
};

// That nothing counts, and how to make an attempt that does. It prints nothing for a ranked
// attempt, or where no contest could have been meant. With --json it goes to standard error.
void print_practice_notice(const CommonFlags& common, const ServerTarget& target,
                           const PracticeRun& run);

// The task's options in the user's contest: an empty object if it changes none, or there is none.
protocol::Json contest_options(const CommonFlags& common, const ServerTarget& target,
                               const std::string& task);

// The ids of the languages that the user's contest takes. Empty for all, and once it is over.
std::vector<std::string> contest_languages(const CommonFlags& common, const ServerTarget& target,
                                           const std::string& task);

// That the contest judges the task with these options, and how to practise with them. Empty if
// there are none.
std::string describe_contest_options(const std::string& task, const protocol::Json& options);

}  // namespace parley::cli
