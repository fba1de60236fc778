// Builds a solution with all that its task adds to it: a grader, headers and flags.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "server/languages/program.hpp"
#include "server/task/task.hpp"

namespace parley::judge {

// As languages::build().
protocol::Expected<languages::Built> build_solution(const task::Task& task,
                                                    const std::vector<base::SourceFile>& files,
                                                    base::Style style,
                                                    const sandbox::Sandbox& sandbox,
                                                    const std::filesystem::path& folder);

// Whether the task takes solutions in that language. Here and below, what a task says of Python
// holds for PyPy, which is like it.
bool takes(const task::Task& task, const languages::Language& language);

// The language's entry in a map by ids, or null.
template <class Value>
const Value* entry_for(const languages::Language& language,
                       const std::map<std::string, Value>& by_id) {
  const auto found = by_id.find(by_id.contains(language.id) ? language.id : language.like);
  return found == by_id.end() ? nullptr : &found->second;
}

// The task's own files for a solution in that language.
std::vector<base::SourceFile> included_in(const task::Task& task,
                                          const languages::Language& language);

}  // namespace parley::judge
