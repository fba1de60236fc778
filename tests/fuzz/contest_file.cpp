// An input is a contest file. Its packages are not loaded: fuzz_package does that.
#include "server/contest/contest_file.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "protocol/json.hpp"
#include "server/contest/contest_keys.hpp"
#include "server/games/registry.hpp"
#include "server/task/practice.hpp"
#include "tests/fuzz/support/checks.hpp"

namespace parley::fuzz {
namespace {

using protocol::Json;

const task::Task& refuse_package(const std::string& path, const formats::Settings& settings) {
  require(settings.time_limit.value_or(base::Duration(1)) > base::Duration(),
          "a time limit is positive");
  throw task::BrokenPackage(path, "there is no such package");
}

void check_refusal(const protocol::Error& error, std::string_view input) {
  if (input.size() > contest::max_contest_file_bytes)
    return require(error.code == protocol::code::too_large, "a large file is too_large");
  constexpr std::string_view start = "c.toml, line ";
  require(error.code == protocol::code::bad_message && error.message.starts_with(start),
          "a refusal is bad_message, and names the file", error.message);
  const auto line = std::stoul(error.message.substr(start.size()));
  require(line >= 1 && line <= lines_of(input).size(), "a refusal names a line of the file",
          error.message);
}

void check_tasks(const std::vector<contest::ContestTask>& listed) {
  require(!listed.empty(), "a contest has a task");
  std::set<std::string> ids;
  for (const contest::ContestTask& task : listed) {
    const task::Task* known = games::find_built_in(task.id);
    require(known != nullptr && ids.insert(task.id).second, "a task exists, and is listed once");
    require(task.attempt_limit > 0 && (task.accepts_remote || task.accepts_upload),
            "a task can be attempted");
    const protocol::Manifest& manifest = known->manifest();
    require(!task.accepts_remote || manifest.roles.size() == 1 || task.honour_system,
            "several roles are played remotely only on the honour system");
    const auto options = task::read_options(manifest, task::options_json(manifest, task.options));
    require(options && *options == task.options, "a task's options are legal and complete");
  }
}

void check_definition(const contest::Definition& definition) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_';
  };
  require(!definition.id.empty() && std::ranges::all_of(definition.id, is_plain),
          "an id is fit for an address and a file's name", definition.id);
  const base::Duration freeze = definition.freeze.value_or(base::Duration());
  require(definition.duration > base::Duration() && freeze >= base::Duration() &&
              freeze <= definition.duration,
          "a contest takes time, and freezes within it");
  require(!base::iso_time(definition.start.value_or(base::Time()) + definition.duration).empty(),
          "its end can be written");
  check_tasks(definition.tasks);
  const std::string stored = Json(definition).dump();  // throws unless it is UTF-8
  require_same(stored, Json(Json::parse(stored).get<contest::Definition>()).dump(),
               "a definition is read as it was stored");
}

}  // namespace

void run(std::string_view input) {
  static const task::Catalog catalog({games::built_in().begin(), games::built_in().end()});
  const auto file = contest::parse_contest_file(input, "c.toml", catalog, refuse_package);
  if (!file) return check_refusal(file.error(), input);
  check_definition(*file);
  const std::string written = contest::file_text(contest::keys_of(*file, catalog));
  const auto again = contest::parse_contest_file(written, "c.toml", catalog);
  // Writing may lengthen a file beyond its limits, or move a start beyond the year 9999.
  if (again)
    require_same(Json(*file).dump(), Json(*again).dump(), "a contest is read as it was written");
}

}  // namespace parley::fuzz
