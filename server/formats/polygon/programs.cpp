// The checker, the interactor and the validators, and the resources that go with them or with a
// solution.
#include <fmt/format.h>

#include <algorithm>

#include "server/formats/polygon/package.hpp"
#include "server/languages/language.hpp"

namespace parley::polygon {
namespace {

namespace fs = std::filesystem;

std::vector<Element> resources_of(const Package& package) {
  return package.problem.child("files").child("resources").children("file");
}

bool is_for_solutions(const Element& resource) {
  return std::ranges::any_of(resource.child("assets").children("asset"),
                             [](const Element& asset) { return asset.text("name") == "solution"; });
}

// `for-types` has patterns such as cpp.* and python.3, with semicolons between.
bool is_for(const Element& resource, const languages::Language& language) {
  const std::string types = ';' + resource.text("for-types").value_or("*");
  static const std::map<std::string, std::string> names = {{"c", "c."}, {"pascal", "pas"}};
  const std::string start = names.contains(language.id) ? names.at(language.id) : language.id;
  return types.find(";*") != std::string::npos || types.find(';' + start) != std::string::npos;
}

void read_graders(Package& package) {
  task::SourceRules& rules = package.spec.source_rules;
  std::vector<Element> resources = resources_of(package);
  std::erase_if(resources, [](const Element& resource) { return !is_for_solutions(resource); });
  if (resources.empty()) return;
  Words ids;
  Words titles;
  for (const languages::Language& language : languages::languages()) {
    if (!formats::has_own_graders(language)) continue;
    task::Files files;
    for (const Element& resource : resources) {
      if (!is_for(resource, language)) continue;
      const fs::path file = path_of(package, resource);
      const languages::Language* own = languages::language_of_file(file.filename().string());
      if (own != nullptr && own != &language) continue;
      files.insert(own != nullptr ? files.begin() : files.end(),
                   {file.filename(), package.blobs->add_text(read_text(package, file))});
      if (own != nullptr) rules.solution_name = "solution";
    }
    if (files.empty()) continue;
    rules.included[ids.emplace_back(language.id)] = std::move(files);
    titles.emplace_back(language.title);
  }
  if (ids.empty()) {
    throw BrokenPackage(resources.front().origin(), formats::no_usable_grader());
  }
  rules.languages = ids;
  rules.languages_as_written = fmt::format("{}", fmt::join(titles, ", "));
}

// How one of testlib's own checkers compares, where that is by words.
std::optional<task::Comparison> comparison_of(const std::string& checker) {
  static const std::map<std::string, double> tolerances = {
      {"std::rcmp4.cpp", 1e-4}, {"std::rcmp6.cpp", 1e-6}, {"std::rcmp9.cpp", 1e-9}};
  if (tolerances.contains(checker))
    return task::Comparison{true, false, tolerances.at(checker), tolerances.at(checker)};
  if (formats::has({"std::wcmp.cpp", "std::ncmp.cpp", "std::hcmp.cpp"}, checker))
    return task::Comparison{.is_case_sensitive = true};
  if (formats::has({"std::yesno.cpp", "std::nyesno.cpp"}, checker)) return task::Comparison{};
  return std::nullopt;
}

// A package that was kept in a repository has often lost a standard checker's source, or testlib.h.
bool stand_in_for(Package& package, const Element& checker) {
  const Element source = checker.child("source");
  if (source && fs::exists(path_of(package, source)) &&
      fs::exists(path_of(package, source).replace_filename("testlib.h")))
    return false;
  const std::string name = checker.text("name").value_or("");
  package.comparison = comparison_of(name);
  if (!package.comparison && name != "std::lcmp.cpp") return false;
  package.spec.checker = package.comparison ? "tokens" : "white_diff";
  return true;
}

}  // namespace

std::optional<std::string> why_unfit(const Package& package, const Element& source) {
  const fs::path file = path_of(package, source);
  const std::string name = name_in(package, file);
  const std::string type = source.text("type").value_or("");
  if (!fs::is_regular_file(file)) return name + " is missing";
  if (type.starts_with("python.2") || type.starts_with("python.pypy2"))
    return name + " is in Python 2, and only Python 3 is installed";
  if (languages::language_of_file(name) != nullptr) return std::nullopt;
  return fmt::format("{} is in none of the languages, which are {}", name,
                     languages::known_languages());
}

void name_by_type(task::Program& program, const Element& source, bool may_be_pypy) {
  const std::string type = source.text("type").value_or("");
  std::string& name = program.files.front().name;
  if (type == "pas.dpr") name = fs::path(name).replace_extension(".dpr");
  if (may_be_pypy && type.starts_with("python.pypy"))
    name = fs::path(name).replace_extension(".pypy");
}

task::Program add_source(const Package& package, const Element& source) {
  if (const auto why = why_unfit(package, source)) throw BrokenPackage(source.origin(), *why);
  const fs::path file = path_of(package, source);
  formats::TreeCheck(package).check(name_in(package, file.parent_path()));
  task::Program program = add_own_program(package, file);
  name_by_type(program, source, false);
  // Those are elsewhere if the source has been moved.
  for (const Element& resource : resources_of(package)) {
    const fs::path header = path_of(package, resource);
    const std::string name = header.filename();
    if (name.ends_with(".h") && fs::is_regular_file(header) &&
        !languages::language_of_file(file.filename().string())->header_extensions.empty() &&
        std::ranges::count(program.files, name, &task::File::name) == 0)
      program.files.push_back({name, package.blobs->add_text(read_text(package, header))});
  }
  return program;
}

void read_programs(Package& package) {
  task::TaskSpec& spec = package.spec;
  const Element assets = package.problem.child("assets");
  const Element checker = assets.child("checker");
  const Element interactor = assets.child("interactor");
  spec.type = interactor ? "interactive" : "batch";
  spec.checker = "testlib";
  read_graders(package);
  for (const char* name : {"scorer", "strategy"}) {
    if (const Element own = assets.child(name))
      throw BrokenPackage(own.origin(), fmt::format("a <{}> is not supported", name));
  }
  if (interactor) {
    spec.programs["interactor"] = add_source(package, interactor.child("source"));
    spec.wiring.input_file = spec.wiring.output_file = "";
    if (spec.max_passes > 1 && interactor.child("runs").children("run").size() < 2)
      spec.wiring.interactive_passes = 1;
  } else if (!checker) {
    throw BrokenPackage(assets.origin(), "the task has no <checker>");
  }
  if (checker && (interactor || !stand_in_for(package, checker)))
    spec.programs["checker"] = add_source(package, checker.child("source"));
}

void read_validators(Package& package) {
  const Element assets = package.problem.child("assets");
  std::vector<Element> validators = assets.child("validators").children("validator");
  if (const Element lone = assets.child("validator")) validators.push_back(lone);
  const std::string testset = package.testset->text("name").value_or("tests");
  for (const Element& validator : validators) {
    const Element source = validator.child("source");
    if (const auto why = why_unfit(package, source)) {
      package.notes.push_back("a validator is not run: " + *why);
      continue;
    }
    const task::Program program = add_source(package, source);
    package.spec.tools[program.path] = program;
    // With no group, it demands what any input must meet.
    package.group_positions[""];
    for (const auto& [group, positions] : package.group_positions) {
      task::InputCheck check{.call = {program.path, {"--testset", testset}},
                             .cases = positions,
                             .checks_own_input = group.empty()};
      if (!group.empty())
        check.call.arguments.insert(check.call.arguments.end(), {"--group", group});
      package.spec.input_checks.push_back(std::move(check));
    }
  }
}

}  // namespace parley::polygon
