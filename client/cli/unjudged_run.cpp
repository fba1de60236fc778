#include "client/cli/unjudged_run.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "client/cli/kit.hpp"
#include "client/cli/outcome.hpp"
#include "client/cli/output.hpp"
#include "client/cli/record_view.hpp"
#include "client/cli/task_flags.hpp"
#include "client/cli/user_files.hpp"
#include "server/base/text.hpp"
#include "server/languages/diagnosis.hpp"

namespace parley::cli {
namespace {

constexpr std::size_t max_shown_bytes = std::size_t{8} << 20U;

struct Example {
  std::string name;
  bool is_attached = false;  // else it is the user's file
};

// Empty if the program would need a judge, or a grader that is secret.
std::optional<Kit> kit_to_run_with(const PlayFlags& flags, const ServerTarget& target,
                                   const sdk::Task& task) {
  const protocol::Json& details = task.details;
  if (flags.solution.by_hand || !details.value("takes_source", true)) return std::nullopt;
  Kit kit;
  if (!flags.solution.files.empty()) {
    const auto language =
        languages::language_of(read_sources(flags.solution.files, flags.solution.language));
    if (!language) fail("{}", language.error().message);
    kit = fetch_kit(target, task, *language);
  }
  const bool runs_alone =
      details.value("type", "") == "batch" && !details.value("has_grader", false);
  return runs_alone || !kit.grader.empty() ? std::optional(std::move(kit)) : std::nullopt;
}

std::vector<Example> examples_for(const PlayFlags& flags, const sdk::Task& task) {
  const auto& typed = flags.whole_case;
  if (typed && !is_case_name(*typed, task)) return {{*typed}};
  std::vector<Example> examples;
  for (const std::string& name : names_in(task, "attachments")) {
    if (typed ? name == *typed + ".in" : name.starts_with("sample/") && name.ends_with(".in"))
      examples.push_back({name, true});
  }
  return examples;
}

std::string attachment_text(const ServerTarget& target, const sdk::Task& task,
                            const std::string& name) {
  std::string text;
  sdk::read_attachment(target.server(), task.manifest.id, name,
                       [&](std::string_view block) { text += block; });
  return text;
}

protocol::Json run_example(const languages::Program& program, const sandbox::Sandbox& sandbox,
                           const sdk::Task& task, std::string_view input) {
  const auto plain = [&](const char* key) {
    return std::filesystem::path(task.details.value(key, "")).filename();
  };
  const std::filesystem::path input_name = plain("input_file");
  const std::filesystem::path output_name = plain("output_file");
  const base::TemporaryFolder folder;
  sandbox::RunSpec spec = program.only_run();
  const std::filesystem::path output_file = folder.path() / "output";
  spec.input_file = folder.path() / "input";
  base::write_file(spec.input_file, input);
  if (!input_name.empty()) spec.shown_files.push_back({input_name, spec.input_file});
  if (!output_name.empty()) spec.shown_files.push_back({output_name, output_file, true});

  sandbox::Run run(sandbox, spec);
  std::string output;
  while (const auto more = run.receive())
    output += more->substr(0, max_shown_bytes - output.size());
  const sandbox::Ending ending = run.finish();
  output = base::read_file(output_file, max_shown_bytes).value_or(output);
  protocol::Json json = {{"output", base::text_of(output)}, {"debug_output", ending.debug_output}};
  if (const auto fault = fault_of(ending, spec, program.language))
    json.update({{"verdict", name_of(fault->verdict)}, {"message", fault->message}});
  return json;
}

std::string describe_example(const protocol::Json& run) {
  const std::string output = run.at("output");
  const std::string fault =
      run.contains("verdict") ? run.value("verdict", "") + ": " + run.value("message", "") : "";
  return section("On " + protocol::printable(run.value("input", "")) + " it printed",
                 output.empty() ? "(nothing)" : output) +
         section("The example's output", run.value("answer", "")) +
         section("The program's debug output", run.at("debug_output")) +
         section("It failed", fault);
}

}  // namespace

bool can_run_unjudged(const PlayFlags& flags, const ServerTarget& target, const sdk::Task& task) {
  return !examples_for(flags, task).empty() && kit_to_run_with(flags, target, task);
}

int run_unjudged(const CommonFlags& common, const PlayFlags& flags, const ServerTarget& target,
                 const sdk::Task& task) {
  const std::string& id = task.manifest.id;
  const auto kit = kit_to_run_with(flags, target, task);
  if (!kit) fail("{} has no public grader for this solution; leave out --public-grader", id);
  const std::vector<Example> examples = examples_for(flags, task);
  if (examples.empty()) fail("{} has no such example; give an input with --case FILE", id);

  const sandbox::NoSandbox sandbox;
  const base::TemporaryFolder folder;
  languages::BuildSpec spec = languages::spec_for(task.manifest);
  spec.solution_name = kit->solution_name;
  std::vector<base::SourceFile> included = kit->grader;
  included.insert(included.end(), kit->headers.begin(), kit->headers.end());
  const auto built =
      flags.solution.files.empty()
          ? languages::Built(languages::command_program(spec, flags.solution.command))
          : languages::build(spec, read_sources(flags.solution.files, flags.solution.language),
                             sandbox, folder.path(), included);
  if (!built) fail("{}", built.error().message);
  if (const auto* error = std::get_if<languages::CompileError>(&*built))
    return tell_compile_error(common, task.manifest, *error);

  const std::vector<std::string> attachments = names_in(task, "attachments");
  protocol::Json runs = protocol::Json::array();
  std::string text =
      fmt::format("{}: run on this computer{}, and not judged\n", protocol::printable(id),
                  kit->grader.empty() ? "" : " with the public grader");
  bool has_failed = false;
  for (const auto& [name, is_attached] : examples) {
    const std::string input =
        is_attached ? attachment_text(target, task, name) : read_own_input(name);
    protocol::Json run = run_example(std::get<languages::Program>(*built), sandbox, task, input);
    run["input"] = name;
    const std::string answer = std::filesystem::path(name).replace_extension(".ans").string();
    if (is_attached && std::ranges::count(attachments, answer) > 0)
      run["answer"] = base::text_of(attachment_text(target, task, answer));
    has_failed = has_failed || run.contains("verdict");
    text += describe_example(run);
    runs.push_back(std::move(run));
  }
  print_answer(common, {{"task", id}, {"runs", std::move(runs)}}, text);
  return has_failed ? exit_lost_points : exit_success;
}

}  // namespace parley::cli
