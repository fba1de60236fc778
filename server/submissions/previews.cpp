#include "server/submissions/previews.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/base/random.hpp"
#include "server/contest/rejudge.hpp"

namespace parley::submissions {
namespace {

// A step that fails stores nothing, so the next poll begins again.
void log_failure_of(const std::function<void()>& step) {
  try {
    step();
  } catch (const std::exception& failure) {
    spdlog::error("the preview of a rejudge waits: {}", protocol::printable(failure.what()));
  }
}

}  // namespace

void Previews::poll() {
  for (const store::Preview& preview : store_.read(store::waiting_previews)) {
    const std::string id = fmt::format("preview/{}", preview.number);
    if (judges_.queue.find(id)) continue;
    const auto upload = store_.read(
        [&](store::Database& database) { return store::find_upload(database, preview.attempt); });
    if (!upload) continue;
    JobQueue::Entry entry{id, preview.contest, FairQueue::Kind::preview};
    if (const auto task = catalog_.find(upload->attempt.task))
      entry.needs = needs_of(**task, upload->files, true);
    if (judge::Problem obstacle = judges_.obstacle(entry.needs)) set_problem(std::move(obstacle));
    judges_.queue.add(std::move(entry), [this, preview, id] {
      std::optional<Try> started;
      log_failure_of([&] { started = start_try(preview, id); });
      return started;
    });
  }
}

judge::Problem Previews::problem() const {
  if (judge::Problem of_all = judges_.problem(nullptr)) return of_all;
  const std::scoped_lock lock(mutex_);
  return problem_;
}

std::optional<Try> Previews::start_try(const store::Preview& preview, const std::string& entry_id) {
  const store::Upload upload = store_.read([&](store::Database& database) {
    return store::find_upload(database, preview.attempt).value();
  });
  if (judge::Problem cause = judges_.problem_with(upload.files)) {
    set_problem(std::move(cause));
    return std::nullopt;
  }
  const auto crashes = store_.write_for([&](store::Database& database) {
    return store::begin_preview_try(database, preview.number);
  });
  if (!crashes) return std::nullopt;
  Begun begun{preview};
  try {
    store_.read([&](store::Database& database) {
      begun.result.options = contest::present_options(
          contest::find_contest(database, preview.contest).value(), upload.attempt.task);
      if (const auto task = catalog_.find(upload.attempt.task)) {
        begun.result.task_version = (*task)->manifest().version;
        begun.stage.emplace(plan_whole(database, **task, upload));
      }
      return true;
    });
  } catch (const std::exception& fault) {
    count_failure(begun, fault.what());
    return std::nullopt;
  }
  if (!begun.stage || *crashes >= max_crashes) {
    give_up(begun, begun.stage ? "it was begun too often without a result"
                               : "its task is not in the library");
    return std::nullopt;
  }
  Lease lease{{entry_id, base::fresh_id()}, take_job(*begun.stage)};
  return Try{std::move(lease), [this, begun](const Outcome& outcome) {
               log_failure_of([&] { finish_try(begun, outcome); });
             }};
}

void Previews::finish_try(const Begun& begun, const Outcome& outcome) {
  const bool must_wait = outcome.status == Outcome::Status::not_ready;
  set_problem(must_wait ? judge::Problem(outcome.body) : std::nullopt);
  if (outcome.status == Outcome::Status::failed) return count_failure(begun, outcome.body);
  if (outcome.status == Outcome::Status::fatal) return give_up(begun, outcome.body);
  if (outcome.status != Outcome::Status::judged) {
    return store_.write(
        [&](store::Database& database) { store::end_preview_try(database, begun.preview.number); });
  }
  auto judged = judge::job_result_from(outcome.body);
  if (!judged) return count_failure(begun, judged.error().message);
  store_result(begun, [&](store::Database& database) {
    StageResult result =
        result_of(database, *begun.stage, std::move(*judged), begun.stage->attempt.created_at);
    result.worker = outcome.worker;
    return result;
  });
}

void Previews::count_failure(const Begun& begun, const std::string& fault) {
  std::unique_lock lock(mutex_);
  const int failures = ++failures_[begun.preview.number];
  lock.unlock();
  if (failures >= max_failures) return give_up(begun, fault);
  store_.write(
      [&](store::Database& database) { store::end_preview_try(database, begun.preview.number); });
}

void Previews::give_up(const Begun& begun, const std::string& fault) {
  const std::string& id = begun.preview.attempt;
  spdlog::error("submission {} cannot be rejudged: {}", id, protocol::printable(fault));
  store_result(begun, [&](store::Database& database) {
    return judge_error_for(database, store::find_attempt(database, id).value());
  });
}

void Previews::store_result(const Begun& begun,
                            const std::function<StageResult(store::Database&)>& make) {
  store::PreviewedResult previewed = begun.result;
  store::Judging judging;
  const StageResult result = store_.read([&](store::Database& database) {
    StageResult made = make(database);
    judging = {.report = protocol::dump(made.report),
               .sealed_report = protocol::dump(made.sealed),
               .worker = made.worker};
    std::vector<store::Judging> judgings = store::judgings_of(database, begun.preview.attempt);
    judgings.push_back(judging);
    previewed.ranking = contest::ranking_of(judgings, made.sealed, &made.report);
    return made;
  });
  store_.write([&](store::Database& database) {
    store::set_previewed_result(database, begun.preview.number, previewed, judging,
                                result.sessions);
  });
  const std::scoped_lock lock(mutex_);
  failures_.erase(begun.preview.number);
}

void Previews::set_problem(judge::Problem problem) {
  const std::scoped_lock lock(mutex_);
  problem_ = std::move(problem);
}

}  // namespace parley::submissions
