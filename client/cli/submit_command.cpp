#include "client/cli/submit_command.hpp"

#include <fmt/core.h>

#include <utility>

#include "client/cli/outcome.hpp"
#include "client/cli/output.hpp"
#include "client/cli/practice_notice.hpp"
#include "client/cli/progress_line.hpp"
#include "client/cli/repeat_command.hpp"
#include "client/cli/task_flags.hpp"
#include "client/cli/upload_files.hpp"
#include "client/cli/user_files.hpp"
#include "client/sdk/submissions.hpp"
#include "protocol/text.hpp"
#include "server/base/random.hpp"

namespace parley::cli {
namespace {

using protocol::Json;
using protocol::printable;
using protocol::Report;

std::string describe_sitting(const sdk::Attempt& attempt) {
  return fmt::format("This attempt is part of a virtual sitting of {}.\n",
                     printable(attempt.contest));
}

sdk::Attempt send(const CommonFlags& common, const PlayFlags& flags, const ServerTarget& target,
                  const sdk::Task& task, const protocol::CaseChoice& choice) {
  const sdk::Submission submission{task.manifest.id, read_upload(flags.solution, task),
                                   flags.solution.stdio, choice, common.contest};
  try {
    sdk::Attempt receipt = sdk::submit(target.server(), target.identity(), submission);
    print_practice_notice(common, target,
                          {task.manifest, std::make_optional(choice.options), true,
                           receipt.samples_only, receipt.upsolves});
    if (receipt.is_virtual) print_aside(common, describe_sitting(receipt));
    for (const std::string& note : receipt.notes)
      print_aside(common, fmt::format("Note: {}.\n", printable(note)));
    return receipt;
  } catch (const sdk::Failure& failure) {
    if (failure.code() == protocol::code::bad_case) rethrow_with_source(failure, flags);
    throw;
  }
}

Report wait_for(const CommonFlags& common, const ServerTarget& target, const std::string& id) {
  ProgressLine line;
  sdk::WaitSettings settings{.on_progress = [&](const sdk::Attempt& now) { line.show(now); }};
  if (!common.server) settings.patience = {};  // nobody restarts a private server
  try {
    return sdk::await_report(target.server(), id, settings);
  } catch (const sdk::Failure& failure) {
    const std::string& code = failure.code();
    if (!common.server || code == protocol::code::not_found || code == protocol::code::unauthorized)
      throw;
    fail("{}. To ask again: {}", failure.what(), command_line(common, {"result", id}));
  }
}

// The server ran the program, so all that explains the report is in a stored record.
int tell_report(const CommonFlags& common, const PlayFlags& flags, const ServerTarget& target,
                const protocol::Manifest& task, const Report& report) {
  if (report.cases.empty()) return tell_without_cases(common, report);
  PlayNotes notes{.compiler_output = report.compiler_output};
  Json record = Json::object();
  if (const protocol::CaseResult* shown = case_to_show(report)) {
    record = fetch_record(target, shown->id);
    require_judged_input(flags, record);
    const std::string printed = record.value("debug_output", "");
    if (lost_points(*shown) || !printed.empty()) notes.logs[shown->id].debug_output = printed;
    if (!lost_points(*shown)) record = {{"debug_output", printed}};
  }
  const Diagnosis diagnosis = diagnose(common, flags, task, std::move(record));
  return tell(common, report, notes, diagnosis, describe(report, task, diagnosis, {}));
}

// Its one record has the count of cases, and the input if that lost points.
int tell_stress(const CommonFlags& common, const PlayFlags& flags, const ServerTarget& target,
                const protocol::Manifest& task, const Report& report) {
  if (report.cases.empty()) return tell_without_cases(common, report);
  Json record = sdk::record(target.server(), report.cases.front().id);
  require_judged_input(flags, record);
  const Json whole_case = record.value("case", Json::object());
  PlayFlags again = flags;
  if (whole_case.contains("input")) {
    again.whole_case = save_under_a_free_name(task.id + "-failing", ".in",
                                              whole_case.at("input").get_ref<const std::string&>());
    record.erase("downloads");
  } else {
    record = Json::object();
  }
  Diagnosis diagnosis = diagnose(common, again, task, std::move(record));
  diagnosis.case_file = again.whole_case;
  return tell(common, report, {.compiler_output = report.compiler_output}, diagnosis,
              describe_stress(report, diagnosis, whole_case.value("tried", 1)));
}

std::string describe_receipt(const sdk::Attempt& receipt) {
  return fmt::format("Submission {} was received at {}.\n", printable(receipt.id),
                     printable(receipt.created_at));
}

int tell_receipt(const CommonFlags& common, const sdk::Attempt& receipt) {
  Json json = {{"id", receipt.id},
               {"task", receipt.task},
               {"state", receipt.state},
               {"created_at", receipt.created_at}};
  if (receipt.samples_only) json["samples_only"] = true;
  if (receipt.is_virtual) json["virtual"] = true;
  if (!receipt.upsolves.empty()) json["upsolves"] = receipt.upsolves;
  return print_answer(common, json,
                      fmt::format("{}To see its result: {}\n", describe_receipt(receipt),
                                  command_line(common, {"result", receipt.id})));
}

}  // namespace

int submit(const CommonFlags& common, const PlayFlags& flags) {
  if (flags.no_wait && !common.server) {
    fail("--no-wait needs --server, since an offline result is not kept");
  }
  protocol::CaseChoice choice = choice_of(flags);
  require_solution(flags.solution);
  const ServerTarget target(common, Uploads::judged);
  const sdk::Task task = target.task(flags.task);
  require_fitting_flags(task, flags);
  choice.whole_case = case_of(flags, target, task);
  const sdk::Attempt receipt = send(common, flags, target, task, choice);
  if (flags.no_wait) return tell_receipt(common, receipt);
  print_aside(common, describe_receipt(receipt));
  return tell_report(common, flags, target, task.manifest, wait_for(common, target, receipt.id));
}

int play_by_upload(const CommonFlags& common, const PlayFlags& flags, const ServerTarget& target,
                   const sdk::Task& task, protocol::CaseChoice choice) {
  if (flags.is_stress) {
    choice.whole_case = {{"generate", flags.stress_cases}};
    if (!choice.seed) choice.seed = base::fresh_id(4);
  }
  const Report report = wait_for(common, target, send(common, flags, target, task, choice).id);
  return (flags.is_stress ? tell_stress : tell_report)(common, flags, target, task.manifest,
                                                       report);
}

int show_result(const CommonFlags& common, const std::string& id) {
  const ServerTarget target(common);
  const sdk::Attempt attempt = sdk::attempt(target.server(), id);
  const protocol::Manifest task = target.task(attempt.task).manifest;
  const Report report = wait_for(common, target, id);
  if (attempt.rejudge_failed) warn("the latest rejudging failed, so the last good result stands");
  if (attempt.contest.empty()) {
    print_practice_notice(common, target,
                          {task, std::nullopt, report.trust == protocol::Trust::isolated,
                           report.samples_only, attempt.upsolves});
  }
  if (attempt.is_virtual) print_aside(common, describe_sitting(attempt));
  // The command that repeats a package's case is for the folder that the files were sent from.
  PlayFlags flags;
  if (!has_calls(task) && report.trust == protocol::Trust::isolated) {
    flags.solution.files = sdk::file_names(target.server(), id);
    flags.task = task.id;
  }
  return tell_report(common, flags, target, task, report);
}

}  // namespace parley::cli
