// The input validators that subtasks.json names: for all cases, and for those of a subtask.
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <numeric>

#include "server/formats/tps/package.hpp"
#include "server/languages/language.hpp"

namespace parley::tps {
namespace {

void add_check(Package& package, const std::string& command, const std::vector<std::size_t>& cases,
               bool is_for_any_input) {
  const Words words = formats::command_words(command, "subtasks.json");
  if (words.empty()) return;
  const std::string tool = "validator/" + words[0];
  const bool can_run = languages::language_of_file(tool) != nullptr || tool.ends_with(".sh");
  if (!can_run || tool.find("..") != std::string::npos ||
      !std::filesystem::is_regular_file(package.root / tool)) {
    const std::string note =
        "subtasks.json: `" + words[0] +
        "` is not run, as validator/ has no such script, or source in a known language";
    if (!formats::has(package.notes, note)) package.notes.push_back(note);
    return;
  }
  if (!package.spec.tools.contains(tool))
    package.spec.tools[tool] = add_own_program(package, package.root / tool);
  package.spec.input_checks.push_back({.call = {tool, {words.begin() + 1, words.end()}},
                                       .cases = package.placement.positions_of(cases),
                                       .checks_own_input = is_for_any_input});
}

}  // namespace

void read_validators(Package& package) {
  if (package.is_export) return;
  const JsonMap file(package, package.root / "subtasks.json");
  std::vector<std::size_t> all(package.case_indices.size());
  std::iota(all.begin(), all.end(), 0);
  // A solver's own input would have to hold the secret word, and the complaint would give it away.
  for (const std::string& command : file.texts("global_validators"))
    add_check(package, command, all, !package.spec.has_secret_words);
  const Words sensitive = file.texts("subtask_sensitive_validators");
  for (const Subtask& subtask : package.subtasks) {
    std::vector<std::size_t> cases;
    cases.reserve(subtask.cases.size());
    for (const std::string& name : subtask.cases) cases.push_back(package.case_indices.at(name));
    for (const std::string& command : sensitive)
      add_check(package, boost::replace_all_copy(command, "{subtask}", subtask.name), cases, false);
    for (const std::string& command : subtask.validators) add_check(package, command, cases, false);
  }
  file.note_unknown_keys(package.notes, {"subtasks"});
}

}  // namespace parley::tps
