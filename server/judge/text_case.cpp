#include "server/judge/text_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "protocol/json.hpp"
#include "server/base/text.hpp"
#include "server/task/practice.hpp"

namespace parley::judge {
namespace {

using protocol::CaseResult;
using protocol::Verdict;

CaseResult result_of(const languages::Fault& fault) {
  return {.verdict = fault.verdict, .message = fault.message};
}

CaseResult result_of(bool is_accepted, const Finding& finding) {
  const Messages& said = finding.messages;
  CaseResult result{.verdict = Verdict::wrong_answer,
                    .message = said.for_team + said.of_case,
                    .team_message = said.for_team};
  if (result.message.empty())
    result.message =
        fmt::format("the validator {} the output", is_accepted ? "accepts" : "rejects");
  if (!is_accepted) return result;
  result.verdict = finding.share < 1 ? Verdict::partial : Verdict::accepted;
  result.score = 100 * finding.share;
  return result;
}

const char* judge_of(const CaseContext& context) {
  if (context.task.spec().checker != "cms") return "validator";
  if (!context.programs.contains("manager")) return "checker";
  return context.programs.contains("checker") ? "manager or checker" : "manager";
}

using PlayOnePass = std::function<PassResult(int number, TextTranscript& transcript)>;

PlayedCase play_passes(const CaseContext& context, const task::Case& item, Checker& checker,
                       const PlayOnePass& play_pass) {
  const bool has_queries = type_of(context.task).has_queries;
  task::SessionRecord record = bare_record(context.task, item);
  CaseResult& result = record.result;
  const Finding& finding = checker.finding();
  TextTranscript transcript;
  try {
    int pass = 0;
    do {
      ++pass;
      if (context.task.spec().max_passes > 1) transcript.add_pass(pass);
      const PassResult ended = play_pass(pass, transcript);
      const auto* fault = std::get_if<languages::Fault>(&ended);
      result = fault != nullptr ? result_of(*fault) : result_of(std::get<bool>(ended), finding);
      // The words for a missing file are the same in every case, so they give no secret away.
      if (fault != nullptr && fault->verdict == Verdict::wrong_answer)
        result.team_message = result.message;
    } while (result.verdict == Verdict::accepted && checker.begin_pass_after(pass));
  } catch (const CaseStopped& stopped) {
    result = result_of(stopped.fault);
  } catch (const TaskFault& fault) {
    result = result_of({Verdict::judge_error, checker_failure(fault, judge_of(context))});
  }
  result.has_queries = has_queries;
  result.queries = has_queries ? transcript.queries() : 0;
  record.judge_message = finding.messages.for_judges;
  record.transcript = transcript.json();
  record.answer = finding.answer;
  record.ended_at = base::system_time();
  return {std::move(record), finding.award};
}

PlayedCase play_with(const CaseContext& context, const task::Case& item, Checker& checker,
                     SolutionEndpoint& solution, std::deque<SandboxedSolution>& copies) {
  return play_passes(context, item, checker, [&](int number, TextTranscript& transcript) {
    return type_of(context.task)
        .play_pass({context, item, solution, checker, transcript, copies, number});
  });
}

// `output` is null if the upload has none for this case.
PlayedCase check_uploaded_output(const CaseContext& context, const task::Case& item,
                                 Checker& checker, const std::string* output) {
  PlayedCase played =
      play_passes(context, item, checker, [&](int, TextTranscript& transcript) -> PassResult {
        if (output == nullptr) {
          return languages::Fault{
              Verdict::wrong_answer,
              "the upload has no " + (item.output_name.empty() ? "program" : item.output_name)};
        }
        // Windows puts such a mark on what a program prints into a file.
        const std::string text =
            base::has_byte_order_mark(*output) ? base::text_of(*output) : *output;
        transcript.add_input_file(checker.folder().path_of(CaseFolder::input));
        transcript.add_output(text);
        checker.folder().replace(CaseFolder::output, text);
        return checker.check();
      });
  add_isolated_run(played.record, {});
  return played;
}

}  // namespace

task::SessionRecord bare_record(const task::Task& task, const task::Case& item) {
  const base::Time now = base::system_time();
  return {.task = task.manifest().id,
          .task_version = task.manifest().version,
          .whole_case = protocol::dump(case_json(item)),
          .options = "{}",
          .transcript = "[]",
          .started_at = now,
          .ended_at = now};
}

std::vector<PlayedCase> run_text_case(const CaseContext& context, const Upload& upload,
                                      std::span<const JobCase> cases) {
  const auto found = context.task.find_case(protocol::Json::parse(cases.front().whole_case));
  if (!found) throw std::runtime_error(found.error().message);
  const task::Case& item = **found;
  const auto checker = checker_for(context, item);
  const auto output = std::ranges::find(upload.files, item.output_name, &base::SourceFile::name);
  if (output != upload.files.end())
    return {check_uploaded_output(context, item, *checker, &output->text)};
  if (item.needs_output_file || upload.program.language == nullptr)
    return {check_uploaded_output(context, item, *checker, nullptr)};
  return {play_in_sandbox(context, upload.program, item, *checker)};
}

PlayedCase play_in_sandbox(const CaseContext& context, const languages::Program& program,
                           const task::Case& item, Checker& checker) {
  std::deque<SandboxedSolution> copies = copies_of(context, program, item);
  PlayedCase played = play_with(context, item, checker, copies.front(), copies);
  add_isolated_run(played.record, log_of(copies));
  // A missing flush is named on a secret case too, since many tasks have no other.
  CaseResult& result = played.record.result;
  if (result.verdict == Verdict::idle) result.team_message = result.message;
  return played;
}

PlayedCase play_case(const CaseContext& context, const task::Case& item,
                     SolutionEndpoint& solution) {
  if (task::why_only_uploads(context.task.spec()))
    throw std::logic_error(context.task.manifest().id + " takes only uploads");
  std::deque<SandboxedSolution> none;
  return play_with(context, item, *checker_for(context, item), solution, none);
}

}  // namespace parley::judge
