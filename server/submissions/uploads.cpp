#include "server/submissions/uploads.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "protocol/text.hpp"
#include "server/base/random.hpp"
#include "server/base/rest.hpp"
#include "server/contest/ranked.hpp"
#include "server/store/erasure.hpp"
#include "server/store/sessions.hpp"

namespace parley::submissions {
namespace {

using store::AttemptState;
using store::Database;

JobQueue::Entry entry_of(const store::Attempt& attempt, const std::string& address = "") {
  using Kind = FairQueue::Kind;
  const Kind practice = attempt.by_account ? Kind::practice : Kind::guest_practice;
  return {attempt.id, attempt.user, attempt.contest.empty() ? practice : Kind::ranked, address};
}

}  // namespace

void Uploads::tell_of_applied_previews() {
  constexpr int max_in_a_poll = 1000;
  if (!context_.store.read(store::has_untold_sessions)) return;
  const auto ids = context_.store.write_for(
      [](Database& database) { return store::take_untold_sessions(database, max_in_a_poll); });
  for (const std::string& id : ids) {
    const auto session =
        context_.store.read([&](Database& database) { return store::find_session(database, id); });
    if (session) context_.on_stored(*session);
  }
}

void Uploads::poll() {
  runs_.poll();
  tell_of_applied_previews();
  if (const int count = context_.store.read(store::count_erased);
      std::exchange(erased_count_, count) != count)
    context_.on_account_erased();
  if (judges().problem(nullptr)) return;
  for (const AttemptState state : {AttemptState::queued, AttemptState::finishing}) {
    const auto attempts = context_.store.read(
        [&](Database& database) { return store::attempts_in(database, state); });
    // Held while adding, so that a try which ends meanwhile cannot skip its delay.
    const std::scoped_lock lock(delays_mutex_);
    const base::Time now = context_.steady_clock();
    for (const store::Attempt& attempt : attempts) {
      if (const auto delay = delays_.find(attempt.id); delay != delays_.end()) {
        if (now < delay->second.until) continue;
        delay->second.cause.reset();
      }
      enqueue_stored(attempt);
    }
  }
  previews_.poll();
}

void Uploads::poll_every_second(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      poll();
    } catch (const std::exception& failure) {
      spdlog::error("cannot read the queue: {}", failure.what());
    }
    base::rest(stop, std::chrono::seconds(1));
  }
}

std::optional<Progress> Uploads::progress_of(const store::Attempt& attempt) const {
  return judges().queue.progress_of(entry_of(attempt));
}

judge::Problem Uploads::problem_of(const store::Attempt& attempt) const {
  if (attempt.state != AttemptState::queued && attempt.state != AttemptState::finishing) return {};
  if (judge::Problem of_all = judges().problem(nullptr)) return of_all;
  if (!context_.catalog.find(attempt.task)) {
    return fmt::format("the task {} is not loaded; an organiser must add it to the library",
                       attempt.task);
  }
  if (const auto entry = judges().queue.find(attempt.id)) {
    if (judge::Problem obstacle = judges().obstacle(entry->needs)) return obstacle;
  }
  return delay_of(attempt.id).cause;
}

JobQueue& Uploads::queue_of(const store::Attempt& attempt) const {
  return attempt.state == AttemptState::finishing ? judges().hidden_queue : judges().queue;
}

void Uploads::enqueue_stored(const store::Attempt& attempt) {
  if (queue_of(attempt).find(attempt.id)) return;
  const auto task = context_.catalog.find(attempt.task);
  if (!task) return;
  const auto upload = context_.store.read(
      [&](Database& database) { return store::find_upload(database, attempt.id); });
  if (upload && upload->attempt.state == attempt.state) enqueue(*upload, **task, "");
}

void Uploads::enqueue(const store::Upload& upload, const task::Task& task,
                      const std::string& address) {
  const store::Attempt& attempt = upload.attempt;
  const auto start = [this, id = attempt.id, state = attempt.state] {
    const Ticket ticket{id, base::fresh_id()};
    std::optional<Try> started;
    run_step(ticket, [&] { started = start_try(ticket, state); });
    return started;
  };
  JobQueue::Entry entry = entry_of(attempt, address);
  entry.needs = needs_of(task, upload.files, !contest::contest_of_cases(attempt).empty());
  queue_of(attempt).add(std::move(entry), start);
}

void Uploads::run_step(const Ticket& ticket, const std::function<void()>& step) {
  try {
    try {
      step();
    } catch (const store::StoreError&) {
      throw;
    } catch (const std::exception& fault) {
      count_failure(ticket, fault.what());
    }
  } catch (const std::exception& failure) {
    postpone(ticket.attempt, failure.what(), std::nullopt);
    // A try that stays open counts as a crash.
    context_.store.write_later(
        {[ticket](Database& database) { store::end_try(database, ticket.attempt, ticket.try_id); },
         [](const store::Failure&) {}});
  }
}

std::optional<Try> Uploads::start_try(const Ticket& ticket, AttemptState state) {
  const auto upload = context_.store.read(
      [&](Database& database) { return store::find_upload(database, ticket.attempt); });
  if (!upload || upload->attempt.state != state) return std::nullopt;
  if (const judge::Problem problem = judges().problem_with(upload->files)) {
    postpone(ticket.attempt, *problem, problem);
    return std::nullopt;
  }
  const int crashes = context_.store.write_for([&](Database& database) {
    return store::begin_try(database, ticket.attempt, ticket.try_id);
  });
  if (crashes >= max_crashes) {
    give_up(ticket, "it was begun too often without a result");
    return std::nullopt;
  }
  const task::Task& task = *context_.catalog.find(upload->attempt.task).value();
  Stage stage =
      context_.store.read([&](Database& database) { return plan_stage(database, task, *upload); });
  Lease lease{ticket, take_job(stage)};
  return Try{std::move(lease), [this, ticket, stage](const Outcome& outcome) {
               run_step(ticket, [&] { finish_try(ticket, stage, outcome); });
             }};
}

void Uploads::finish_try(const Ticket& ticket, const Stage& stage, const Outcome& outcome) {
  if (outcome.status == Outcome::Status::judged) {
    auto judged = judge::job_result_from(outcome.body);
    if (!judged) return count_failure(ticket, judged.error().message);
    StageResult result = context_.store.read([&](Database& database) {
      return result_of(database, stage, std::move(*judged), context_.clock());
    });
    result.worker = outcome.worker;
    store_result(ticket, result);
  } else if (outcome.status == Outcome::Status::failed) {
    count_failure(ticket, outcome.body);
  } else if (outcome.status == Outcome::Status::fatal) {
    give_up(ticket, outcome.body);
  } else if (end_try(ticket) && outcome.status == Outcome::Status::not_ready) {
    postpone(ticket.attempt, outcome.body, outcome.body);
  }
}

bool Uploads::end_try(const Ticket& ticket) {
  return context_.store.write_for(
      [&](Database& database) { return store::end_try(database, ticket.attempt, ticket.try_id); });
}

void Uploads::count_failure(const Ticket& ticket, const std::string& fault) {
  const int failures = delay_of(ticket.attempt).failures + 1;
  spdlog::error("judging failed, try {} of {}: {}", failures, max_failures,
                protocol::printable(fault));
  if (failures == max_failures) {
    give_up(ticket, fault);
  } else if (end_try(ticket)) {
    set_delay(ticket.attempt, {context_.steady_clock() + delay_after_failure, {}, failures});
  }
}

void Uploads::give_up(const Ticket& ticket, const std::string& fault) {
  spdlog::error("submission {} is a judge_error: {}", ticket.attempt, protocol::printable(fault));
  const StageResult result = context_.store.read([&](Database& database) {
    return judge_error_for(database, store::find_attempt(database, ticket.attempt).value());
  });
  store_result(ticket, result);
}

void Uploads::store_result(const Ticket& ticket, const StageResult& result) {
  const bool is_stored = context_.store.write_for([&](Database& database) {
    return commit(database, ticket.try_id, result, context_.clock());
  });
  if (!is_stored) return;
  {
    const std::scoped_lock lock(delays_mutex_);
    delays_.erase(ticket.attempt);
  }
  for (const task::SessionRecord& session : result.sessions) context_.on_stored(session);
  if (result.attempt.state == AttemptState::finishing) enqueue_stored(result.attempt);
}

void Uploads::postpone(const std::string& id, const std::string& for_log, judge::Problem cause) {
  spdlog::error("submission {} stays queued: {}", id, for_log);
  set_delay(
      id, {context_.steady_clock() + delay_after_problem, std::move(cause), delay_of(id).failures});
}

Uploads::Delay Uploads::delay_of(const std::string& id) const {
  const std::scoped_lock lock(delays_mutex_);
  const auto delay = delays_.find(id);
  return delay == delays_.end() ? Delay() : delay->second;
}

void Uploads::set_delay(const std::string& id, Delay delay) {
  const std::scoped_lock lock(delays_mutex_);
  delays_[id] = std::move(delay);
}

}  // namespace parley::submissions
