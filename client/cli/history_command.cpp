// `parley history`: one page of a user's uploads and games.
#include <fmt/core.h>

#include <vector>

#include "client/cli/contest_view.hpp"
#include "client/cli/output.hpp"
#include "client/cli/repeat_command.hpp"
#include "client/cli/server_target.hpp"
#include "client/sdk/accounts.hpp"
#include "protocol/table.hpp"

namespace parley::cli {
namespace {

using protocol::Json;

std::string what_it_counts_for(const Json& entry) {
  if (entry.contains("contest"))
    return entry.value("contest", "") + (entry.contains("virtual") ? " (virtual)" : "");
  if (entry.contains("upsolves")) return entry.value("upsolves", "") + " (upsolving)";
  if (entry.contains("samples_only")) return "practice (samples only)";
  return entry.contains("single_case") ? "practice (one case)" : "practice";
}

std::string history_table(const Json& entries) {
  std::vector<protocol::Row> rows = {{"ID", "Time", "Task", "Kind", "Points", "Result", "For"}};
  for (const Json& entry : entries) {
    rows.push_back({entry.at("id"), local_time(entry.at("created_at")), entry.at("task"),
                    entry.at("kind"), points_with_maximum(entry),
                    entry.value("verdict", entry.value("state", "")), what_it_counts_for(entry)});
  }
  return protocol::format_table(rows, "llllr");
}

}  // namespace

int show_history(const CommonFlags& common, const HistoryFlags& flags) {
  const Json history =
      sdk::history(ServerTarget(common).server(), {flags.user, flags.task, flags.before});
  if (history.at("entries").empty())
    return print_answer(common, history, "There are no uploads or games to show.\n");
  std::string text =
      history_table(history.at("entries")) +
      "\n`parley result ID` shows an upload or a suite, and `parley replay ID` a game.\n";
  if (const auto next = protocol::get_if<std::string>(history, "next")) {
    std::vector<std::string> words = {"history", "--before", *next};
    if (flags.task) words.insert(words.end(), {"--task", *flags.task});
    if (flags.user) words.insert(words.end(), {"--user", *flags.user});
    text += fmt::format("To see older ones: {}\n", command_line(common, words));
  }
  return print_answer(common, history, text);
}

}  // namespace parley::cli
