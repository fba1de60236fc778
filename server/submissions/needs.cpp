#include "server/submissions/needs.hpp"

#include <algorithm>

#include "server/languages/language.hpp"
#include "server/task/task.hpp"

namespace parley::submissions {

Needs needs_of(const task::Task& task, const std::vector<base::SourceFile>& source,
               bool is_ranked) {
  Needs needs{.is_ranked = is_ranked};
  if (const auto language = languages::language_of(source)) needs.languages.insert((*language)->id);
  for (const auto& [role, program] : task.spec().programs) {
    // What a script calls cannot be known.
    const auto is_script = [](const task::File& file) {
      return file.name == "build" || file.name == "run";
    };
    if (std::ranges::any_of(program.files, is_script)) continue;
    for (const task::File& file : program.files) {
      if (const languages::Language* language = languages::language_of_file(file.name)) {
        needs.languages.insert(language->id);
        break;
      }
    }
  }
  return needs;
}

}  // namespace parley::submissions
