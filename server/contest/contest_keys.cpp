#include "server/contest/contest_keys.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "protocol/options.hpp"
#include "server/contest/contest_file.hpp"
#include "server/contest/durations.hpp"
#include "server/contest/icpc.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/time_zones.hpp"
#include "server/task/practice.hpp"

namespace parley::contest {
namespace {

std::string duration_key(Duration duration) {
  const auto days = std::chrono::floor<std::chrono::days>(duration);
  if (days.count() > 0 && days == duration) return fmt::format("{}d", days.count());
  return format_duration(std::chrono::floor<std::chrono::minutes>(duration));
}

Json task_keys_of(const ContestTask& entry, const Definition& definition,
                  const task::Catalog& catalog) {
  Json keys = {{"id", entry.id}, {"attempts", entry.attempt_limit}};
  if (entry.honour_system) keys["honour_system"] = true;
  const auto task = catalog.find(entry.id);
  if (!task) return keys;
  const protocol::Manifest& manifest = (*task)->manifest();
  if (!entry.accepts_upload ||
      entry.accepts_remote != usually_accepts_remote(manifest, definition, entry.honour_system)) {
    if (entry.accepts_remote) keys["accepts"].push_back("remote");
    if (entry.accepts_upload) keys["accepts"].push_back("upload");
  }
  Json options = protocol::changed_options(manifest, task::options_json(manifest, entry.options));
  if (!options.empty()) keys["options"] = std::move(options);
  return keys;
}

// What a file without the key would get today.
std::string usual_scoring(std::vector<ContestTask> tasks, const task::Catalog& catalog) {
  for (ContestTask& entry : tasks) {
    if (const auto task = catalog.find(entry.id))
      entry.ranks_by_subtask = (*task)->spec().ranks_by_subtask;
  }
  return plainest_scoring(contest_scorings().front().name, tasks);
}

// TOML reads a value as JSON writes it, but for tables, and for DEL, which JSON does not escape.
std::string key_lines(const Json& table, const std::vector<std::string_view>& order) {
  const auto line = [](std::string_view key, const Json& value) {
    return fmt::format("{} = {}\n", key,
                       boost::replace_all_copy(protocol::dump(value), "\x7f", "\\u007f"));
  };
  std::string text;
  for (const std::string_view key : order) {
    const auto value = table.find(key);
    if (value == table.end() || key == "tasks") continue;
    if (!value->is_object()) {
      text += line(key, *value);
      continue;
    }
    for (const auto& item : value->items())
      text += line(fmt::format("{}.{}", key, item.key()), item.value());
  }
  return text;
}

}  // namespace

Json keys_of(const Definition& definition, const task::Catalog& catalog) {
  Json keys = {{"id", definition.id},
               {"title", definition.title},
               {"duration", duration_key(definition.duration)}};
  const auto put_unless_empty = [&](const char* key, const auto& value) {
    if (!value.empty()) keys[key] = value;
  };
  put_unless_empty("time_zone", definition.time_zone);
  put_unless_empty("season", definition.season);
  put_unless_empty("groups", definition.groups);
  put_unless_empty("contestants", definition.contestants);
  put_unless_empty("languages", definition.languages);
  put_unless_empty("time_factors", definition.time_factors);
  if (definition.start) keys["start"] = start_text(*definition.start, definition.time_zone);
  if (definition.open_for) keys["open_for"] = duration_key(*definition.open_for);
  if (definition.freeze) keys["freeze"] = duration_key(*definition.freeze);
  if (definition.hides_standings) keys["standings"] = "hidden";
  if (definition.opens_statements_early) keys["statements"] = "open";
  if (definition.scoring != usual_scoring(definition.tasks, catalog))
    keys["scoring"] = definition.scoring;
  if (is_pass_fail(definition)) keys["penalty"] = whole_minutes(definition.penalty);
  for (const ContestTask& entry : definition.tasks)
    keys["tasks"].push_back(task_keys_of(entry, definition, catalog));
  return keys;
}

std::string file_text(const Json& keys) {
  std::string text = key_lines(keys, top_keys());
  for (const Json& task : keys.at("tasks")) text += "\n[[tasks]]\n" + key_lines(task, task_keys());
  return text;
}

}  // namespace parley::contest
