#include "server/judge/unjudged.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/base/random.hpp"
#include "server/judge/own_case.hpp"
#include "server/judge/solution_build.hpp"
#include "server/judge/text_case.hpp"

namespace parley::judge {
namespace {

const task::Kit* kit_with_grader(const task::Task& task, const languages::Language& language) {
  const task::Kit* kit = entry_for(language, task.spec().handout.kits);
  return kit != nullptr && !kit->grader.empty() ? kit : nullptr;
}

// An interactor or a manager would answer for the input, and so would the checker between passes.
bool needs_no_partner(const task::TaskSpec& spec) {
  return (spec.type == "batch" || spec.type == "two_steps") && spec.max_passes == 1;
}

// The start of an attachment.
std::string example_answer(const task::Task& task, const std::string& name) {
  constexpr std::size_t max_characters = 1000;
  const task::NamedFiles& attachments = task.spec().handout.attachments;
  const auto found = attachments.find(name + ".ans");
  if (found == attachments.end()) return "";
  return protocol::shorten(task.text_of(found->second), max_characters);
}

}  // namespace

bool runs_unjudged(const task::Task& task, const languages::Language& language) {
  const task::TaskSpec& spec = task.spec();
  if (kit_with_grader(task, language) != nullptr) return true;
  const task::Files* included = entry_for(language, spec.source_rules.included);
  return needs_no_partner(spec) && (included == nullptr || included->empty());
}

bool runs_unjudged(const task::Task& task) {
  return std::ranges::any_of(languages::languages(), [&](const languages::Language& language) {
    return takes(task, language) && runs_unjudged(task, language);
  });
}

JobCase unjudged_case(const std::string& input) {
  return {protocol::dump({{"unjudged", true}, {"input", input}})};
}

std::vector<JobCase> attached_examples(const task::Task& task, std::size_t max_count) {
  std::vector<JobCase> cases;
  for (const auto& [file, hash] : task.spec().handout.attachments) {
    if (!task::is_sample_name(file) || !file.ends_with(".in") || cases.size() == max_count)
      continue;
    const std::string name = std::filesystem::path(file).replace_extension();
    cases.push_back({protocol::dump({{"unjudged", true}, {"name", name}})});
  }
  return cases;
}

bool is_unjudged(const Job& job) {
  return !job.cases.empty() && !job.cases.front().place &&
         protocol::Json::parse(job.cases.front().whole_case).contains("unjudged");
}

task::Task without_judge(const task::Task& task, const Job& job) {
  const task::TaskSpec& given = task.spec();
  task::TaskSpec spec{.manifest = given.manifest,
                      .type = given.type,
                      .handout = {.attachments = given.handout.attachments},
                      .source_rules = given.source_rules,
                      .cases = {task::Case()},
                      .output_mib = given.output_mib,
                      .allows_file_writing = given.allows_file_writing,
                      .checker = "tokens",
                      .wiring = {given.wiring.input_file, given.wiring.output_file}};
  // An own case takes its arguments from a sample.
  const auto sample = std::ranges::find_if(given.cases, &task::Case::is_sample);
  if (sample != given.cases.end())
    spec.cases = {{.name = sample->name, .arguments = sample->arguments}};
  spec.source_rules.included.clear();
  const languages::Language& language = *languages::language_of(job.files).value();
  if (const task::Kit* kit = kit_with_grader(task, language)) {
    spec.type = "batch";
    task::Files& included = spec.source_rules.included[language.id] = kit->grader;
    included.insert(included.end(), kit->headers.begin(), kit->headers.end());
  }
  return {std::move(spec), task.blobs(), nullptr};
}

JobResult run_unjudged(const CaseContext& context, const languages::Program& program,
                       const Job& job, const OnProgress& on_progress) {
  const task::Task& task = context.task;
  JobResult result{.compiler_output = program.compiler_output};
  for (const JobCase& item : job.cases) {
    on_progress(static_cast<double>(result.sessions.size()) /
                static_cast<double>(job.cases.size()));
    auto wanted = protocol::Json::parse(item.whole_case);
    wanted.erase("unjudged");
    const std::string name = wanted.value("name", "");
    const OwnCase own(task,
                      name.empty() ? wanted.value("input", "")
                                   : task.text_of(task.spec().handout.attachments.at(name + ".in")),
                      "", "");
    const CaseContext of_case{own.task(), context.programs, context.sandbox, context.work_folder};
    const auto checker = checker_for(of_case, own.item());
    checker->accept_any_output();
    task::SessionRecord& record = result.sessions.emplace_back(
        play_in_sandbox(of_case, program, own.item(), *checker).record);
    record.result.id = base::fresh_id();
    record.whole_case = protocol::dump(wanted);
    if (!name.empty()) record.answer = example_answer(task, name);
    if (record.result.verdict != protocol::Verdict::accepted) continue;
    record.result.verdict = protocol::Verdict::withheld;
    record.result.message = "the program ended well, and its output was not judged";
  }
  return result;
}

}  // namespace parley::judge
