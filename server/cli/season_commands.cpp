#include "server/cli/season_commands.hpp"

#include <fmt/format.h>

#include <iostream>
#include <memory>

#include "protocol/text.hpp"
#include "server/cli/input.hpp"
#include "server/cli/reading.hpp"
#include "server/contest/exports.hpp"
#include "server/season/student.hpp"
#include "server/season/table.hpp"
#include "server/season/tasks.hpp"

namespace parley::cli {
namespace {

using contest::cells_of;
using protocol::Json;
using protocol::Row;

// What was typed for the command that runs.
struct SeasonOptions {
  std::string season;
  std::string username;
  season::Choice choice;
  std::optional<std::string> best;
  std::string clock_file;
  bool as_json = false;
  bool as_csv = false;
  bool as_spectator = false;
};

std::string shown_name(const Json& person) {
  return person.value("label", person.at("name").get<std::string>());
}

std::string unsettled_lines(const Json& contests) {
  std::string lines;
  for (const Json& contest : contests) {
    if (contest.at("state") == "final") continue;
    lines +=
        fmt::format("The results of {}.\n", fmt::join(cells_of(contest, {"id", "state"}), " are "));
  }
  return lines;
}

std::string seasons_text(const Json& list) {
  std::vector<Row> rows = {{"season", "contests"}};
  for (const Json& season : list.at("seasons")) {
    rows.push_back(
        {season.at("name"), fmt::format("{}", fmt::join(season.at("contests").get<Row>(), ", "))});
  }
  return protocol::format_table(rows);
}

// "80.00+20.00", in brackets if it does not count.
std::string points_and_gain(const Json& points) {
  if (points.is_null()) return "-";
  std::string text = protocol::format_score(points.at("score"));
  if (!points.value("counted", true)) text = '(' + text + ')';
  return points.at("upsolved") == 0 ? text
                                    : text + '+' + protocol::format_score(points.at("upsolved"));
}

std::string table_caveats(const Json& table) {
  std::string lines;
  for (const Json& week : table.at("weeks")) lines += unsettled_lines(week.at("contests"));
  return lines;
}

std::string season_table_text(const Json& table) {
  std::vector<Row> rows = {{"rank", "username", "name", "score"}};
  for (const Json& week : table.at("weeks")) rows[0].push_back(week.at("monday"));
  for (const Json& student : table.at("rows")) {
    Row& row = rows.emplace_back(cells_of(student, {"rank", "username"}));
    row.insert(row.end(), {shown_name(student), points_and_gain(student)});
    for (const Json& week : student.at("weeks")) row.push_back(points_and_gain(week));
  }
  return protocol::format_table(rows, "rll" + std::string(rows[0].size(), 'r')) +
         "+ marks upsolved points, - a week with no contest of theirs" +
         (table.contains("best") ? ", and ( ) one that does not count.\n" : ".\n") +
         table_caveats(table);
}

std::string student_text(const Json& student) {
  const Row keys = {"week", "id", "rank", "contestants"};
  std::vector<Row> rows = {{"week", "contest", "rank", "of", "score", "tasks"}};
  for (const Json& contest : student.at("contests")) {
    Row tasks;
    for (const Json& task : contest.at("tasks"))
      tasks.push_back(task.at("id").get<std::string>() + ' ' + points_and_gain(task));
    Row& row = rows.emplace_back(cells_of(contest, keys));
    row.insert(row.end(), {points_and_gain(contest), fmt::format("{}", fmt::join(tasks, ", "))});
  }
  return protocol::printable(shown_name(student)) + ": " + points_and_gain(student) + '\n' +
         protocol::format_table(rows, "llrrr") + unsettled_lines(student.at("contests"));
}

// Adds a count for each of `keys` to the last row, and gives a line for each that has names.
std::string add_people(std::vector<Row>& rows, const Json& tally, const Row& keys) {
  Row& row = rows.back();
  std::string lines;
  for (const std::string& key : keys) {
    row.push_back(tally.at(key).at("count").dump());
    Row names;
    for (const Json& person : tally.at(key).value("students", Json::array()))
      names.push_back(shown_name(person));
    if (names.empty()) continue;
    lines += protocol::printable(fmt::format("{}{}{}, {}: {}", row[1], row[2].empty() ? "" : " ",
                                             row[2], key, fmt::join(names, ", "))) +
             '\n';
  }
  return lines;
}

std::string season_tasks_text(const Json& season) {
  std::vector<Row> rows = {
      {"contest", "task", "subtask", "solved", "stuck", "untried", "upsolved"}};
  std::string names;
  for (const Json& contest : season.at("contests")) {
    for (const Json& task : contest.at("tasks")) {
      rows.push_back({contest.at("id"), task.at("id"), ""});
      names += add_people(rows, task, {"solved", "stuck", "untried", "upsolved"});
      if (task.at("subtasks").size() < 2) continue;
      for (const Json& subtask : task.at("subtasks")) {
        rows.push_back({"", task.at("id"), subtask.at("name")});
        names += add_people(rows, subtask, {"solved", "stuck"});
        if (subtask.at("name") == task.at("most_stuck"))
          rows.back().insert(rows.back().end(), {"", "", "most are stuck here"});
      }
    }
  }
  return protocol::format_table(rows, "lllrrrr") + names + unsettled_lines(season.at("contests"));
}

}  // namespace

void add_season_commands(CLI::App& app, const std::string& data,
                         const std::function<void(CLI::App&)>& with_data) {
  using contest::Audience;
  using Ask = std::function<protocol::Expected<Json>(const Audience&, const task::Catalog&)>;
  const auto kept = std::make_shared<SeasonOptions>();
  SeasonOptions& options = *kept;
  CLI::App& group = *app.add_subcommand("season", "Add up the contests of a season");
  // The callback keeps the options for as long as the app lives.
  group.require_subcommand(1)->callback([kept] {});

  const auto add = [&](const char* name, const char* help, const Ask& ask,
                       const std::function<std::string(const Json&)>& text_of) -> CLI::App& {
    CLI::App& command = *group.add_subcommand(name, help);
    with_data(command);
    add_clock_file(command, options.clock_file);
    command.add_flag("--json", options.as_json, "Print JSON");
    return *command.callback([&data, &options, ask, text_of] {
      read_folder(data, options.clock_file, options.as_spectator,
                  [&](const Audience& audience, const task::Catalog& catalog) {
                    const Json json = or_throw(ask(audience, catalog));
                    std::cout << (options.as_json ? protocol::dump(json) + '\n' : text_of(json));
                  });
    });
  };
  const auto with_season = [&](CLI::App& command) -> CLI::App& {
    command.add_option("ID", options.season, "The season, as its contests name it")->required();
    return command;
  };

  add(
      "list", "List the seasons",
      [](const Audience& audience, const auto&) { return season::seasons_json(audience.database); },
      seasons_text);

  CLI::App& table = with_season(add(
      "standings", "Show students by weeks, hidden cases included",
      [&options](const Audience& audience, const auto&) {
        return season::table_json(audience, options.season, options.choice.group, options.best);
      },
      [&options](const Json& json) {
        if (!options.as_csv) return season_table_text(json);
        std::cerr << table_caveats(json);
        return season::table_csv(json);
      }));
  table.add_option("--best", options.best, "Count only each student's N best weeks")
      ->type_name("N");
  table.add_flag("--csv", options.as_csv, "Print CSV, for a spreadsheet")->excludes("--json");
  table.add_flag("--public", options.as_spectator, "Only what anyone may see");

  with_season(add(
                  "student", "Show one student's contests",
                  [&options](const Audience& audience, const auto&) {
                    return season::student_json(audience, options.season, options.username);
                  },
                  student_text))
      .add_option("USER", options.username, "A username")
      ->required();

  CLI::App& tasks = with_season(add(
      "tasks", "Show how many solved each task and subtask, and where most are stuck",
      [&options](const Audience& audience, const task::Catalog& catalog) {
        return season::tasks_json(audience, catalog, options.season, options.choice);
      },
      season_tasks_text));
  tasks.add_option("--contest", options.choice.contest, "Only this one, with the students' names");
  for (CLI::App* command : {&table, &tasks})
    command->add_option("--group", options.choice.group, "Only this group's students");
}

}  // namespace parley::cli
