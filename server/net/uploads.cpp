#include "server/net/uploads.hpp"

#include <spdlog/spdlog.h>

#include <functional>
#include <stdexcept>
#include <thread>
#include <utility>

#include "protocol/text.hpp"
#include "server/game/practice.hpp"
#include "server/store/sessions.hpp"

namespace parley::net {
namespace {

using namespace std::chrono_literals;
using protocol::Error;
using store::Database;
namespace code = protocol::code;

constexpr int max_queued_of_a_user = 32;
constexpr int max_queued = 2000;
// A busy machine may take longer to try a language than a client waits for its receipt.
constexpr auto max_wait_for_trial = 3s;
constexpr int max_tries = 3;
// Counts crashes of the server, in case the job is what causes them.
constexpr int max_starts = 10;

std::optional<Error> queue_refusal(Database& database, const store::Attempt& attempt) {
  if (store::count_queued(database, attempt.user) >= max_queued_of_a_user) {
    return Error{code::limit, fmt::format("you have {} submissions waiting, which is the limit; "
                                          "wait for a result",
                                          max_queued_of_a_user)};
  }
  if (store::count_queued(database, std::nullopt) >= max_queued) {
    return Error{
        code::limit,
        fmt::format("the queue has its limit of {} submissions; try again later", max_queued)};
  }
  return std::nullopt;
}

// Sleeps in short steps, so that a server that is stopping need not wait.
void wait_a_while(std::chrono::milliseconds time, const judge::OnProgress& on_progress) {
  for (; time > 0ms; time -= 100ms) {
    on_progress(0);
    std::this_thread::sleep_for(100ms);
  }
}

}  // namespace

Uploads::Uploads(const game::Catalog& catalog, store::Store& store, Recorder& recorder,
                 game::Clock clock, std::unique_ptr<judge::Workshop> workshop, int judges)
    : catalog_(catalog),
      store_(store),
      recorder_(recorder),
      clock_(std::move(clock)),
      workshop_(std::move(workshop)),
      pool_(judges, std::bind_front(&Uploads::work_on, this)) {
  for (const store::Attempt& attempt : store.read(store::queued_attempts)) {
    pool_.add({attempt.id, attempt.user});
  }
}

judge::Problem Uploads::problem(const runner::Language* language) const {
  if (!workshop_) return "the server was started with --judges 0";
  return language == nullptr ? workshop_->sandbox_problem() : workshop_->problem_with(*language);
}

protocol::Expected<> Uploads::accept(const store::Upload& upload) {
  if (const auto checked = runner::check_sources(upload.files); !checked) return checked;
  const auto language = runner::language_of(upload.files);
  if (!language) return language.error();
  judge::Problem cause = problem();
  if (!cause) cause = workshop_->problem_known_within(max_wait_for_trial, **language);
  if (cause) {
    return Error{
        code::unavailable,
        fmt::format("this server cannot judge the upload: {}. Remote play still works", *cause)};
  }
  std::optional<Error> refusal;
  store_.write([&](Database& database) {
    refusal = queue_refusal(database, upload.attempt);
    if (!refusal) store::add_upload(database, upload);
  });
  if (refusal) return *refusal;
  pool_.add({upload.attempt.id, upload.attempt.user});
  return {};
}

std::optional<judge::Progress> Uploads::progress_of(const store::Attempt& attempt) const {
  return pool_.progress_of({attempt.id, attempt.user});
}

void Uploads::work_on(const std::string& id, const judge::OnProgress& on_progress) {
  // What an earlier server acknowledged stays queued for one whose sandbox works.
  if (problem()) return;
  while (true) {
    try {
      return judge_and_store(id, on_progress);
    } catch (const std::exception& failure) {
      spdlog::error("submission {} stays queued: {}", id, failure.what());
      wait_a_while(5s, on_progress);
    }
  }
}

judge::Job Uploads::job_for(const store::Upload& upload) const {
  const auto found = catalog_.find(upload.attempt.task);
  if (!found) throw std::runtime_error(found.error().message);
  const game::Task& task = **found;
  const protocol::Manifest& manifest = task.manifest();
  return {.task = manifest.id,
          .task_version = manifest.version,
          .options = *game::read_options(manifest, protocol::Json::parse(upload.attempt.options)),
          .files = upload.files,
          .style = upload.style,
          .cases = upload.single_case.empty()
                       ? judge::cases_of(manifest, game::practice_suite(task, upload.attempt.seed))
                       : std::vector<judge::JobCase>{{upload.single_case}}};
}

judge::JobResult Uploads::judge_with_retries(const judge::Job& job,
                                             const judge::OnProgress& on_progress) {
  for (int tries = 1;; ++tries) {
    try {
      return workshop_->judge(job, on_progress);
    } catch (const std::exception& failure) {
      spdlog::error("judging failed, try {} of {}: {}", tries, max_tries,
                    protocol::printable(failure.what()));
      if (tries == max_tries) throw;
      wait_a_while(500ms, on_progress);
    }
  }
}

void Uploads::judge_and_store(const std::string& id, const judge::OnProgress& on_progress) {
  const store::Upload upload =
      store_.read([&](Database& database) { return store::find_upload(database, id); }).value();
  int starts = 0;
  const auto count_starts = [&](int change) {
    store_.write([&](Database& database) { starts = store::count_starts(database, id, change); });
  };
  count_starts(+1);

  judge::JobResult result;
  protocol::Report report;
  try {
    if (starts > max_starts) throw std::runtime_error("it was begun too often without a result");
    const judge::Job job = job_for(upload);
    result = judge_with_retries(job, on_progress);
    report = report_of((*catalog_.find(job.task))->manifest(), job, result);
  } catch (const judge::Stopping&) {
    count_starts(-1);
    throw;
  } catch (const std::exception& failure) {
    spdlog::error("submission {} is a judge_error: {}", id, protocol::printable(failure.what()));
    report = {
        .task = upload.attempt.task,
        .verdict = protocol::Verdict::judge_error,
        .trust = protocol::Trust::isolated,
        .message =
            "the judge failed, through no fault of this solution; the server's log has the cause"};
  }
  report.id = id;
  report.seed = upload.attempt.seed;
  for (game::SessionRecord& session : result.sessions) {
    session.user = upload.attempt.user;
    session.attempt = id;
  }
  store_.write([&](Database& database) {
    for (const game::SessionRecord& session : result.sessions)
      store::add_session(database, session);
    store::finish_attempt(database, report, clock_());
  });
  for (const game::SessionRecord& session : result.sessions) recorder_.tell_of(session);
}

}  // namespace parley::net
