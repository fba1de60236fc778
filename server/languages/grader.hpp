// Puts a solution's files together with those of a task's grader.
#pragma once

#include <string>
#include <vector>

#include "server/languages/language.hpp"

namespace parley::languages {

struct GradedFiles {
  std::vector<base::SourceFile> grader;  // source; the first starts the program
  std::vector<base::SourceFile> beside_grader;
  std::vector<base::SourceFile> solution;  // source; there is at least one
  std::vector<base::SourceFile> beside_solution;
};

// The ending that its compiler knows: that of the language that it is like, if any.
std::string compiled_extension(const Language& language);

// Each of `own` and `included` has some source in `language`. The solution's copies of the task's
// files are left out, and its file gets the name that the grader knows it by.
GradedFiles sort_for_grader(const Language& language, const std::string& solution_name,
                            const std::vector<base::SourceFile>& own,
                            const std::vector<base::SourceFile>& included);

}  // namespace parley::languages
