// The graders, the checker and the manager, and so how the task is run.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "server/formats/tps/package.hpp"
#include "server/languages/language.hpp"

namespace parley::tps {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> source_named(const fs::path& folder, const std::string& stem) {
  for (const fs::path& file : formats::entries_of(folder)) {
    if (file.stem() == stem && languages::language_of_file(file.filename().string()) != nullptr)
      return file;
  }
  return std::nullopt;
}

void read_graders(Package& package, const fs::path& folder) {
  const bool needs_one = package.choices.has_grader.value_or(package.kind != Kind::output_only);
  if (!needs_one) return;
  // A source folder has one for each language, and what lies above those is the manager's.
  std::vector<fs::path> files;
  for (const auto& [name, file] : formats::files_under(folder)) {
    if (package.is_export || file.parent_path() != folder) files.push_back(file);
  }
  Words stems = {package.grader_name, "stub"};
  if (package.is_export && package.kind == Kind::communication) stems = {"stub", "grader"};
  if (!set_graders(package, files, stems, package.name)) {
    throw BrokenPackage(
        name_in(package, folder),
        package.is_export
            ? fmt::format("it has no {}.cpp or the like, which problem.json asks for", stems[0])
            : fmt::format("it has no cpp/{}.cpp or the like; a task with no grader has "
                          "\"has_grader\": false in problem.json",
                          stems[0]));
  }
  for (const fs::path& file : files) {
    if (formats::has(stems, file.stem().string()) &&
        languages::language_of_file(file.filename().string()) != nullptr)
      package.grader_text += read_text(package, file) + '\n';
  }
}

void disable_languages(Package& package) {
  if (package.disabled_languages.empty()) return;
  task::SourceRules& rules = package.spec.source_rules;
  Words ids;
  Words titles;
  for (const languages::Language& language : languages::languages()) {
    if (!language.like.empty() || formats::has(package.disabled_languages, language.id) ||
        (rules.languages && !formats::has(*rules.languages, language.id)))
      continue;
    ids.emplace_back(language.id);
    titles.emplace_back(language.title);
  }
  if (ids.empty())
    throw BrokenPackage("problem.json", "it disables every language that has a grader");
  rules.languages = ids;
  rules.languages_as_written = fmt::format("{}", fmt::join(titles, ", "));
}

// With the standard streams, a stub gets one argument at most.
bool reads_second_argument(const std::string& source) {
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    line.erase(std::min(line.find("//"), line.size()));
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
    const auto holds = [&](const char* text) { return line.find(text) != std::string::npos; };
    if (!line.starts_with('#') && (holds("argv[2]") || holds("args[1]") || holds("ParamStr(2)")))
      return true;
  }
  return false;
}

// In 2017 a checker graded what the manager printed. Later scripts ignore one unless they are told.
bool has_checker_by_default(const Package& package) {
  if (package.kind != Kind::communication || package.is_export) return true;
  const fs::path script = package.root / "scripts/internal/problem_data.sh";
  return !fs::is_regular_file(script) ||
         read_text(package, script).find("has_checker") == std::string::npos;
}

void read_checker(Package& package) {
  const auto source = source_named(package.root / "checker", "checker");
  // Falling back on a comparison would give wrong results.
  const bool is_expected = !package.is_export && package.kind != Kind::communication;
  if (!source && package.choices.has_checker.value_or(is_expected)) {
    throw BrokenPackage("checker/checker.cpp",
                        package.is_export ? "this file is missing, and problem.json asks for it"
                                          : "this file is missing; a task with no checker has "
                                            "\"has_checker\": false in problem.json");
  }
  if (!source || !package.choices.has_checker.value_or(has_checker_by_default(package))) return;
  package.spec.programs["checker"] = add_own_program(package, *source);
  package.spec.checker = "cms";
}

void read_manager(Package& package, const fs::path& folder) {
  const auto source = source_named(folder, "manager");
  if (!source) {
    throw BrokenPackage(name_in(package, folder / "manager.cpp"),
                        "this file is missing, and a Communication task needs it");
  }
  task::TaskSpec& spec = package.spec;
  spec.programs["manager"] = add_own_program(package, *source);
  spec.checker = "cms";
  spec.wiring.uses_fifos =
      package.choices.uses_fifos.value_or(reads_second_argument(package.grader_text));
}

}  // namespace

void read_programs(Package& package) {
  static const std::map<Kind, const char*> types = {{Kind::batch, "batch"},
                                                    {Kind::batch_and_output, "batch"},
                                                    {Kind::communication, "communication"},
                                                    {Kind::output_only, "output_only"},
                                                    {Kind::two_steps, "two_steps"}};
  formats::set_cms_defaults(package.spec);
  package.spec.type = types.at(package.kind);
  package.spec.checker = "white_diff";
  const fs::path graders = package.root / (package.is_export ? "graders" : "grader");
  read_graders(package, graders);
  disable_languages(package);
  read_checker(package);
  if (package.kind == Kind::communication) read_manager(package, graders);
}

}  // namespace parley::tps
