// What a job asks of the judge that takes it.
#pragma once

#include <compare>
#include <set>
#include <string>
#include <vector>

#include "server/base/source.hpp"

namespace parley::task {
class Task;
}

namespace parley::submissions {

struct Needs {
  std::set<std::string> languages;  // by id: the solution's, and those of the task's own programs
  bool is_ranked = false;           // its result counts: ranked, an upsolve, or a rejudge's preview

  auto operator<=>(const Needs&) const = default;
};

Needs needs_of(const task::Task& task, const std::vector<base::SourceFile>& source, bool is_ranked);

}  // namespace parley::submissions
