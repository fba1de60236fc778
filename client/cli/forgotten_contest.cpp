#include "client/cli/forgotten_contest.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <optional>
#include <vector>

#include "client/cli/credentials.hpp"
#include "client/cli/login_file.hpp"
#include "client/cli/output.hpp"
#include "client/cli/practice_notice.hpp"
#include "client/cli/solution_player.hpp"
#include "client/cli/user_files.hpp"

namespace parley::cli {
namespace {

// At home, the school's server is out of reach, and offline practice must not wait long for it.
constexpr int unnamed_server_seconds = 2;

bool is_somebody_there() {
  // A job in the background would be stopped by reading.
  return isatty(STDOUT_FILENO) != 0 && isatty(STDERR_FILENO) != 0 &&
         tcgetpgrp(STDIN_FILENO) == getpgrp();
}

// Completes `common`.
std::vector<OwnContest> contests_taking_uploads(CommonFlags& common, const std::string& task) {
  std::vector<OwnContest> found;
  with_credentials(common, Fallback::latest_login, [&] {
    found = own_contests(common, ServerTarget(common), task);
    return exit_success;
  });
  std::erase_if(found, [](const OwnContest& contest) {
    return contest.phase != "running" || !contest.takes_uploads;
  });
  return found;
}

std::vector<OwnContest> contests_of_latest_login(CommonFlags& common, const std::string& task) try {
  if (!latest_login()) return {};
  common.timeout_seconds = std::min(common.timeout_seconds, unnamed_server_seconds);
  return contests_taking_uploads(common, task);
} catch (const std::runtime_error& failure) {
  warn(fmt::format("cannot tell whether a contest of yours is running: {}", failure.what()));
  return {};
}

// Empty for practice.
std::optional<std::string> chosen_contest(const std::vector<OwnContest>& contests,
                                          const std::string& task) {
  const bool is_one = contests.size() == 1;
  fmt::print(stderr, "You gave no --contest, but {} is in your running {}:\n",
             protocol::printable(task), is_one ? "contest" : "contests");
  for (std::size_t i = 0; i < contests.size(); ++i) {
    fmt::print(stderr, "  {}{} ({})\n", is_one ? "" : fmt::format("{}. ", i + 1),
               protocol::printable(contests[i].title), protocol::printable(contests[i].id));
  }
  while (true) {
    fmt::print(stderr, "Should this upload count? Type {}, or n to practise: ",
               is_one ? "y to use an attempt" : "a contest's number to use an attempt in it");
    const auto line = read_users_line();
    if (!line) fail("there was no answer, so nothing was sent");
    const std::string answer = boost::to_lower_copy(boost::trim_copy(*line));
    if (answer == "n" || answer == "no") return std::nullopt;
    if (is_one && (answer == "y" || answer == "yes")) return contests.front().id;
    for (std::size_t i = 0; !is_one && i < contests.size(); ++i) {
      if (answer == std::to_string(i + 1)) return contests[i].id;
    }
  }
}

}  // namespace

void ask_for_forgotten_contest(CommonFlags& common, const PlayFlags& flags) {
  if (common.json || !is_somebody_there()) return;
  require_solution(flags.solution);
  CommonFlags online = common;
  const std::vector<OwnContest> contests =
      (common.server ? contests_taking_uploads : contests_of_latest_login)(online, flags.task);
  if (contests.empty()) return;
  common.contest = chosen_contest(contests, flags.task);
  if (common.contest) common.server = online.server;
}

}  // namespace parley::cli
