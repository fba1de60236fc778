// The commands that follow a contest: begin, finish, standings, status, messages and ask.
#include <fmt/format.h>

#include <vector>

#include "client/cli/contest_view.hpp"
#include "client/cli/output.hpp"
#include "client/cli/repeat_command.hpp"
#include "client/cli/server_target.hpp"
#include "client/sdk/contests.hpp"
#include "protocol/text.hpp"

namespace parley::cli {
namespace {

using protocol::Json;

std::string chosen_contest(const sdk::Server& server, const CommonFlags& common) {
  if (common.contest) return *common.contest;
  std::vector<std::string> all;
  std::vector<std::string> running;
  std::vector<std::string> own;
  std::vector<std::string> to_begin;
  for (const Json& contest : sdk::contests(server)) {
    all.push_back(contest.at("id"));
    if (contest.at("phase") == "running") running.push_back(all.back());
    if (contest.at("phase") == "running" && contest.at("is_contestant") == true)
      own.push_back(all.back());
    if (may_begin(contest)) to_begin.push_back(all.back());
  }
  if (all.empty()) fail("this server has no contest");
  if (all.size() == 1) return all.front();
  if (own.size() == 1) return own.front();
  if (own.empty() && to_begin.size() == 1) return to_begin.front();
  if (running.size() == 1) return running.front();
  fail("say which contest, with --contest: {}", fmt::join(all, ", "));
}

// A clock cannot be stopped, so the homework is never guessed.
[[noreturn]] void fail_for_unnamed_homework(const sdk::Server& server) {
  std::vector<std::string> ids;
  for (const Json& contest : sdk::contests(server)) {
    if (may_begin(contest)) ids.push_back(contest.at("id"));
  }
  if (ids.empty()) fail("say which contest, with --contest; no homework waits for you to begin");
  fail("say which homework, with --contest: {}", fmt::join(ids, ", "));
}

}  // namespace

int begin_homework(const CommonFlags& common) {
  const sdk::Server server = ServerTarget(common).server();
  if (!common.contest) fail_for_unnamed_homework(server);
  const Json contest = sdk::begin_homework(server, *common.contest);
  return common.json ? print_answer(common, contest, "") : show_status(common);
}

int begin_sitting(const CommonFlags& common) {
  const Json contest = sdk::begin_sitting(ServerTarget(common).server(), common.contest.value());
  return common.json ? print_answer(common, contest, "") : show_status(common);
}

int finish_sitting(const CommonFlags& common) {
  const Json contest = sdk::finish_sitting(ServerTarget(common).server(), common.contest.value());
  return common.json ? print_answer(common, contest, "") : show_standings(common);
}

int show_standings(const CommonFlags& common) {
  const sdk::Server server = ServerTarget(common).server();
  const Json standings = sdk::standings(server, chosen_contest(server, common));
  return print_answer(common, standings, describe_standings(standings));
}

int show_status(const CommonFlags& common) {
  const sdk::Server server = ServerTarget(common).server();
  const std::string contest = chosen_contest(server, common);
  Json status = sdk::contest_status(server, contest);
  status["attempts"] = sdk::recent_attempts(server, contest);
  status["messages"] = sdk::messages(server, contest);
  return print_answer(common, status, describe_status(status));
}

int show_messages(const CommonFlags& common) {
  const sdk::Server server = ServerTarget(common).server();
  const Json messages = sdk::messages(server, chosen_contest(server, common));
  std::string text;
  for (const Json& message : messages) text += describe_message(message);
  return print_answer(common, {{"messages", messages}},
                      text.empty() ? "There are no messages.\n" : text.substr(1));
}

int ask_question(const CommonFlags& common, const std::vector<std::string>& words) {
  const sdk::Server server = ServerTarget(common).server();
  const std::string contest = chosen_contest(server, common);
  const std::string id = sdk::ask(server, contest, fmt::format("{}", fmt::join(words, " ")));
  return print_answer(
      common, {{"id", id}},
      fmt::format("Question {} was sent. To see the answer: {}\n", protocol::printable(id),
                  command_line(common, {"messages", contest})));
}

}  // namespace parley::cli
