// The filed solutions, by their tags.
#include <fmt/format.h>

#include <algorithm>

#include "server/formats/polygon/package.hpp"
#include "server/languages/language.hpp"

namespace parley::polygon {
namespace {

using protocol::Verdict;

// Empty if the tag promises no result of the solution's.
std::vector<Verdict> verdicts_of_tag(const std::string& tag) {
  constexpr Verdict wrong = Verdict::wrong_answer;
  constexpr Verdict slow = Verdict::time_limit;
  constexpr Verdict crash = Verdict::runtime_error;
  static const std::map<std::string, std::vector<Verdict>> verdicts = {
      {"main", {Verdict::accepted}},
      {"accepted", {Verdict::accepted}},
      {"rejected", {wrong, slow, crash, Verdict::partial}},
      {"failed", {wrong, slow, crash}},
      {"wrong-answer", {wrong}},
      {"presentation-error", {wrong}},
      {"runtime-error", {crash}},
      {"memory-limit-exceeded", {crash}},
      {"time-limit-exceeded", {slow}},
      {"time-limit-exceeded-or-accepted", {slow, Verdict::accepted}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {slow, crash}}};
  return verdicts.contains(tag) ? verdicts.at(tag) : std::vector<Verdict>();
}

std::string tag_of(const Package& package, const Element& solution) {
  for (const Element& extra : solution.child("extra-tags").children("extra-tag")) {
    if (!extra.text("group") && extra.text("testset") == package.testset->text("name"))
      return extra.required("tag", extra.text("tag"));
  }
  return solution.required("tag", solution.text("tag"));
}

// The main tag is of the whole, which includes the groups that have their own.
void add_demands(const Package& package, const Element& element, task::FiledSolution& solution) {
  Words all;
  for (const task::Case& item : package.spec.cases) {
    const std::string& group = package.spec.manifest.groups[item.group].name;
    if (all.empty() || all.back() != group) all.push_back(group);
  }
  const bool is_of_each = std::ranges::count(solution.verdicts, Verdict::accepted) > 0;
  Words parts;
  for (const Element& extra : element.child("extra-tags").children("extra-tag")) {
    const auto name = extra.text("group");
    const std::string tag = extra.text("tag").value_or("");
    if (!name || !package.shown_groups.contains(*name) || verdicts_of_tag(tag).empty()) continue;
    const std::string& group = package.shown_groups.at(*name);
    solution.group_demands.push_back({{group}, verdicts_of_tag(tag)});
    parts.push_back(fmt::format("{} {}", group, tag));
    if (is_of_each) std::erase(all, group);
  }
  solution.group_demands.push_back({all, solution.verdicts});
  if (!parts.empty()) solution.expected += fmt::format(" ({})", fmt::join(parts, ", "));
}

bool can_write_answers(const task::FiledSolution& solution) {
  return !solution.why_unfit && (solution.expected == "main" || solution.expected == "accepted");
}

// Where the main one cannot run, any that is accepted writes answers as good. Null if there is
// none.
const task::FiledSolution* model_among(const std::vector<task::FiledSolution>& solutions) {
  const task::FiledSolution* absent = nullptr;
  for (const task::FiledSolution& solution : solutions) {
    if (!can_write_answers(solution)) continue;
    if (is_installed(*languages::language_of_file(solution.program.path))) return &solution;
    if (absent == nullptr) absent = &solution;
  }
  return absent;
}

}  // namespace

void read_solutions(Package& package) {
  auto& solutions = package.spec.solutions;
  std::string obstacle = "no solution has the tag main";
  const Element listed = package.problem.child("assets").child("solutions");
  for (const Element& element : listed.children("solution")) {
    const Element source = element.child("source");
    task::FiledSolution solution = filed_solution(package, path_of(package, source));
    solution.expected = tag_of(package, element);
    solution.verdicts = verdicts_of_tag(solution.expected);
    if (const auto why = why_unfit(package, source)) solution.why_unfit = why;
    if (solution.verdicts.empty() && !solution.why_unfit)
      solution.why_unfit =
          fmt::format("{} has the tag {}", solution.program.path, solution.expected);
    add_demands(package, element, solution);
    if (!solution.why_unfit) name_by_type(solution.program, source, true);
    const bool is_main = element.text("tag") == "main";
    if (is_main && solution.why_unfit) obstacle = *solution.why_unfit;
    solutions.insert(is_main ? solutions.begin() : solutions.end(), std::move(solution));
  }
  if (package.generation.answers.empty()) return;
  const task::FiledSolution* model = model_among(solutions);
  if (model == nullptr)
    throw BrokenPackage(listed.origin(), "the answers must be generated, and " + obstacle);
  package.generation.model = model->program;
  // Python gives the same answers as PyPy, which may not be installed.
  std::string& name = package.generation.model.files.front().name;
  if (name.ends_with(".pypy")) name = std::filesystem::path(name).replace_extension(".py");
}

}  // namespace parley::polygon
