#include "client/cli/practice_notice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "client/cli/login_file.hpp"
#include "client/cli/output.hpp"
#include "client/cli/repeat_command.hpp"
#include "client/sdk/contests.hpp"
#include "protocol/options.hpp"
#include "protocol/text.hpp"

namespace parley::cli {
namespace {

using protocol::Json;
using protocol::printable;

// Of those that have the task and the user: one that is running, or else the newest.
std::optional<OwnContest> own_contest(const CommonFlags& common, const ServerTarget& target,
                                      const std::string& task) {
  const std::vector<OwnContest> all = own_contests(common, target, task);
  if (all.empty()) return std::nullopt;
  const auto running = std::ranges::find(all, "running", &OwnContest::phase);
  return running != all.end() ? *running : all.back();
}

std::string advice(const OwnContest& contest, const PracticeRun& run) {
  const std::string id = shell_word(contest.id);
  std::string text;
  if (contest.phase == "running")
    text = fmt::format("To make an attempt that counts, add --contest {}.\n", id);
  if (contest.phase == "over") text = fmt::format("Your time in {} is over.\n", id);
  if (!run.options) return text;
  const Json asked = run.options->is_object() ? *run.options : Json::object();
  if (protocol::changed_options(run.task, asked) == contest.options) return text;
  return text + describe_contest_options(run.task.id, contest.options);
}

std::string notice(const CommonFlags& common, const ServerTarget& target, const PracticeRun& run) {
  if (!common.server) {
    return run.is_upload && latest_login()
               ? "This is practice on this computer: nothing is sent, and nothing counts.\n"
                 "To make an attempt that counts, add --contest ID.\n"
               : "";
  }
  if (!run.upsolves.empty()) {
    return fmt::format(
        "This is upsolving: it meets all the cases of {}, under its options.\n"
        "Its points show beside your score there, and do not change it.\n",
        printable(run.upsolves));
  }
  const auto contest = own_contest(common, target, run.task.id);
  // Remote play of a package always meets the samples alone, and its report says so.
  if (!contest && !(run.samples_only && run.is_upload)) return "";
  return (run.samples_only ? "Only the samples are run, and nothing counts: this is practice.\n"
                           : "This is practice, so nothing counts.\n") +
         (contest ? advice(*contest, run) : "");
}

}  // namespace

std::vector<OwnContest> own_contests(const CommonFlags& common, const ServerTarget& target,
                                     const std::string& task) {
  if (common.token.empty()) return {};
  std::vector<OwnContest> found;
  for (const Json& contest : sdk::contests(target.server())) {
    if (contest.at("is_contestant") == false) continue;
    for (const Json& entry : contest.at("tasks")) {
      if (entry.at("id") != task) continue;
      const std::vector<std::string> accepts = entry.at("accepts");
      found.push_back({contest.at("id"), contest.at("title"), contest.at("phase"),
                       entry.value("options", Json::object()),
                       contest.value("languages", std::vector<std::string>()),
                       std::ranges::count(accepts, "upload") > 0});
    }
  }
  return found;
}

void print_practice_notice(const CommonFlags& common, const ServerTarget& target,
                           const PracticeRun& run) {
  if (common.contest) return;
  const std::string text = notice(common, target, run);
  if (!text.empty()) print_aside(common, text + '\n');
}

Json contest_options(const CommonFlags& common, const ServerTarget& target,
                     const std::string& task) {
  const auto contest = own_contest(common, target, task);
  return contest ? contest->options : Json::object();
}

std::vector<std::string> contest_languages(const CommonFlags& common, const ServerTarget& target,
                                           const std::string& task) {
  const auto contest = own_contest(common, target, task);
  return contest && contest->phase != "over" ? contest->languages : std::vector<std::string>();
}

std::string describe_contest_options(const std::string& task, const Json& options) {
  if (options.empty()) return "";
  return fmt::format("The contest judges {} with {}.\nTo practise the same way, add --options {}\n",
                     printable(task), protocol::describe_options(options),
                     shell_word(protocol::dump(options)));
}

}  // namespace parley::cli
