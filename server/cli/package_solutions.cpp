#include "server/cli/package_solutions.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/cli/comparison.hpp"
#include "server/package/grading.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;
using protocol::Json;
using std::chrono::milliseconds;

// For the solutions that are timed, while there is no limit yet.
constexpr std::chrono::seconds provisional_limit(60);

// DOMjudge's `@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER` replaces what the folder says.
std::vector<std::string> folders_in_comment(const std::vector<runner::SourceFile>& files) {
  static const std::map<std::string, std::string> folders = {
      {"CORRECT", "accepted"},
      {"ACCEPTED", "accepted"},
      {"WRONG-ANSWER", "wrong_answer"},
      {"WRONG_ANSWER", "wrong_answer"},
      {"NO-OUTPUT", "wrong_answer"},
      {"OUTPUT-LIMIT", "wrong_answer"},
      {"TIMELIMIT", "time_limit_exceeded"},
      {"TIME_LIMIT_EXCEEDED", "time_limit_exceeded"},
      {"RUN-ERROR", "run_time_error"},
      {"RUN_TIME_ERROR", "run_time_error"},
      {"COMPILER-ERROR", "compile_error"}};
  std::vector<std::string> found;
  for (const runner::SourceFile& file : files) {
    const std::size_t at = file.text.find("@EXPECTED_RESULTS@:");
    if (at == std::string::npos) continue;
    const std::string line = file.text.substr(at, file.text.find('\n', at) - at);
    for (const auto& [word, folder] : folders) {
      if (line.find(word) != std::string::npos) found.push_back(folder);
    }
  }
  return found;
}

// It changes with all that the limit depends on, but for the bytes of the cases.
std::string fingerprint(const package::Package& package) {
  std::string text =
      fmt::format("{} {}", package.timing.multiplier, package.timing.resolution.count());
  for (const package::Program& solution : package.solutions) {
    for (const runner::SourceFile& file : solution.files) text += solution.path + file.text;
  }
  for (const package::Case* item : cases_of(package.data))
    text += fmt::format("{} {}", item->name, fs::file_size(item->input));
  game::Random digest(game::practice_key, text);
  return fmt::format("{}-{:x}{:x}", package.id, digest.between(0, INT32_MAX),
                     digest.between(0, INT32_MAX));
}

milliseconds measure_limit(package::PackageTask& task, judge::Workshop& workshop, int threads) {
  const package::Package& package = task.package();
  std::vector<FiledSolution> timed = solutions_of(package);
  std::erase_if(timed, [](const FiledSolution& solution) {
    return !solution.demands.bounds_time_limit || why_unfit(solution) ||
           std::ranges::count(solution.instead_of_folder, "time_limit_exceeded") > 0;
  });
  const auto is_wrong = [](const FiledSolution& solution) {
    return solution.folder == "wrong_answer" || solution.folder == "run_time_error";
  };
  if (std::ranges::all_of(timed, is_wrong)) {
    throw package::BrokenPackage(package.id + "/submissions/accepted",
                                 "the time limit follows from the solutions here, and there is "
                                 "none in C++, C, Python or Java; set a time_limit");
  }
  spdlog::info("{}: running {} solutions, to work out the time limit", package.id, timed.size());
  task.set_time_limit(provisional_limit);
  int slowest_ms = 0;
  for (const Comparison& comparison :
       compare(timed, task.manifest(), whole_job(task), workshop, threads)) {
    if (!comparison.as_expected && !comparison.skipped_because) {
      spdlog::warn(
          "{}: {} does not get its verdict, so the time limit may be wrong; `parley-server check` "
          "tells more",
          package.id, protocol::printable(comparison.path));
    }
    for (const protocol::CaseResult& result : comparison.report.cases) {
      if (package::code_of(result.verdict) != "TLE")
        slowest_ms = std::max(slowest_ms, result.cost->cpu_time_ms);
    }
  }
  const milliseconds step = package.timing.resolution;
  const double steps =
      std::ceil(slowest_ms * package.timing.multiplier / static_cast<double>(step.count()));
  return step * std::max(1, static_cast<int>(steps));
}

}  // namespace

std::vector<FiledSolution> solutions_of(const package::Package& package) {
  std::vector<FiledSolution> solutions;
  package::Words notes;  // given when it was loaded
  const auto demands = read_demands(package, notes);
  for (const package::Program& program : package.solutions) {
    const fs::path path = program.path;
    solutions.push_back({.folder = path.parent_path().filename().string(),
                         .name = path.filename().string(),
                         .files = program.files,
                         .instead_of_folder = folders_in_comment(program.files),
                         .demands = demands[solutions.size()]});
  }
  return solutions;
}

judge::Job whole_job(const package::PackageTask& task) {
  const protocol::Manifest& manifest = task.manifest();
  return {.task = manifest.id,
          .task_version = manifest.version,
          .cases = judge::cases_of(manifest, task.suite_of(false))};
}

void prepare_package(package::PackageTask& task, judge::Workshop& workshop, int threads,
                     const fs::path& memo) {
  const package::Package& package = task.package();
  try {
    workshop.bench_for(task);
  } catch (const package::BrokenPackage& failure) {
    throw package::BrokenPackage(package.id, failure.what());
  }
  if (package.timing.limit) return;

  const auto read = protocol::parse_json(runner::read_file(memo, 1 << 20).value_or(""));
  Json limits = read && read->is_object() ? *read : Json::object();
  Json& limit_ms = limits[fingerprint(package)];
  if (!limit_ms.is_number_integer()) {
    limit_ms = measure_limit(task, workshop, threads).count();
    if (!memo.empty()) runner::write_file(memo, protocol::dump(limits));
  }
  task.set_time_limit(milliseconds(limit_ms.get<std::int64_t>()));
}

}  // namespace parley::cli
