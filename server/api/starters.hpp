// What a solver starts from: the task's own kit where it has one, and else what can be made up.
#pragma once

#include <vector>

#include "server/languages/language.hpp"
#include "server/submissions/judges.hpp"
#include "server/task/task.hpp"

namespace parley::api {

struct KitFiles {
  base::SourceFile starter;
  std::vector<base::SourceFile> headers;
  std::vector<base::SourceFile> grader;
};

// Those that it takes source in, and that some judge has unless none has any.
std::vector<const languages::Language*> languages_of(const task::Task& task,
                                                     const submissions::Judges& judges);

// Whether a file of the task's starts the program, so that a solution is only functions.
bool has_grader(const task::Task& task, const submissions::Judges& judges);

KitFiles kit_for(const task::Task& task, const languages::Language& language);

}  // namespace parley::api
