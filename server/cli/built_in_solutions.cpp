#include <fmt/core.h>

#include <initializer_list>
#include <stdexcept>

#include "server/cli/filed_solution.hpp"

namespace parley::cli {
namespace {

struct EmbeddedFile {
  const char* task;
  const char* folder;
  const char* name;
  const char* text;
};

constexpr std::initializer_list<EmbeddedFile> embedded_files = {
#include "built_in_solutions.inc"
};

}  // namespace

std::vector<FiledSolution> built_in_solutions(std::string_view task) {
  std::vector<FiledSolution> solutions;
  for (const EmbeddedFile& file : embedded_files) {
    if (file.task != task) continue;
    const auto expectation = protocol::read_expectation(file.text);
    if (!expectation) {
      throw std::runtime_error(
          fmt::format("{}/{}: {}", file.folder, file.name, expectation.error().message));
    }
    solutions.push_back({file.folder, file.name, {{file.name, file.text}}, *expectation});
  }
  return solutions;
}

}  // namespace parley::cli
