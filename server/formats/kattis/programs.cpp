#include "server/formats/kattis/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace parley::kattis {
namespace {

namespace fs = std::filesystem;
using formats::Sources;
using formats::TreeCheck;

// Its sources and folders. None if scripts say what it is.
std::vector<fs::path> programs_in(const fs::path& folder) {
  if (fs::exists(folder / "build") || fs::exists(folder / "run")) return {};
  std::vector<fs::path> entries = entries_of(folder);
  std::erase_if(entries, [](const fs::path& entry) {
    return fs::is_directory(entry) ? entry.filename() == "__pycache__"
                                   : languages::language_of_file(entry.string()) == nullptr;
  });
  return entries;
}

fs::path home_of_program(const fs::path& folder) {
  const auto programs = programs_in(folder);
  return programs.size() == 1 && fs::is_directory(programs[0]) ? programs[0] : folder;
}

bool is_checker(const Package& package, const fs::path& path) {
  const std::string name = path.stem().string();
  if (name == "checker" || name == "check") return true;
  return std::ranges::any_of(read_program(package, path), [](const base::SourceFile& file) {
    return languages::language_of_file(file.name) != nullptr &&
           file.text.find("registerTestlibCmd") != std::string::npos &&
           file.text.find("registerInteraction") == std::string::npos;
  });
}

bool read_interactor_and_checker(Package& package, const fs::path& folder) {
  auto programs = programs_in(home_of_program(folder));
  if (programs.size() != 2) return false;
  if (!is_checker(package, programs[0])) std::ranges::reverse(programs);
  if (!is_checker(package, programs[0])) return false;
  package.spec.programs["checker"] = with_shared_files(package, programs[0]);
  package.spec.programs["interactor"] = with_shared_files(package, programs[1]);
  return true;
}

// It is the folder itself, or the only folder in it. There may be none.
void read_only_program(Package& package, const std::string& folder_name, const char* role) {
  const fs::path folder = package.root / folder_name;
  if (entries_of(folder).empty()) return;
  // The folder with a name in the singular is itself the program.
  if (folder_name.ends_with('s') && programs_in(folder).size() > 1)
    throw BrokenPackage(folder_name, "there are several programs here, and only one is supported");
  package.spec.programs[role] = add_program(package, home_of_program(folder));
}

// The legacy format allows it. Says whether there are several.
bool read_several_validators(Package& package, const std::string& folder_name) {
  const auto programs = programs_in(package.root / folder_name);
  if (!folder_name.ends_with('s') || programs.size() < 2) return false;
  if (package.is_interactive || package.spec.max_passes > 1 || package.settings.uses_testlib) {
    throw BrokenPackage(folder_name,
                        "there are several programs here, and an interactive, multi-pass or "
                        "testlib task can have only one");
  }
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const std::string role = i == 0 ? "checker" : fmt::format("checker{}", i + 1);
    package.spec.programs[role] = with_shared_files(package, programs[i]);
    package.validator_roles[programs[i].stem()] = role;
  }
  return true;
}

void read_validator(Package& package, TreeCheck& tree) {
  for (const char* name : {"output_validator", "output_validators"}) {
    if (package.is_legacy && !package.wants_validator) {
      if (!entries_of(package.root / name).empty()) {
        package.notes.push_back(
            fmt::format("{} is not used, as problem.yaml lacks `validation: custom`", name));
      }
    } else if (!package.has_validator()) {
      tree.check(name);
      const bool may_have_checker = package.settings.uses_testlib && package.is_interactive;
      if (may_have_checker && read_interactor_and_checker(package, package.root / name)) continue;
      if (!read_several_validators(package, name))
        read_only_program(package, name, package.is_interactive ? "interactor" : "checker");
    }
  }
  if (package.wants_validator && !package.has_validator()) {
    throw BrokenPackage(package.is_legacy ? "output_validators" : "output_validator",
                        "problem.yaml asks for a validator, and there is none here");
  }
}

void read_included(Package& package) {
  std::map<std::string, Sources> included;
  for (const fs::path& folder : entries_of(package.root / "include"))
    included[folder.filename().string()] = read_program(package, folder);
  if (included.empty()) return;
  task::SourceRules& rules = package.spec.source_rules;
  Words without_driver;
  for (const languages::Language& language : languages::languages()) {
    if (!language.like.empty()) continue;
    const std::string code = code_of(language);
    const Sources& own = included[included.contains(code) ? code : "default"];
    rules.included[std::string(language.id)] = add_blobs(package, own);
    if (!own.empty() || (rules.languages && !has(*rules.languages, language.id))) continue;
    without_driver.push_back(language.title);
  }
  if (without_driver.empty()) return;
  package.notes.push_back(
      fmt::format("include/ has nothing for {}, so such a solution runs with no driver; to "
                  "refuse it, list the others as `languages` in problem.yaml",
                  fmt::join(without_driver, ", ")));
}

}  // namespace

task::Program with_shared_files(const Package& package, const fs::path& path) {
  std::vector<fs::path> shared = entries_of(path.parent_path());
  std::erase_if(shared, [](const fs::path& entry) {
    return !fs::is_regular_file(entry) || languages::language_of_file(entry.string()) != nullptr;
  });
  return add_program(package, path, shared);
}

void read_programs(Package& package, TreeCheck& tree) {
  read_validator(package, tree);
  read_only_program(package, "graders", "grader");
  read_included(package);
}

}  // namespace parley::kattis
