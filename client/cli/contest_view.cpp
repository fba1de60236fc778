#include "client/cli/contest_view.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <vector>

#include "client/cli/output.hpp"
#include "client/cli/practice_notice.hpp"
#include "client/cli/record_view.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"

namespace parley::cli {
namespace {

using protocol::format_table;
using protocol::Json;
using protocol::printable;
using protocol::Row;

constexpr std::size_t attempts_in_status = 10;
constexpr std::size_t messages_in_status = 3;
constexpr const char* visible_cases_note =
    "Points are for the visible cases only; hidden cases are added when the contest ends.\n";
constexpr const char* frozen_cases_note =
    "Points are for the visible cases only; hidden cases are added when the freeze is lifted.\n";
constexpr const char* icpc_upsolved_note =
    "What is in [brackets] is with upsolving, which changes no rank.\n";
constexpr const char* upsolved_note =
    "Points in [brackets] are with upsolving, which changes no score or rank.\n";

std::time_t seconds_of(const std::string& iso_time) {
  std::tm parts{};
  if (strptime(iso_time.c_str(), "%Y-%m-%dT%H:%M:%S", &parts) == nullptr) {
    fail("the server gave a time that is none: {}", iso_time);
  }
  return timegm(&parts);
}

std::string span_of(std::time_t seconds) {
  const auto minutes = seconds / 60;
  if (minutes < 60) return fmt::format("{} min {} s", minutes, seconds % 60);
  return fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string span_in(const Json& milliseconds) {
  return span_of(milliseconds.get<std::time_t>() / 1000);
}

// For one who has no clock in it.
std::string homework_line(const Json& contest) {
  const Json& homework = contest.at("homework");
  const std::string length = span_in(contest.at("duration_ms"));
  if (homework.at("opens").is_null())
    return fmt::format("Homework that the coach will open. Each student has {}.", length);
  const std::string closes = local_time(homework.at("closes"));
  if (!may_begin(contest)) {
    return fmt::format("Homework, open from {} until {}. Each student has {}.",
                       local_time(homework.at("opens")), closes, length);
  }
  return fmt::format(
      "Homework, open until {}. If you begin now, you have {}.\n"
      "To start your clock, which cannot be paused: parley begin --contest {}",
      closes, span_in(homework.at("would_have_ms")), printable(contest.value("id", "")));
}

std::string closed_tasks_note(const Json& contest) {
  if (contest.value("tasks_withheld", false))
    return "\nThe tasks are shown only to those who have had them in a contest.\n";
  return contest.contains("homework") ? "\nA student sees the tasks when she begins.\n"
                                      : "\nThe tasks are shown when the contest starts.\n";
}

std::string clock_line(const Json& contest) {
  if (contest.contains("homework") && contest.at("phase") != "over" &&
      (contest.at("start").is_null() ||
       (contest.at("is_contestant") == false && contest.at("homework").at("begun") == false)))
    return homework_line(contest);
  const auto until = [&](const char* moment) {
    return span_of(seconds_of(contest.at(moment)) - seconds_of(contest.at("now")));
  };
  if (contest.at("phase") == "running") {
    return fmt::format("Running: {} left, until {}.", until("end"), local_time(contest.at("end")));
  }
  if (contest.at("phase") == "over") return "Over since " + local_time(contest.at("end")) + ".";
  const std::string length = span_in(contest.at("duration_ms"));
  if (contest.at("start").is_null()) {
    return fmt::format("Starts when the coach starts it, and lasts {}.", length);
  }
  return fmt::format("Starts in {}, at {}, and lasts {}.", until("start"),
                     local_time(contest.at("start")), length);
}

// The title, where the viewer's own clock stands, and any notes on it.
std::string describe_clock(const Json& contest) {
  std::string text = printable(contest.value("title", "") + " (" + contest.value("id", "") + ")") +
                     '\n' + clock_line(contest) + '\n';
  if (contest.value("virtual", "") == "running")
    text += "This is your virtual sitting, ranked against the old results at the same minute.\n";
  if (contest.value("virtual", "") == "over") text += "Your virtual sitting is over.\n";
  if (const auto freeze = protocol::get_if<std::string>(contest, "freezes_at"))
    text += "The standings freeze at " + local_time(*freeze) + ".\n";
  if (contest.at("phase") == "over" && contest.value("awaits_confirmation", false))
    text += "The results are shown once an organiser has confirmed the server's clock.\n";
  for (const Json& warning : contest.value("warnings", Json::array()))
    text += "Note: " + printable(warning.get<std::string>()) + ".\n";
  return text;
}

std::string describe_languages(const Json& contest) {
  std::string text;
  if (contest.contains("languages")) {
    const std::vector<std::string> ids = contest.at("languages");
    text += printable(fmt::format("Languages: {}.", fmt::join(ids, ", "))) + '\n';
  }
  std::vector<std::string> factors;
  for (const auto& [id, factor] : contest.value("time_factors", std::map<std::string, double>()))
    factors.push_back(fmt::format("{:g} for {}", factor, id));
  if (factors.empty()) return text;
  return text +
         printable(
             fmt::format("A task's time limit is multiplied by {}.", fmt::join(factors, ", "))) +
         '\n';
}

std::string score_in(const Json& object) { return protocol::format_score(object.at("score")); }

// Follows a score, if upsolving has done better.
std::string upsolved_in(const Json& object, const char* key = "upsolved") {
  const double later = object.value(key, 0.0);
  return later > object.at("score") ? " [" + protocol::format_score(later) + "]" : "";
}

std::string queries_in(const Json& object) {
  const auto queries = protocol::get_if<long long>(object, "queries");
  return queries ? fmt::to_string(*queries) : "-";
}

bool is_icpc(const Json& contest) { return contest.value("scoring", "") == "icpc"; }

// Of a row or a status under ICPC rules.
std::string solved_in(const Json& entry) {
  const Json& cells = entry.at("tasks");
  const auto later = std::count_if(cells.begin(), cells.end(), [](const Json& cell) {
    return cell.contains("minute") || !upsolved_in(cell).empty();
  });
  const int solved = entry.at("solved");
  return later > solved ? fmt::format("{} [{}]", solved, later) : fmt::to_string(solved);
}

// The two columns of a cell.
Row result_in(const Json& cell) {
  if (!cell.contains("rejected")) {
    return {(cell.value("scored", !cell.at("queries").is_null()) ? score_in(cell) : "-") +
                upsolved_in(cell),
            queries_in(cell)};
  }
  const std::string minute = cell.contains("minute") ? protocol::dump(cell.at("minute")) : "-";
  return {
      (cell.contains("first") ? "*" : "") + minute + (upsolved_in(cell).empty() ? "" : " [solved]"),
      protocol::dump(cell.at("rejected"))};
}

Row standings_row(const Json& entry, const Json& tasks) {
  Row row = {protocol::dump(entry.at("rank")), entry.value("label", entry.at("name"))};
  if (entry.contains("solved")) {
    row.insert(row.end(), {solved_in(entry), protocol::dump(entry.at("penalty"))});
  } else {
    row.push_back(score_in(entry) + upsolved_in(entry, "with_upsolved"));
  }
  if (entry.contains("virtual")) row[1] += " (virtual)";
  std::vector<std::string> pending;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const Json& cell = entry.at("tasks").at(i);
    for (const std::string& text : result_in(cell)) row.push_back(text);
    if (const int count = cell.at("pending"); count > 0) {
      pending.push_back(fmt::format("{} at {}", count, tasks.at(i).value("id", "")));
    }
  }
  row.push_back(fmt::format("{}", fmt::join(pending, ", ")));
  return row;
}

std::string standings_table(const Json& standings) {
  const Json& tasks = standings.at("tasks");
  Row heading =
      is_icpc(standings) ? Row{"Rank", "Name", "Solved", "Penalty"} : Row{"Rank", "Name", "Points"};
  for (const Json& task : tasks) {
    heading.insert(heading.end(),
                   {task.value("id", ""), is_icpc(standings) ? "Rejected" : "Queries"});
  }
  std::vector<Row> rows = {heading};
  bool has_pending = false;
  Json entries = standings.at("rows");
  for (const Json& entry : standings.value("virtual_rows", Json::array())) entries.push_back(entry);
  for (const Json& entry : entries) {
    rows.push_back(standings_row(entry, tasks));
    has_pending = has_pending || !rows.back().back().empty();
  }
  if (has_pending) rows.front().emplace_back("Pending");
  return format_table(rows, "rl" + std::string(heading.size() - 2, 'r'));
}

bool hides_cases(const Json& contest) {
  const Json& tasks = contest.at("tasks");
  return std::any_of(tasks.begin(), tasks.end(),
                     [](const Json& task) { return task.contains("has_hidden_cases"); });
}

std::string standings_notes(const Json& standings) {
  std::string notes;
  if (is_icpc(standings)) {
    notes += fmt::format(
        "A task shows the minute of its solve, and * marks the first. Each rejected attempt "
        "before it adds {} min.\n",
        standings.at("penalty_per_rejection").get<int>());
  }
  const std::string showing = standings.at("standings");
  if (const auto frozen_at = protocol::get_if<std::string>(standings, "frozen_at")) {
    notes += "Frozen at " + local_time(*frozen_at) + ": later attempts are pending.\n";
  } else if (showing != "live") {
    notes += "You see everything; for contestants the standings are " + printable(showing) + ".\n";
  }
  if (standings.at("visible_cases_only") == true && hides_cases(standings))
    notes += standings.at("sealed") == true ? visible_cases_note : frozen_cases_note;
  const Json& rows = standings.at("rows");
  if (std::any_of(rows.begin(), rows.end(),
                  [](const Json& row) { return !upsolved_in(row, "with_upsolved").empty(); }))
    notes += is_icpc(standings) ? icpc_upsolved_note : upsolved_note;
  if (standings.contains("virtual_rows"))
    notes += "A virtual sitting has the rank that it would have had, and changes no other.\n";
  for (const Json& task : standings.at("tasks")) {
    if (task.at("honour_system") == false) continue;
    notes += printable(task.value("id", "")) +
             " is on the honour system: the server cannot check that remote play kept its rules.\n";
  }
  return notes.empty() ? "" : '\n' + notes;
}

std::string task_table(const Json& status) {
  const Json& tasks = status.at("tasks");
  std::vector<Row> rows = {{"Task", is_icpc(status) ? "Solved in minute" : "Points",
                            is_icpc(status) ? "Rejected" : "Queries", "Attempts used", "Left",
                            "Pending", "Accepts"}};
  for (const Json& task : tasks) {
    std::vector<std::string> commands;
    for (const Json& way : task.at("accepts")) {
      commands.emplace_back(way == "remote" ? "play" : "submit");
    }
    const int used = task.at("attempts");
    const Row result = is_icpc(status) ? result_in(task)
                                       : Row{score_in(task) + upsolved_in(task), queries_in(task)};
    rows.push_back({task.at("id"), result[0], result[1], fmt::to_string(used),
                    fmt::to_string(std::max(0, task.at("attempt_limit").get<int>() - used)),
                    protocol::dump(task.at("pending")),
                    fmt::format("{}", fmt::join(commands, ", "))});
  }
  return format_table(rows, "lrrrrr");
}

std::string attempt_table(const Json& attempts) {
  if (attempts.empty()) return "";
  std::vector<Row> rows = {{"ID", "Time", "Task", "Points", "Result"}};
  for (const Json& attempt : attempts) {
    if (rows.size() > attempts_in_status) break;
    rows.push_back({attempt.at("id"), local_time(attempt.at("created_at")), attempt.at("task"),
                    points_with_maximum(attempt),
                    attempt.value("verdict", attempt.value("state", "")) +
                        (attempt.at("charged") == true ? "" : " (not charged)") +
                        (attempt.contains("virtual") ? " (virtual)" : "")});
  }
  return format_table(rows, "lllr");
}

// A late answer to an early question is news too.
std::string latest_news(const Json& messages) {
  std::multimap<std::string, const Json*> news;  // by time
  for (const Json& message : messages) {
    if (message.at("kind") == "question" && !message.contains("answer")) continue;
    news.emplace(message.value("answered_at", message.value("created_at", "")), &message);
  }
  std::size_t older = 0;
  for (; news.size() > messages_in_status; ++older) news.erase(news.begin());
  std::string text;
  for (const auto& [time, message] : news) text += describe_message(*message);
  return older == 0 ? text : text + fmt::format("\n`parley messages` shows {} more.\n", older);
}

}  // namespace

std::string local_time(const std::string& iso_time) {
  return fmt::format("{:%F %T}", fmt::localtime(seconds_of(iso_time)));
}

std::string points_with_maximum(const Json& attempt) {
  if (!attempt.contains("score")) return "-";
  const double maximum = attempt.value("max_score", 0.0);
  return score_in(attempt) + (maximum == 0 ? "" : fmt::format(" / {:g}", maximum));
}

bool may_begin(const Json& contest) {
  return contest.contains("homework") && contest.at("homework").contains("would_have_ms");
}

std::string describe_standings(const Json& standings) {
  const std::string clock = describe_clock(standings);
  if (standings.at("tasks").empty()) return clock + closed_tasks_note(standings);
  if (standings.at("standings") == "hidden" && standings.at("rows").empty()) {
    return clock + "\nThe standings are hidden. `parley status` shows your own points.\n";
  }
  if (standings.contains("homework") && standings.at("phase") == "running" &&
      standings.at("rows").empty()) {
    return clock +
           "\nThe standings are shown once your own time has run out. `parley status` shows your "
           "points.\n";
  }
  return clock + '\n' + standings_table(standings) + standings_notes(standings);
}

std::string describe_status(const Json& status) {
  std::string text = describe_clock(status) + describe_languages(status);
  if (status.at("is_contestant") == false) text += "You are not one of its contestants.\n";
  if (status.at("tasks").empty()) {
    text += closed_tasks_note(status);
  } else {
    const std::string upsolved = upsolved_in(status, "with_upsolved");
    const std::string total = is_icpc(status)
                                  ? fmt::format("solved {}, with a penalty of {} min",
                                                solved_in(status), status.at("penalty").get<int>())
                                  : score_in(status) + upsolved + " points";
    text +=
        fmt::format("\n{}\nYou have {}.\n{}", task_table(status), total,
                    status.at("sealed") == true && hides_cases(status) ? visible_cases_note : "");
    if (!upsolved.empty()) text += is_icpc(status) ? icpc_upsolved_note : upsolved_note;
  }
  for (const Json& task : status.at("tasks"))
    text += describe_contest_options(task.at("id"), task.value("options", Json::object()));
  return text +
         section("The latest attempts (`parley result ID` shows one)",
                 attempt_table(status.at("attempts"))) +
         latest_news(status.at("messages"));
}

std::string describe_message(const Json& message) {
  const std::string time = local_time(message.at("created_at"));
  if (message.at("kind") == "announcement") {
    return section("Announcement at " + time, message.at("text"));
  }
  const std::string asker = message.contains("user") ? " by " + message.value("user", "") : "";
  const std::string question =
      section(printable(fmt::format("Question {}{} at {}", message.value("id", ""), asker, time)),
              message.at("text"));
  if (!message.contains("answer")) return question + "Not answered yet.\n";
  const std::string heading =
      fmt::format("Answer{} at {}", message.at("public") == true ? " for everyone" : "",
                  local_time(message.at("answered_at")));
  return question + section(heading, message.at("answer")).substr(1);
}

}  // namespace parley::cli
