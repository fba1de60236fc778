// sol/: the filed solutions, and what their @check comments demand of each.
#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "server/formats/cms/case_list.hpp"
#include "server/formats/cms/files.hpp"
#include "server/formats/folder.hpp"
#include "server/formats/olympiad.hpp"

namespace parley::cms {
namespace {

namespace fs = std::filesystem;
using protocol::Verdict;
using Verdicts = std::vector<Verdict>;

// Empty if there is no such check.
std::optional<task::Demand> demand_of(const std::string& check, const PlacedSubtask& subtask) {
  static const std::map<std::string, Verdicts> failures = {
      {"wrong-answer", {Verdict::wrong_answer}},
      {"time-limit-exceeded", {Verdict::time_limit}},
      {"wall-time-limit-exceeded", {Verdict::time_limit}},
      {"memory-limit-exceeded", {Verdict::runtime_error}},
      {"runtime-error", {Verdict::runtime_error}},
      {"zero", {Verdict::wrong_answer, Verdict::time_limit, Verdict::runtime_error}}};
  constexpr double least_loss = 1e-4;
  if (failures.contains(check))
    return task::Demand{.cases = subtask.pattern, .required = failures.at(check)};
  if (check != "accepted" && check != "partial-score") return std::nullopt;
  task::Demand demand{.cases = subtask.pattern, .permitted = {Verdict::accepted}};
  if (subtask.points > 0) {
    demand.score = check == "accepted" ? std::pair(subtask.points, subtask.points)
                                       : std::pair(least_loss, subtask.points - least_loss);
    demand.scored_groups = {subtask.group};
  }
  return demand;
}

// Each is a line with "@check-accepted: easy hard*", or the like.
void read_checks(Package& package, const fs::path& file, task::FiledSolution& solution) {
  constexpr std::string_view mark = "@check-";
  std::istringstream lines(read_typed_text(package, file));
  Words said;
  std::set<std::string> accepted;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::size_t at = line.rfind(mark);
    if (at == std::string::npos) continue;
    const auto note = [&](const std::string& cause) {
      package.notes.push_back(fmt::format("{}, line {}: {}", solution.program.path, number, cause));
    };
    line.erase(0, at + mark.size());
    const std::string check = line.substr(0, line.find(':'));
    if (check == line || !demand_of(check, {})) {
      note(fmt::format("@check-{} is no check, and is not used", check));
      continue;
    }
    Words patterns = words_of(line.substr(check.size() + 1));
    std::erase(patterns, "*/");
    for (const std::string& pattern : patterns) {
      const std::size_t earlier = solution.demands.size();
      for (const PlacedSubtask& subtask : package.subtasks) {
        if (pattern != subtask.name && fnmatch(pattern.c_str(), subtask.name.c_str(), 0) != 0)
          continue;
        solution.demands.push_back(*demand_of(check, subtask));
        if (check == "accepted") accepted.insert(subtask.name);
      }
      if (solution.demands.size() == earlier) note(pattern + " is no subtask, and is not checked");
    }
    said.push_back(fmt::format("{} on {}", check, fmt::join(patterns, " ")));
  }
  solution.expected = fmt::format("{}", fmt::join(said, "; "));
  if (accepted.size() == package.subtasks.size() && accepted.size() == solution.demands.size()) {
    solution.demands.clear();
    solution.verdicts = {Verdict::accepted};
    solution.expected = "accepted";
  }
}

task::FiledSolution read_solution(Package& package, const fs::path& file) {
  if (!is_usable(package, file)) {
    return {.program = {name_in(package, file)},
            .why_unfit = name_in(package, file) + " is no file within the package"};
  }
  task::FiledSolution solution = filed_solution(package, file);
  read_checks(package, file, solution);
  if (!solution.demands.empty() || !solution.verdicts.empty()) return solution;
  if (file.stem() == "solution" || file.stem() == "soluzione") {
    solution.expected = "accepted";
    solution.verdicts = {Verdict::accepted};
  } else {
    solution.expected = "any result";
    solution.verdicts = {Verdict::accepted,   Verdict::partial,       Verdict::wrong_answer,
                         Verdict::time_limit, Verdict::runtime_error, Verdict::compile_error};
  }
  return solution;
}

// Of an output-only task, so that `check` has something to try.
task::FiledSolution answers_as_solution(const task::TaskSpec& spec) {
  task::FiledSolution solution{
      .program = {"output"}, .expected = "accepted", .verdicts = {Verdict::accepted}};
  if (spec.programs.contains("checker")) {
    solution.expected = "accepted or partial";
    solution.verdicts.push_back(Verdict::partial);
  }
  for (const task::Case& item : spec.cases) {
    if (!item.same_as) solution.program.files.push_back({item.output_name, item.answer});
  }
  return solution;
}

void read_model(Package& package) {
  const fs::path& file = *package.model;
  const std::string path = name_in(package, file);
  const task::FiledSolution model = filed_solution(package, needed_path(package, path));
  if (model.why_unfit)
    throw BrokenPackage(path, "it must write the answers, but " + *model.why_unfit);
  package.generation.model = package.has_grader ? model.program : read_own_program(package, file);
}

}  // namespace

void read_solutions(Package& package) {
  task::TaskSpec& spec = package.spec;
  spec.verdict_names = {{Verdict::accepted, "accepted"},
                        {Verdict::wrong_answer, "wrong-answer"},
                        {Verdict::time_limit, "time-limit-exceeded"},
                        {Verdict::runtime_error, "runtime-error"},
                        {Verdict::judge_error, "judge-error"}};
  if (!package.generation.answers.empty()) read_model(package);
  std::vector<fs::path> files = entries_in(package, "sol");
  std::ranges::sort(files, {},
                    [&](const fs::path& file) { return std::pair(file != package.model, file); });
  for (const fs::path& file : files) {
    if (!is_source(file) || file.stem() == "grader" || file.stem() == "stub" ||
        (package.has_grader && formats::is_grader_unit(file)))
      continue;
    task::FiledSolution& solution = spec.solutions.emplace_back(read_solution(package, file));
    // A program alone cannot pass the cases that take only a file.
    if (file.stem() != "solution" && file.stem() != "soluzione") continue;
    for (const task::Case& item : spec.cases) {
      if (item.needs_output_file && !item.same_as)
        solution.program.files.push_back({item.output_name, item.answer});
    }
  }
  if (spec.type == "output_only" && !package.model)
    spec.solutions.push_back(answers_as_solution(spec));
}

}  // namespace parley::cms
