// A Kit is what a server hands out to start a solution with, in one language.
#pragma once

#include <string>
#include <vector>

#include "client/cli/server_target.hpp"
#include "server/languages/language.hpp"

namespace parley::cli {

// The files' names have no folders: they come from a server, which has no say in those.
struct Kit {
  base::SourceFile starter;
  std::vector<base::SourceFile> headers;
  std::vector<base::SourceFile> grader;  // the public one
  std::string solution_name;             // by which that knows the solution's file
};

// With no language, in the first that the server offers for the task, among `preferred` if any of
// those is. Throws if it does not offer this one.
Kit fetch_kit(const ServerTarget& target, const sdk::Task& task,
              const languages::Language* language, const std::vector<std::string>& preferred = {});

}  // namespace parley::cli
