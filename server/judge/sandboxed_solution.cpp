#include "server/judge/sandboxed_solution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/judge/case_folder.hpp"
#include "server/judge/solution_build.hpp"

namespace parley::judge {
SandboxedSolution::SandboxedSolution(const CaseContext& context, const languages::Program& program,
                                     const task::Case& item)
    : context_(context), program_(program), given_files_(item.files) {
  const task::TaskSpec& spec = context.task.spec();
  const task::SourceRules& rules = spec.source_rules;
  const task::Files* included = entry_for(*program.language, rules.included);
  if (included == nullptr || !rules.solution_name.empty()) return;
  // Then it works in its own folder, where they are already.
  if (!spec.allows_file_writing && given_files_.empty()) return;
  for (const task::File& file : *included) {
    if (std::ranges::count(item.files, file.name, &task::File::name) == 0)
      given_files_.push_back(file);
  }
}

std::filesystem::path SandboxedSolution::new_file() {
  if (!folder_) folder_.emplace(context_.work_folder);
  return folder_->path() / std::to_string(files_made_++);
}

sandbox::RunSpec SandboxedSolution::run_spec_with(const task::Words& arguments) {
  const bool may_write = context_.task.spec().allows_file_writing;
  sandbox::RunSpec run_spec = program_.only_run();
  run_spec.command.insert(run_spec.command.end(), arguments.begin(), arguments.end());
  run_spec.works_in_folder = !may_write;
  // Fresh copies, so that one pass can leave nothing for the next.
  for (const task::File& file : given_files_) {
    run_spec.shown_files.push_back({file.name, new_file(), may_write});
    copy_blob(context_.task, file.hash, run_spec.shown_files.back().path);
  }
  return run_spec;
}

void SandboxedSolution::start(const sandbox::RunSpec& run_spec) {
  run_.emplace(context_.sandbox, run_spec);
  is_running_ = true;
}

void SandboxedSolution::begin_pass(const task::Words& arguments,
                                   const std::filesystem::path& input_file) {
  const task::TaskSpec& spec = context_.task.spec();
  sandbox::RunSpec run_spec = run_spec_with(arguments);
  output_file_.clear();
  output_.reset();
  if (input_file.empty()) return start(run_spec);

  if (spec.wiring.input_file.empty()) {
    run_spec.input_file = input_file;
  } else {
    run_spec.shown_files.push_back({spec.wiring.input_file, input_file});
  }
  if (!spec.wiring.output_file.empty()) {
    base::write_file(output_file_ = new_file(), "");
    last_write_time(output_file_, no_date());  // to tell whether it is ever opened
    run_spec.shown_files.push_back({spec.wiring.output_file, output_file_, true});
    run_spec.file_bytes = output_bytes_of(spec) + 1;
  }
  start(run_spec);
  run_->close_input();
}

void SandboxedSolution::wait_with(sandbox::Run* interactor) {
  if (is_running_) sandbox::Run::wait_for({&*run_, interactor});
}

std::optional<std::string> SandboxedSolution::take(bool judge_is_waiting) {
  if (output_) return take_from_file();
  run_->excuse_waiting(!judge_is_waiting);
  auto output = run_->take();
  if (output_file_.empty()) return output;
  if (!output) {
    end_pass();
    output_.emplace(output_file_, std::ios::binary);
  }
  return "";
}

std::optional<std::string> SandboxedSolution::take_from_file() {
  std::string block(std::size_t{1} << 16U, '\0');
  output_->read(block.data(), std::ssize(block));
  block.resize(static_cast<std::size_t>(output_->gcount()));
  return block.empty() ? std::nullopt : std::optional(std::move(block));
}

std::optional<languages::Fault> SandboxedSolution::end_pass() {
  if (std::exchange(is_running_, false)) log_.add(ending_ = run_->finish(), "");
  if (auto fault = fault_of(ending_, program_.only_run(), program_.language)) return fault;
  if (output_file_.empty() || last_write_time(output_file_) != no_date()) return std::nullopt;
  const task::Wiring& wiring = context_.task.spec().wiring;
  return languages::Fault{
      protocol::Verdict::wrong_answer,
      fmt::format("the program wrote no file {0}; in this task it reads {1} and writes {0}",
                  wiring.output_file,
                  wiring.input_file.empty() ? "standard input" : wiring.input_file)};
}

std::deque<SandboxedSolution> copies_of(const CaseContext& context,
                                        const languages::Program& program, const task::Case& item) {
  std::deque<SandboxedSolution> copies;
  for (int i = 0; i < context.task.spec().wiring.processes; ++i)
    copies.emplace_back(context, program, item);
  return copies;
}

std::chrono::microseconds summed_cpu_time(const std::deque<SandboxedSolution>& copies) {
  std::chrono::microseconds sum{};
  std::chrono::microseconds longest_start{};
  for (const SandboxedSolution& copy : copies) {
    const std::chrono::microseconds used = copy.cpu_time();
    const auto start =
        std::min<std::chrono::microseconds>(used, copy.program().language->start_time);
    sum += used - start;
    longest_start = std::max(longest_start, start);
  }
  return sum + longest_start;
}

languages::RunLog log_of(const std::deque<SandboxedSolution>& copies) {
  if (copies.size() == 1) return copies.front().log();
  languages::RunLog log;
  sandbox::DebugOutput printed;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const auto& [text, usage] = copies[i].log();
    log.usage.peak_memory_kib = std::max(log.usage.peak_memory_kib, usage.peak_memory_kib);
    if (!text.empty())
      printed.add(fmt::format("[process {}]\n{}{}", i, text, text.ends_with('\n') ? "" : "\n"));
  }
  log.usage.cpu_time = summed_cpu_time(copies);
  log.debug_output = printed.text();
  return log;
}

}  // namespace parley::judge
