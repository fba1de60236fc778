#include "server/submissions/stage.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/contest/language_rules.hpp"
#include "server/contest/new_attempt.hpp"
#include "server/contest/ranked.hpp"
#include "server/contest/redaction.hpp"
#include "server/contest/upsolving.hpp"
#include "server/store/outputs.hpp"
#include "server/store/sessions.hpp"
#include "server/submissions/judges.hpp"
#include "server/task/practice.hpp"

namespace parley::submissions {
namespace {

using protocol::Json;
using store::AttemptState;
using store::Database;

// A rejudging follows the contest's options as they are now.
task::Settings options_for(Database& database, const protocol::Manifest& task,
                           const store::Attempt& attempt) {
  if (const auto contest = contest::find_contest(database, attempt.contest)) {
    if (const contest::ContestTask* entry = contest->find_task(task.id)) return entry->options;
  }
  return task::read_options(task, Json::parse(attempt.options)).value();
}

// With the reports of the earlier stage, if there was one.
StageResult result_so_far(Database& database, const store::Attempt& attempt) {
  StageResult result{attempt};
  result.attempt.state = AttemptState::done;
  if (attempt.state == AttemptState::finishing) {
    const store::Judging judging = store::judgings_of(database, attempt.id).back();
    result.report = Json::parse(judging.report);
    result.sealed = Json::parse(judging.sealed_report);
  }
  return result;
}

}  // namespace

Stage plan_whole(Database& database, const task::Task& task, const store::Upload& upload) {
  const protocol::Manifest& manifest = task.manifest();
  const store::Attempt& attempt = upload.attempt;
  judge::Job job{
      .task_version = task.version(),
      .options = options_for(database, manifest, attempt),
      .files = upload.files,
      .style = upload.style,
      .cases = upload.single_case.empty()
                   ? judge::cases_of(manifest, contest::suite_for(database, task, attempt))
                   : std::vector<judge::JobCase>{{upload.single_case}}};
  if (const auto contest = contest::find_contest(database, contest::contest_of_cases(attempt)))
    job.time_factor = contest::time_factor_of(contest->definition, upload.files);
  for (const store::Output& output : store::outputs_of(database, attempt.id)) {
    // A later version may have no such case, and the judge would take the file for source.
    if (std::ranges::count(task.spec().cases, output.name, &task::Case::output_name) > 0)
      job.files.push_back({output.name, store::content_of(database, output)});
  }
  auto places = judge::places_of(job);
  return {task, attempt, std::move(places), std::move(job)};
}

Stage plan_stage(Database& database, const task::Task& task, const store::Upload& upload) {
  Stage stage = plan_whole(database, task, upload);
  const store::Attempt& attempt = upload.attempt;
  const bool is_finishing = attempt.state == AttemptState::finishing;
  const auto set_aside = std::erase_if(stage.job.cases, [&](const judge::JobCase& item) {
    return !attempt.contest.empty() && item.place->hidden != is_finishing;
  });
  stage.has_later_stage = set_aside > 0 && !is_finishing;
  return stage;
}

std::string take_job(Stage& stage) {
  std::string bytes = to_bytes(stage.job);
  stage.job.files.clear();
  return bytes;
}

StageResult result_of(Database& database, const Stage& stage, judge::JobResult judged,
                      base::Time now) {
  const auto& [task, attempt, places, job, has_later_stage] = stage;
  const bool is_finishing = attempt.state == AttemptState::finishing;
  if (is_finishing && judged.compile_error)
    throw std::runtime_error("it compiled once, but not again");
  // A case on its own has no place, and was taken only because it is open to its author.
  const bool hides_secret_cases =
      task.has_stored_cases() && attempt.contest.empty() && !places.empty() &&
      contest::practice_of(database, task, attempt, now) != contest::Practice::all_open;
  for (task::SessionRecord& session : judged.sessions) {
    if (session.result.verdict == protocol::Verdict::judge_error)
      spdlog::error("submission {}: {}", attempt.id, protocol::printable(session.result.message));
    session.user = attempt.user;
    session.by_account = attempt.by_account;
    session.attempt = attempt.id;
    session.contest = attempt.contest;
    session.is_virtual = attempt.is_virtual;
    if (hides_secret_cases) contest::hide_secret_case(session);
  }

  StageResult result = result_so_far(database, attempt);
  protocol::Report& report = result.report;
  report = judge::report_of(task.manifest(), places, judged, std::move(report.cases));
  report.id = attempt.id;
  report.seed = attempt.seed;
  report.time_factor = job.time_factor;
  report.samples_only = !places.empty() && contest::is_samples_only(task, places.size());
  if (!attempt.contest.empty() && !is_finishing)
    result.sealed = contest::seal(report, task.manifest(), places);
  if (has_later_stage && !judged.compile_error) result.attempt.state = AttemptState::finishing;
  result.sessions = std::move(judged.sessions);
  result.task_version = task.manifest().version;
  return result;
}

StageResult judge_error_for(Database& database, const store::Attempt& attempt) {
  StageResult result = result_so_far(database, attempt);
  protocol::Report& report = result.report;
  report.id = attempt.id;
  report.seed = attempt.seed;
  report.task = attempt.task;
  report.verdict = protocol::Verdict::judge_error;
  report.trust = protocol::Trust::isolated;
  report.message = judge_failure;
  if (attempt.state != AttemptState::finishing) result.sealed = report;
  return result;
}

bool commit(Database& database, const std::string& try_id, const StageResult& result,
            base::Time now) {
  const store::Attempt& attempt = result.attempt;
  if (!store::end_try(database, attempt.id, try_id)) return false;
  for (const task::SessionRecord& session : result.sessions) store::add_session(database, session);
  store::add_report(database, result.report, now, attempt.state, result.worker);
  if (!attempt.contest.empty()) {
    contest::rank_attempt(database, result.sealed,
                          attempt.state == AttemptState::done ? &result.report : nullptr);
  }
  if (!attempt.upsolved_contest.empty()) contest::count_upsolve(database, attempt);
  store::set_task_version(database, attempt.id, result.task_version);
  return true;
}

}  // namespace parley::submissions
