#include "server/package/package.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runner/language.hpp"
#include "server/package/default_validator.hpp"
#include "server/package/demands.hpp"
#include "server/package/folder.hpp"
#include "server/package/grading.hpp"
#include "server/package/problem_file.hpp"
#include "server/package/test_data.hpp"
#include "server/package/yaml.hpp"

namespace parley::package {
namespace {

namespace fs = std::filesystem;

// A zip may hold the package's files, or its folder.
fs::path root_within(const fs::path& folder) {
  auto entries = entries_of(folder);
  std::erase(entries, folder / "__MACOSX");
  const bool is_wrapped = entries.size() == 1 && fs::is_directory(fs::symlink_status(entries[0]));
  return is_wrapped && !fs::exists(folder / "problem.yaml") ? entries[0] : folder;
}

std::string id_from(const fs::path& path) {
  std::string id = (fs::is_directory(path) ? path.filename() : path.stem()).string();
  for (char& c : id) {
    const auto byte = static_cast<unsigned char>(c);
    c = std::isalnum(byte) != 0 || c == '_' ? static_cast<char>(std::tolower(byte)) : '-';
  }
  return id;
}

// The one program in `folder`: the folder itself, or its only entry.
std::optional<Program> only_program(const Package& package, const char* name,
                                    bool may_be_the_folder) {
  const fs::path folder = package.root / name;
  const auto entries = entries_of(folder);
  if (entries.empty()) return std::nullopt;
  const auto is_program = [](const fs::path& entry) {
    return fs::is_directory(entry) || runner::language_of_file(entry.string()) != nullptr;
  };
  const bool is_scripted = fs::exists(folder / "build") || fs::exists(folder / "run");
  if (!may_be_the_folder && !is_scripted && std::ranges::count_if(entries, is_program) > 1) {
    throw BrokenPackage(name, "there are several programs here, and only one is supported");
  }
  const auto only = std::ranges::find_if(entries, is_program);
  const bool is_further_down =
      !is_scripted && std::ranges::count_if(entries, is_program) == 1 && fs::is_directory(*only);
  return read_program(package, is_further_down ? *only : folder);
}

void read_programs(Package& package, bool wants_custom_validator) {
  package.validator = only_program(package, "output_validator", true);
  if (!package.validator) package.validator = only_program(package, "output_validators", false);
  if (wants_custom_validator && !package.validator) {
    throw BrokenPackage(package.is_legacy ? "output_validators" : "output_validator",
                        "problem.yaml asks for a validator, and there is none here");
  }
  if (package.is_legacy && !wants_custom_validator && package.validator) {
    package.notes.push_back(package.validator->path +
                            " is not used, as problem.yaml lacks `validation: custom`");
    package.validator.reset();
  }
  package.grader = only_program(package, "graders", false);
  for (const fs::path& folder : entries_of(package.root / "include")) {
    package.included[folder.filename().string()] = read_program(package, folder).files;
  }
  for (const fs::path& folder : entries_of(package.root / "submissions")) {
    if (!fs::is_directory(folder) && folder.filename() != "submissions.yaml")
      package.notes.push_back(name_in(package, folder) + " is not used");
    for (const fs::path& entry : entries_of(folder))
      package.solutions.push_back(read_program(package, entry));
  }
}

// DOMjudge keeps the limit in a file of its own.
void read_time_limit(Package& package) {
  std::optional<std::chrono::milliseconds>& limit = package.timing.limit;
  if (package.settings.time_limit) limit = package.settings.time_limit;
  if (limit || !fs::exists(package.root / ".timelimit")) return;
  const Words words = split_words(read_text(package, package.root / ".timelimit"));
  if (words.size() == 1) limit = time_limit_of(number_in(words[0]).value_or(0));
  if (!limit) throw BrokenPackage(".timelimit", "it must hold a number of seconds, up to 600");
}

void check_supported(Package& package) {
  if (fs::exists(package.root / "static_validator")) {
    throw BrokenPackage("static_validator", "static validators are not supported");
  }
  if (package.settings.uses_testlib && !package.validator)
    throw BrokenPackage("output_validator", "testlib is asked for, but there is no validator");
  if (package.settings.uses_testlib && package.max_passes > 1)
    throw BrokenPackage("problem.yaml", "multi-pass is not supported with testlib");
  if (fs::exists(package.root / "domjudge-problem.ini"))
    package.notes.emplace_back("domjudge-problem.ini is not used");
  if (fs::exists(package.root / "output_visualizer"))
    package.notes.emplace_back("output_visualizer is not run");
  check_grading(package);
  if (package.validator) return;
  for (const Case* item : cases_of(package.data)) {
    const auto comparison = read_comparison(item->validator_arguments);
    if (!comparison) throw BrokenPackage("data/" + item->name, comparison.error().message);
  }
}

Package read_package(const fs::path& path, const Settings& settings) {
  Package package{.root = fs::canonical(path), .settings = settings};
  package.id = settings.id.empty() ? id_from(package.root) : settings.id;
  if (!fs::is_directory(package.root)) {
    package.unpacked = std::make_shared<runner::TemporaryFolder>();
    unpack(package.root, package.unpacked->path());
    package.root = root_within(fs::canonical(package.unpacked->path()));
  }
  if (!fs::exists(package.root / "problem.yaml"))
    throw BrokenPackage("problem.yaml", "a package must have this file");
  check_tree(package);
  const ProblemFile problem = read_problem_file(package);
  read_time_limit(package);
  read_programs(package, problem.wants_custom_validator);
  package.data = read_test_data(package, problem.validator_arguments);
  check_supported(package);
  read_demands(package, package.notes);  // for its mistakes and notes
  return package;
}

}  // namespace

std::optional<std::chrono::milliseconds> time_limit_of(double seconds) {
  if (seconds >= 0.001 && seconds <= 600)
    return std::chrono::milliseconds(std::llround(seconds * 1000));
  return std::nullopt;
}

Package load(const fs::path& path, const Settings& settings) {
  try {
    return read_package(path, settings);
  } catch (const BrokenPackage& failure) {
    throw BrokenPackage(path, failure.what());
  } catch (const fs::filesystem_error& failure) {
    throw BrokenPackage(failure.path1().empty() ? path : failure.path1(), failure.code().message());
  }
}

std::vector<const Case*> cases_of(const Node& node) {
  if (node.own_case) return {&*node.own_case};
  std::vector<const Case*> cases;
  for (const Node& child : node.children) {
    const auto more = cases_of(child);
    cases.insert(cases.end(), more.begin(), more.end());
  }
  return cases;
}

}  // namespace parley::package
