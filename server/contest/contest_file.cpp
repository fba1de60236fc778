#include "server/contest/contest_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "protocol/text.hpp"
#include "server/contest/durations.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/time_zones.hpp"
#include "server/contest/toml_reader.hpp"
#include "server/judge/solution_build.hpp"
#include "server/library/package.hpp"

namespace parley::contest {
namespace {

constexpr std::size_t max_title_characters = 200;
constexpr std::size_t max_season_characters = 64;
constexpr int max_attempts = 10000;
constexpr std::chrono::minutes max_penalty = std::chrono::days(1);
constexpr double min_time_factor = 0.1;
constexpr double max_time_factor = 20;

// It goes into addresses, commands and the names of files.
std::string read_id(TomlReader& top) {
  std::string id = top.text("id").value_or("");
  if (!library::is_valid_id(id)) {
    const std::string fault =
        id.empty() ? "" : fmt::format("\"{}\" will not do; ", protocol::shorten(id, 80));
    top.reject("id",
               fmt::format("{}{} needs an id of up to {} of a-z, A-Z, 0-9, - and _, "
                           "as in id = \"friday\"{}",
                           fault, id.empty() ? "the contest" : "it", library::max_id_characters,
                           id.empty() ? " above the first [[tasks]]" : ""),
               fmt::format("use 1 to {} of a-z, A-Z, 0-9, - and _, with no spaces",
                           library::max_id_characters));
  }
  return id;
}

std::string read_season(TomlReader& top) {
  const toml::node* node = top.find("season");
  if (node == nullptr) return "";
  if (const auto year = node->value_exact<std::int64_t>()) return std::to_string(*year);
  std::string name = accounts::with_tidy_spaces(top.text("season").value_or(""));
  if (protocol::count_characters(name) > max_season_characters || !accounts::check_name(name) ||
      accounts::plain_words(name).empty()) {
    top.reject("season", fmt::format("give it up to {} characters, with a letter or a digit, as in "
                                     "\"2027\" or \"2026/27\"",
                                     max_season_characters));
  }
  return name;
}

std::optional<Duration> read_duration(TomlReader& top, std::string_view key) {
  const toml::node* node = top.find(key);
  if (node == nullptr) return std::nullopt;
  const auto text = node->is_number() ? fmt::format("{}", node->value_or(0.0)) : top.text(key);
  return top.checked(key, parse_duration(text.value_or("")));
}

// In quotes, the hour may have one digit and the seconds may be left out, unlike in TOML.
std::optional<toml::date_time> date_time_in(const toml::node& node) {
  if (!node.is_string()) return node.value_exact<toml::date_time>();
  std::string text = node.as_string()->get();
  constexpr std::size_t hour = std::string_view("2027-03-26 ").size();
  constexpr std::size_t seconds = std::string_view("2027-03-26 15:00").size();
  if (text.find(':') == hour + 1) text.insert(hour, 1, '0');
  if (text.size() >= seconds && text[seconds] != ':')
    text = fmt::format("{}:00{}", text.substr(0, seconds), text.substr(seconds));
  return TomlFile().parse("time = " + text)["time"].value_exact<toml::date_time>();
}

std::optional<Time> read_start(TomlReader& top, const std::string& zone) {
  using namespace std::chrono;
  const toml::node* node = top.find("start");
  if (node == nullptr) return std::nullopt;
  const auto given = date_time_in(*node);
  if (!given) {
    top.reject("start", R"(write the year, month, day and 24-hour time, as in "2027-03-26 15:00")");
    return std::nullopt;
  }
  const Time wall = sys_days(year(given->date.year) / given->date.month / given->date.day) +
                    hours(given->time.hour) + minutes(given->time.minute) +
                    seconds(given->time.second);
  if (given->offset) return wall - minutes(given->offset->minutes);
  if (!zone.empty()) {
    const auto time = time_in_zone(wall, zone);
    if (time) return *time;
    // A form has no place for the offset that the message may ask for.
    const std::string& message = time.error().message;
    top.reject("start", message, message.substr(0, message.find(';')) + "; choose another time");
    return std::nullopt;
  }
  top.reject("start",
             R"(a local time needs its zone; add a line such as time_zone = "Europe/Ljubljana")",
             "it needs a time zone");
  return std::nullopt;
}

protocol::Settings read_options(TomlFile& file, TomlReader& task,
                                const protocol::Manifest& manifest) {
  const toml::table none;
  const toml::node* node = task.find("options");
  const toml::table* table = node != nullptr ? node->as_table() : &none;
  if (table == nullptr) {
    task.reject("options", "write a line [tasks.options], and the options below it");
    return {};
  }
  Words names;
  for (const protocol::Option& option : manifest.options) names.emplace_back(option.name);
  TomlReader given(file, *table, names, top_keys(), task.path() + "options.");
  protocol::Settings options;
  for (const protocol::Option& option : manifest.options) {
    options[option.name] =
        option.is_flag ? static_cast<int>(given.flag(option.name, option.otherwise != 0))
                       : given.integer(option.name, option.min, option.max, option.otherwise);
  }
  return options;
}

// Empty if there is a problem.
std::string read_language(TomlReader& top, std::string_view key, std::string_view name) {
  if (const auto language = languages::language_named(name)) return (*language)->id;
  Words ids;
  for (const languages::Language& language : languages::languages()) ids.emplace_back(language.id);
  top.reject(key, std::ranges::count(top_keys(), name) > 0
                      ? fmt::format("{} is no language; move it above [time_factors]", name)
                      : fmt::format("there is no language \"{}\"; the languages are {}",
                                    protocol::shorten(name, 40), fmt::join(ids, ", ")));
  return "";
}

void read_languages(TomlReader& top, Definition& definition) {
  std::vector<std::string>& allowed = definition.languages;
  for (const std::string& name : top.texts("languages", R"(["cpp", "python"])")) {
    const std::string id = read_language(top, "languages", name);
    if (std::ranges::count(allowed, id) == 0) allowed.push_back(id);
  }
  const char* key = "time_factors";
  const toml::node* factors = top.find(key);
  if (factors == nullptr) return;
  if (!factors->is_table())
    return top.reject(key, "write a number for each language, as in { python = 3, java = 1.5 }");
  for (const auto& [name, value] : *factors->as_table()) {
    const std::string id = read_language(top, key, name.str());
    const double factor = value.is_number() ? value.value_or(0.0) : 0;
    if (std::isnan(factor) || factor < min_time_factor || factor > max_time_factor) {
      const std::string fix =
          fmt::format("give {} a number in {:g}..{:g}", id, min_time_factor, max_time_factor);
      top.reject(key, fix + ", with no quotes", fix);
    }
    if (!allowed.empty() && std::ranges::count(allowed, id) == 0)
      top.reject(key, id + " is not among the contest's languages; list it there, or remove it");
    if (!definition.time_factors.emplace(id, factor).second)
      top.reject(key, id + " is given twice; remove one");
  }
}

void check_solvable(TomlReader& reader, const task::Task& task, const Definition& definition) {
  const auto serves = [&](const languages::Language& language) {
    return std::ranges::count(definition.languages, language.id) > 0 &&
           judge::takes(task, language);
  };
  if (definition.languages.empty() || task.spec().type == "output_only" ||
      std::ranges::any_of(languages::languages(), serves))
    return;
  reader.reject("id",
                fmt::format("{} takes only {}; add one of those to languages", task.manifest().id,
                            task.spec().source_rules.languages_as_written));
}

void read_accepted(TomlReader& reader, const protocol::Manifest& manifest,
                   const Definition& definition, ContestTask& task) {
  const bool has_roles_to_separate = manifest.roles.size() > 1;
  const bool allows_remote =
      (reader.flag("honour_system") || !has_roles_to_separate) && has_calls(manifest);
  const auto kinds = reader.texts("accepts", R"(["remote", "upload"])");
  const auto remote = std::ranges::count(kinds, "remote", accounts::key_of);
  const auto upload = std::ranges::count(kinds, "upload", accounts::key_of);
  if (remote + upload != std::ssize(kinds))
    reader.reject("accepts", R"(list only "remote" and "upload")");
  if (remote > 0 && !has_calls(manifest))
    reader.reject("accepts", "playing a package remotely reveals its cases; take out \"remote\"");
  if (remote > 0 && !allows_remote) {
    reader.reject("accepts",
                  fmt::format("{} has several roles, and only an upload keeps them apart; take out "
                              "\"remote\", or add honour_system = true",
                              manifest.id),
                  "remote play needs the honour system, since the task has several roles");
  }
  task.accepts_remote =
      kinds.empty() ? usually_accepts_remote(manifest, definition, reader.flag("honour_system"))
                    : remote > 0;
  task.accepts_upload = kinds.empty() || upload > 0;
  task.honour_system = has_roles_to_separate && task.accepts_remote;
}

// Null if there is a problem.
const task::Task* read_package(TomlReader& reader, const std::string& path,
                               const PackageLoader& load_package) {
  if (!load_package) {
    reader.reject("package",
                  "add the package to the library first, and name it here with id = \"...\"; or "
                  "give this file to `parley-server contest create`");
    return nullptr;
  }
  formats::Settings settings{.id = reader.find("id") != nullptr ? read_id(reader) : "",
                             .uses_testlib = reader.chooses("validator", "testlib", "kattis"),
                             .opens_secret_cases = reader.flag("open_cases"),
                             .allows_stress = reader.flag("allow_stress")};
  if (const toml::node* limit = reader.find("time_limit")) {
    settings.time_limit = formats::time_limit_of(limit->value_or(0.0));
    if (!settings.time_limit)
      reader.reject("time_limit", "write a number of seconds, up to 600, such as 1.5");
  }
  try {
    return &load_package(path, settings);
  } catch (const task::BrokenPackage& failure) {
    reader.reject("package", failure.what());
    return nullptr;
  }
}

const task::Task* read_task(TomlReader& reader, const task::Catalog& catalog,
                            const PackageLoader& load_package) {
  if (const auto path = reader.text("package")) return read_package(reader, *path, load_package);
  for (const char* key : {"validator", "open_cases", "allow_stress", "time_limit"}) {
    if (reader.find(key) != nullptr) reader.reject(key, "this goes with package = \"PATH\"");
  }
  if (reader.find("id") == nullptr) reader.reject("id", "this task has none; add id = \"...\"");
  return reader.checked("id", catalog.find(reader.text("id").value_or(""))).value_or(nullptr);
}

std::vector<ContestTask> read_tasks(TomlFile& file, TomlReader& top, const Definition& definition,
                                    const task::Catalog& catalog,
                                    const PackageLoader& load_package) {
  const toml::node* tables = top.find("tasks");
  if (tables == nullptr || !tables->is_array_of_tables()) {
    top.reject("tasks", "for each task, write a line [[tasks]] and below it its id = \"...\"",
               "choose at least one task");
    return {};
  }
  std::vector<ContestTask> tasks;
  for (const toml::node& table : *tables->as_array()) {
    TomlReader reader(file, *table.as_table(), task_keys(), top_keys(),
                      fmt::format("tasks.{}.", table.at_path("id").value_or(std::string_view())));
    const task::Task* found = read_task(reader, catalog, load_package);
    if (found == nullptr) break;
    const protocol::Manifest& manifest = found->manifest();
    if (std::ranges::count(tasks, manifest.id, &ContestTask::id) > 0)
      reader.reject("id", manifest.id + " is listed twice; remove one");
    ContestTask task{.id = manifest.id, .ranks_by_subtask = found->spec().ranks_by_subtask};
    check_solvable(reader, *found, definition);
    read_accepted(reader, manifest, definition, task);
    task.attempt_limit = reader.integer("attempts", 1, max_attempts, task.attempt_limit);
    task.options = read_options(file, reader, manifest);
    tasks.push_back(std::move(task));
  }
  return tasks;
}

void read_schedule(TomlReader& top, Definition& definition) {
  if (const auto zone = top.text("time_zone"))
    definition.time_zone = top.checked("time_zone", find_time_zone(*zone)).value_or("");
  definition.start = read_start(top, definition.time_zone);
  definition.duration = read_duration(top, "duration").value_or(definition.duration);
  if (definition.duration == Duration()) top.reject("duration", "give it at least \"1min\"");
  definition.open_for = read_duration(top, "open_for");
  if (definition.open_for && *definition.open_for < definition.duration) {
    top.reject("open_for", fmt::format("each student's {} must fit into it, so make it longer, or "
                                       "the duration shorter",
                                       format_span(definition.duration)));
  }
  if (definition.open_for && top.chooses("statements", "open", "closed"))
    top.reject("statements", "homework shows its tasks only to those who have begun; leave it out");
  definition.freeze = read_duration(top, "freeze");
  if (definition.freeze > definition.open_for.value_or(definition.duration)) {
    top.reject("freeze", fmt::format("it counts back from the end, so make it no longer than {}",
                                     definition.open_for ? "the time it is open" : "the duration"));
  }
}

// It is always spoken of in minutes, so unlike a duration it needs no unit.
void read_penalty(TomlReader& top, Definition& definition) {
  const char* key = "penalty";
  const toml::node* node = top.find(key);
  if (node == nullptr) return;
  if (!is_pass_fail(definition)) return top.reject(key, "this goes with scoring = \"icpc\"");
  const auto number = node->value_exact<std::int64_t>();
  const std::string text = number ? std::to_string(*number) : node->value_or(std::string());
  const bool is_bare = text.find_first_not_of("0123456789") == std::string::npos;
  const auto penalty = parse_duration(is_bare ? text + "min" : text);
  if (!penalty || *penalty > max_penalty) {
    return top.reject(key,
                      fmt::format("write a whole number of minutes in 0..{}", max_penalty.count()));
  }
  definition.penalty = *penalty;
}

Expected<Definition> read_definition(TomlFile& file, std::string_view text,
                                     const task::Catalog& catalog,
                                     const PackageLoader& load_package) {
  if (text.size() > max_contest_file_bytes) {
    return Error{code::too_large, fmt::format("{} is over the {} KiB that a contest file may have",
                                              file.name, max_contest_file_bytes / 1024)};
  }
  const toml::table table = file.parse(text);
  TomlReader top(file, table, top_keys());
  Definition definition;
  read_languages(top, definition);
  definition.tasks = read_tasks(file, top, definition, catalog, load_package);
  definition.id = read_id(top);
  definition.title = top.text("title").value_or(definition.id);
  if (definition.title.empty() ||
      protocol::count_characters(definition.title) > max_title_characters)
    top.reject("title", fmt::format("give it 1 to {} characters", max_title_characters));
  read_schedule(top, definition);
  definition.hides_standings = top.chooses("standings", "hidden", "live");
  Words rules;
  for (const ContestScoring& scoring : contest_scorings()) rules.push_back(scoring.name);
  definition.scoring = plainest_scoring(top.choice("scoring", rules), definition.tasks);
  read_penalty(top, definition);
  definition.opens_statements_early = top.chooses("statements", "open", "closed");
  definition.contestants = top.texts("contestants", R"(["ana", "bor"])");
  definition.groups = top.texts("groups", R"(["4a"])");
  definition.season = read_season(top);
  if (file.problem) return *file.problem;
  return definition;
}

}  // namespace

Words top_keys() {
  return {"id",       "title",       "season",    "start",        "time_zone", "duration",
          "open_for", "freeze",      "standings", "scoring",      "penalty",   "statements",
          "groups",   "contestants", "languages", "time_factors", "tasks"};
}

Words task_keys() {
  return {"id",      "accepts",   "attempts",   "honour_system", "options",
          "package", "validator", "open_cases", "allow_stress",  "time_limit"};
}

// Remote play could be in any language, so a contest that limits them must ask for it.
bool usually_accepts_remote(const protocol::Manifest& manifest, const Definition& definition,
                            bool on_honour) {
  return has_calls(manifest) &&
         (on_honour || (manifest.roles.size() <= 1 && definition.languages.empty()));
}

Expected<Definition> parse_contest_file(std::string_view text, std::string file_name,
                                        const task::Catalog& catalog,
                                        const PackageLoader& load_package) {
  TomlFile file{std::move(file_name)};
  return read_definition(file, text, catalog, load_package);
}

tl::expected<Definition, KeyProblem> read_form(std::string_view text,
                                               const task::Catalog& catalog) {
  TomlFile file{"the contest"};
  return read_definition(file, text, catalog, {}).map_error([&](const Error& error) {
    return file.problem ? file.key_problem : KeyProblem{"", error.message};
  });
}

}  // namespace parley::contest
