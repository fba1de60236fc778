// The commands play and stress. They run a solution on this computer wherever that can be done.
#include <fmt/core.h>

#include <utility>

#include "client/cli/outcome.hpp"
#include "client/cli/output.hpp"
#include "client/cli/practice_notice.hpp"
#include "client/cli/progress_line.hpp"
#include "client/cli/submit_command.hpp"
#include "client/cli/task_flags.hpp"
#include "client/cli/unjudged_run.hpp"
#include "client/cli/user_files.hpp"
#include "protocol/stress.hpp"
#include "server/base/random.hpp"

namespace parley::cli {
namespace {

using protocol::Json;
using protocol::Manifest;
using protocol::printable;
using protocol::Report;

struct PlayRun {
  const CommonFlags& common;
  const PlayFlags& flags;
  protocol::CaseChoice choice;
  SolutionPlayer& player;
  const ServerTarget& target;
  sdk::Client client;
  const Manifest& task;
};

// Of cases that belong to no suite. The verdict and the score are the last one's.
Report report_of(const Manifest& task, std::string seed, std::vector<protocol::CaseResult> cases) {
  const protocol::CaseResult last = cases.back();
  return {.task = task.id,
          .seed = std::move(seed),
          .verdict = last.verdict,
          .score = last.score,
          .trust = last.trust,
          .cases = std::move(cases)};
}

// That of case_to_show, with what its program printed and used. If the case was won, only what it
// printed is of interest.
Json record_to_show(const PlayRun& run, const Report& report) {
  const protocol::CaseResult* shown = case_to_show(report);
  if (shown == nullptr) return Json::object();
  Json record = lost_points(*shown) ? fetch_record(run.target, shown->id) : Json::object();
  const auto& logs = run.player.notes().logs;
  if (!logs.contains(shown->id)) return record;
  const auto& [debug_output, usage] = logs.at(shown->id);
  record["debug_output"] = debug_output;
  if (!lost_points(*shown)) return record;
  record["cpu_time_ms"] = std::chrono::round<std::chrono::milliseconds>(usage.cpu_time).count();
  record["peak_memory_kib"] = usage.peak_memory_kib;
  return record;
}

Report play_chosen(PlayRun& run) {
  auto& [common, flags, choice, player, target, client, task] = run;
  const bool is_one_case = !choice.whole_case.is_null() || flags.params;
  if (!is_one_case && !flags.solution.by_hand) {
    ProgressLine line;
    return player.play_suite(client,
                             {.seed = choice.seed,
                              .options = choice.options,
                              .contest = common.contest,
                              .on_progress = [&](const sdk::Progress& now) { line.show(now); }});
  }
  // Small enough to type, and not so small that there is nothing to do.
  if (!is_one_case && !task.ladder.empty()) choice.params = task.ladder[task.ladder.size() / 4];
  return report_of(task, choice.seed.value_or(""), {player.play_case(client, choice)});
}

int play_and_tell(PlayRun& run) {
  const auto& [common, flags, choice, player, target, client, task] = run;
  const Report report = play_chosen(run);
  Json record = record_to_show(run, report);
  require_judged_input(flags, record);
  print_practice_notice(common, target,
                        {task, std::make_optional(choice.options), false, report.samples_only});
  const Diagnosis diagnosis = diagnose(common, flags, task, std::move(record));
  return tell(common, report, player.notes(), diagnosis,
              describe(report, task, diagnosis, player.notes().skipped));
}

Report play_until_loss(PlayRun& run) {
  const int cases = run.flags.stress_cases;
  std::string seed = run.choice.seed.value_or(base::fresh_id(4));
  std::vector<protocol::CaseResult> results;
  ProgressLine line;
  for (int index = 0; index < cases; ++index) {
    protocol::CaseChoice choice = protocol::stress_choice(
        run.task, seed, static_cast<std::size_t>(index), static_cast<std::size_t>(cases));
    choice.options = run.choice.options;
    results.push_back(run.player.play_case(run.client, choice));
    line.show({index + 1, cases, results.back()});
    if (lost_points(results.back())) break;
  }
  return report_of(run.task, std::move(seed), std::move(results));
}

int stress_and_tell(PlayRun& run) {
  const Report report = play_until_loss(run);
  Json record = record_to_show(run, report);
  PlayFlags again = run.flags;
  if (record.contains("case")) {
    again.whole_case = save_under_a_free_name(run.task.id + "-failing", ".json",
                                              protocol::dump(record.at("case")) + '\n');
  }
  Diagnosis diagnosis = diagnose(run.common, again, run.task, std::move(record));
  diagnosis.case_file = again.whole_case;
  return tell(run.common, report, run.player.notes(), diagnosis,
              describe_stress(report, diagnosis, std::ssize(report.cases)));
}

// Why the judge's sandbox must run the solution, if it must.
std::optional<std::string> why_upload(const sdk::Task& task, const PlayFlags& flags,
                                      const Json& whole_case) {
  // Well within a server's limit for one message.
  constexpr std::size_t max_sent_bytes = std::size_t{48} << 10U;
  if (has_calls(task.manifest)) return std::nullopt;
  if (flags.is_stress) return "the generators stay with the judge";
  if (!flags.solution.by_hand && why_not(task, "play")) return why_not(task, "play");
  if (protocol::dump(whole_case).size() > max_sent_bytes) return "the input is over 48 KiB";
  return std::nullopt;
}

// No session opens unless the solution compiles.
int play_here(const CommonFlags& common, const PlayFlags& flags, const ServerTarget& target,
              const sdk::Client& client, const Manifest& task, protocol::CaseChoice choice) {
  SolutionPlayer player(common, flags.solution);
  PlayRun run{common, flags, std::move(choice), player, target, client, task};
  if (const auto error = player.prepare(task)) return tell_compile_error(common, task, *error);
  try {
    return flags.is_stress ? stress_and_tell(run) : play_and_tell(run);
  } catch (const sdk::Failure& failure) {
    rethrow_with_source(failure, flags);
  }
}

// Why the judge has nothing for this request, if it has not.
std::optional<std::string> why_unjudged(const sdk::Task& task, const PlayFlags& flags) {
  if (flags.whole_case && !flags.whole_case->starts_with('{') &&
      !is_case_name(*flags.whole_case, task))
    return why_not(task, "own_input");
  if (flags.whole_case || flags.case_of || flags.is_stress) return std::nullopt;
  return task.details.value("judges_practice", true)
             ? std::nullopt
             : std::optional(task.manifest.id + " has no case that is open for practice now");
}

}  // namespace

int play(const CommonFlags& common, const PlayFlags& flags) {
  // In this order, so that a mistake in the user's input is found before a server is reached.
  protocol::CaseChoice choice = choice_of(flags);
  require_solution(flags.solution);
  const ServerTarget target(common);
  const sdk::Client client = target.connect();
  const sdk::Task task = target.task(flags.task);
  require_fitting_flags(task, flags);
  if (flags.public_grader) return run_unjudged(common, flags, target, task);
  if (const auto reason = common.contest ? std::nullopt : why_unjudged(task, flags)) {
    if (!can_run_unjudged(flags, target, task)) fail("{}", *reason);
    print_aside(common, fmt::format("Note: {}.\n", printable(*reason)));
    return run_unjudged(common, flags, target, task);
  }
  choice.whole_case = case_of(flags, target, task);
  if (flags.solution.by_hand && choice.whole_case.is_null() && !has_calls(task.manifest)) {
    const auto names = names_in(task, "open_cases");
    if (names.empty()) fail("{} has no samples; give an input with --case FILE", task.manifest.id);
    choice.whole_case = {{"name", names.front()}};
  }
  // A ranked upload is never made unasked.
  const auto reason = common.contest ? std::nullopt : why_upload(task, flags, choice.whole_case);
  if (!reason) return play_here(common, flags, target, client, task.manifest, std::move(choice));
  if (flags.solution.files.empty())
    fail("{}, so give a source file, to `parley play` or `parley submit`", *reason);
  print_aside(common,
              fmt::format("Note: {}, so {} judges your files, as practice.\n", printable(*reason),
                          common.server ? "the server" : "Parley's sandbox"));
  return play_by_upload(common, flags, target, task, std::move(choice));
}

}  // namespace parley::cli
