#include "server/cli/contest_files.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <iostream>
#include <map>
#include <stdexcept>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/input.hpp"
#include "server/contest/durations.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/time_zones.hpp"

namespace parley::cli {
namespace {

using protocol::Json;
using protocol::Row;

// A package's path starts from the file's folder.
protocol::Expected<contest::Definition> parse(const std::string& path, NamedTasks& tasks) {
  return contest::parse_contest_file(
      read_input(path, contest::max_contest_file_bytes + 1), input_name(path), tasks.catalog(),
      [&](const std::string& package, const formats::Settings& settings) -> const task::Task& {
        return tasks.load(std::filesystem::path(path).parent_path() / package, settings);
      });
}

// Empty if the contest is started by command.
std::vector<std::pair<std::string, base::Time>> schedule_of(const contest::Definition& definition) {
  contest::Contest contest;
  contest.definition = definition;
  const auto window = contest.window();
  if (!window) return {};
  const auto freeze = contest.freeze_time();
  if (!freeze) return {{"start", window->start}, {"end", window->end}};
  return {{"start", window->start}, {"freeze", *freeze}, {"end", window->end}};
}

Json summary_json(const contest::Definition& definition) {
  Json json = {{"ok", true}, {"contest", definition}, {"schedule", Json::object()}};
  for (const auto& [event, time] : schedule_of(definition)) {
    Json& times = json["schedule"][event] = {{"utc", base::iso_time(time)}};
    if (!definition.time_zone.empty())
      times["local"] = contest::wall_clock_text(time, definition.time_zone);
  }
  return json;
}

Row task_row(const contest::ContestTask& task) {
  std::vector<std::string> facts = {protocol::counted(task.attempt_limit, "attempt", "attempts")};
  if (task.accepts_upload) facts.emplace_back("by upload");
  if (task.accepts_remote) facts.emplace_back("by remote play");
  if (task.honour_system) facts.emplace_back("on the honour system");
  return {"task", fmt::format("{}: {}", task.id, fmt::join(facts, ", "))};
}

std::string summary_text(const contest::Definition& definition) {
  const auto length = [](base::Duration duration) {
    return contest::format_duration(std::chrono::floor<std::chrono::minutes>(duration));
  };
  std::vector<Row> rows = {{"contest", fmt::format("{}: {}", definition.id, definition.title)}};
  for (const auto& [event, time] : schedule_of(definition)) {
    std::string text = contest::wall_clock_text(time, "UTC");
    if (!definition.time_zone.empty())
      text += " = " + contest::wall_clock_text(time, definition.time_zone);
    rows.push_back({event, text});
  }
  if (!definition.start) {
    rows.push_back({"start", "by command: parley-server contest start " + definition.id});
    if (definition.freeze)
      rows.push_back({"freeze", length(*definition.freeze) + " before the end"});
  }
  if (definition.open_for) rows.push_back({"open for", length(*definition.open_for)});
  rows.push_back({"duration", length(definition.duration) +
                                  (definition.open_for ? ", from when each student begins" : "")});
  if (is_pass_fail(definition))
    rows.push_back({"penalty", length(definition.penalty) + " for each rejected attempt"});
  if (!definition.languages.empty())
    rows.push_back({"languages", fmt::format("{}", fmt::join(definition.languages, ", "))});
  for (const auto& [id, factor] : definition.time_factors)
    rows.push_back({"time factor", fmt::format("{:g} for {}", factor, id)});
  for (const contest::ContestTask& task : definition.tasks) rows.push_back(task_row(task));
  return protocol::format_table(rows);
}

}  // namespace

contest::Definition read_contest_file(
    const std::string& path, const std::filesystem::path& data,
    const std::function<void(const contest::Definition&)>& rehearse) {
  NamedTasks tasks(data);
  contest::Definition definition = or_throw(parse(path, tasks));
  if (!tasks.has_packages()) return definition;
  rehearse(definition);
  library::Library library(store::DataFolder::create(data));
  std::optional<OwnJudge> own_judge;
  if (tasks.needs_judge()) own_judge.emplace(library, "");
  const auto sentences = tasks.add_to(
      library, {.judge = own_judge ? &own_judge->get() : nullptr, .threads = core_count()});
  for (const std::string& sentence : sentences) std::cout << protocol::printable(sentence) << '\n';
  return definition;
}

std::vector<contest::Definition> read_contest_files(const std::vector<std::string>& paths,
                                                    NamedTasks& tasks) {
  std::vector<contest::Definition> definitions;
  std::map<std::string, std::string> path_of_id;
  for (const std::string& path : paths) {
    const auto& definition = definitions.emplace_back(or_throw(parse(path, tasks)));
    if (const auto [first, is_new] = path_of_id.emplace(definition.id, path); !is_new) {
      throw std::runtime_error(fmt::format("{} and {} both have the id {}; change one",
                                           first->second, path, definition.id));
    }
  }
  return definitions;
}

int check_contest_file(const std::string& path, NamedTasks& tasks, bool as_json) {
  const auto file = parse(path, tasks);
  if (as_json) {
    const Json json =
        file ? summary_json(*file) : Json{{"ok", false}, {"message", file.error().message}};
    std::cout << protocol::dump(json) << '\n';
  } else if (file) {
    std::cout << summary_text(*file);
  } else {
    std::cerr << protocol::printable(file.error().message) << '\n';
  }
  return file ? 0 : 1;
}

}  // namespace parley::cli
