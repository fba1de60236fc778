#include "server/languages/grader.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace parley::languages {
namespace {

using base::SourceFile;

std::string stem_of(const SourceFile& file) { return std::filesystem::path(file.name).stem(); }

// The public grader need not have the name of the secret one.
bool has_a_graders_name(const SourceFile& file) {
  return stem_of(file) == "grader" || stem_of(file) == "stub";
}

// Of several files, it is the one that no other uses. Null if the grader knows them as they are.
SourceFile* file_to_rename(const Language& language, const std::string& name, GradedFiles& files) {
  std::vector<SourceFile>& solution = files.solution;
  if (solution.size() == 1) return &solution.front();
  if (language.uses == nullptr || std::ranges::count(solution, name, stem_of) > 0) return nullptr;
  const auto is_used_by = [&](const SourceFile& used, const std::vector<SourceFile>& users) {
    return std::ranges::any_of(
        users, [&](const SourceFile& user) { return &user != &used && language.uses(user, used); });
  };
  const auto found = std::ranges::find_if(solution, [&](const SourceFile& file) {
    return !is_used_by(file, solution) && !is_used_by(file, files.grader);
  });
  return found == solution.end() ? nullptr : &*found;
}

}  // namespace

std::string compiled_extension(const Language& language) {
  return language_named(language.like).value_or(&language)->extensions.front();
}

GradedFiles sort_for_grader(const Language& language, const std::string& solution_name,
                            const std::vector<SourceFile>& own,
                            const std::vector<SourceFile>& included) {
  const auto is_source = [&](const SourceFile& file) { return is_source_in(language, file.name); };
  GradedFiles files;
  for (const SourceFile& file : included)
    (is_source(file) ? files.grader : files.beside_grader).push_back(file);
  const auto likeliness = [&](const SourceFile& file) {
    return std::pair(has_a_graders_name(file), language.can_start(file));
  };
  std::iter_swap(files.grader.begin(), std::ranges::max_element(files.grader, {}, likeliness));

  for (const SourceFile& file : own) {
    if (std::ranges::count(included, file.name, &SourceFile::name) > 0) continue;
    if (!is_source(file)) {
      files.beside_solution.push_back(file);
    } else if (!has_a_graders_name(file)) {
      files.solution.push_back(file);
    }
  }
  if (files.solution.empty()) files.solution = {*std::ranges::find_if(own, is_source)};
  if (SourceFile* file = file_to_rename(language, solution_name, files))
    file->name = solution_name + compiled_extension(language);
  return files;
}

}  // namespace parley::languages
