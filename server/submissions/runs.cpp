#include "server/submissions/runs.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "protocol/text.hpp"
#include "server/base/random.hpp"
#include "server/contest/language_rules.hpp"
#include "server/judge/unjudged.hpp"
#include "server/submissions/admission.hpp"

namespace parley::submissions {
namespace {

// A guest's name tells nothing, and a whole class may be "guest". So each of their runs takes turns
// by itself, within the share of its address.
JobQueue::Entry entry_of_run(const accounts::Identity& identity) {
  const std::string id = base::fresh_id();
  if (identity.account) return {id, identity.name, FairQueue::Kind::practice};
  return {id, id, FairQueue::Kind::guest_practice, identity.address};
}

protocol::Expected<judge::Job> job_of_run(const Judges& judges, const contest::RunPlan& plan,
                                          RunSource source) {
  UploadFiles given{std::move(source.files)};
  if (const auto fit = prepare_source(judges, plan.rules, source.language, given); !fit)
    return fit.error();
  const languages::Language& language = *languages::language_of(given.sources).value();
  if (plan.kind == contest::RunKind::unjudged && !judge::runs_unjudged(*plan.task, language)) {
    return protocol::Error{
        protocol::code::forbidden,
        fmt::format("{} has no public grader in {}, so only its judge can run this program",
                    plan.task->manifest().id, language.title)};
  }
  return judge::Job{.task_version = plan.task->version(),
                    .options = plan.options,
                    .files = given.sources,
                    .style = source.style,
                    .cases = plan.cases,
                    .time_factor = contest::time_factor_of(plan.rules, given.sources)};
}

}  // namespace

// The least size bounds their number.
std::size_t Runs::Run::size_bytes() const {
  return std::max(bytes->size(), std::size_t{32} << 10U);
}

protocol::Expected<std::string> Runs::start(const accounts::Identity& identity,
                                            const contest::RunPlan& plan, RunSource source) {
  const auto job = job_of_run(judges_, plan, std::move(source));
  if (!job) return job.error();
  JobQueue::Entry entry = entry_of_run(identity);
  entry.needs = needs_of(*plan.task, job->files, false);
  if (const judge::Problem obstacle = judges_.obstacle(entry.needs))
    return protocol::Error{protocol::code::unavailable, *obstacle};
  const Run run{.entry = std::move(entry),
                .state = {plan.task, plan.kind, identity.name},
                .bytes = std::make_shared<const std::string>(to_bytes(*job)),
                .asked_at = steady_clock_()};
  {
    const std::scoped_lock lock(mutex_);
    if (const auto room = check_room_for(run); !room) return room.error();
    runs_.emplace(run.entry.id, run);
  }
  enqueue(run.entry);
  return run.entry.id;
}

protocol::Expected<> Runs::check_room_for(const Run& run) const {
  int own = 0;
  std::size_t size_bytes = run.size_bytes();
  for (const auto& [id, other] : runs_) {
    if (other.has_ended || other.is_guests() != run.is_guests()) continue;
    size_bytes += other.size_bytes();
    const auto owner = run.is_guests() ? &JobQueue::Entry::address : &JobQueue::Entry::user;
    if (other.entry.*owner == run.entry.*owner) ++own;
  }
  if (!run.is_guests() && own >= max_of_an_account) {
    return protocol::Error{
        protocol::code::limit,
        fmt::format("you have {} runs going, which is the limit; stop one, or wait for it",
                    max_of_an_account)};
  }
  if (run.is_guests() && (own >= max_of_an_address || size_bytes > max_mib << 20U)) {
    return protocol::Error{
        protocol::code::limit,
        "guests have as many runs going as they may; log in, or try again later"};
  }
  return {};
}

void Runs::enqueue(const JobQueue::Entry& entry) {
  judges_.queue.add(entry, [this, id = entry.id]() -> std::optional<Try> {
    const std::scoped_lock lock(mutex_);
    const auto run = runs_.find(id);
    if (run == runs_.end() || run->second.has_ended) return std::nullopt;
    return Try{{{id, base::fresh_id()}, *run->second.bytes},
               std::bind_front(&Runs::finish, this, id)};
  });
}

// Its author is watching, and can try again sooner than an upload is tried.
void Runs::finish(const std::string& id, const Outcome& outcome) {
  if (outcome.status == Outcome::Status::stopped) return;
  const bool is_judged = outcome.status == Outcome::Status::judged;
  if (!is_judged) spdlog::error("a run failed: {}", protocol::printable(outcome.body));
  const std::scoped_lock lock(mutex_);
  const auto found = runs_.find(id);
  if (found == runs_.end() || std::exchange(found->second.has_ended, true)) return;
  Run& run = found->second;
  run.bytes = std::make_shared<const std::string>(is_judged ? outcome.body : "");
  if (outcome.status == Outcome::Status::not_ready) run.state.problem = outcome.body;
  drop_old_results(run.is_guests());
}

void Runs::drop_old_results(bool of_guests) {
  std::multimap<base::Time, std::string, std::greater<>> newest_first;
  for (const auto& [id, run] : runs_) {
    if (run.has_ended && run.is_guests() == of_guests) newest_first.emplace(run.asked_at, id);
  }
  std::size_t size_bytes = 0;
  for (const auto& [time, id] : newest_first) {
    size_bytes += runs_.at(id).size_bytes();
    if (size_bytes > max_mib << 20U) runs_.erase(id);
  }
}

Runs::Run* Runs::run_of(const accounts::Viewer& viewer, const std::string& id) {
  const auto found = runs_.find(id);
  if (found == runs_.end()) return nullptr;
  Run& run = found->second;
  return run.is_guests() || (viewer && viewer->username == run.state.user) ? &run : nullptr;
}

std::optional<RunState> Runs::find(const accounts::Viewer& viewer, const std::string& id) {
  std::unique_lock lock(mutex_);
  Run* kept = run_of(viewer, id);
  if (kept == nullptr) return std::nullopt;
  kept->asked_at = steady_clock_();
  const Run run = *kept;
  lock.unlock();

  RunState state = run.state;
  if (!run.has_ended) {
    state.progress = judges_.queue.progress_of(run.entry).value_or(Progress{.is_judging = true});
  } else if (auto result = judge::job_result_from(*run.bytes)) {
    state.result = std::move(*result);
  } else if (!state.problem) {
    state.problem = judge_failure;
  }
  return state;
}

bool Runs::stop(const accounts::Viewer& viewer, const std::string& id) {
  std::unique_lock lock(mutex_);
  if (run_of(viewer, id) == nullptr) return false;
  const auto stopped = runs_.extract(id);
  lock.unlock();
  judges_.queue.cancel(stopped.mapped().entry);
  return true;
}

void Runs::poll() {
  std::vector<JobQueue::Entry> wanted;
  std::vector<JobQueue::Entry> unwanted;
  {
    const std::scoped_lock lock(mutex_);
    const base::Time now = steady_clock_();
    for (const auto& [id, run] : runs_) {
      if (now - run.asked_at >= time_kept) {
        unwanted.push_back(run.entry);
      } else if (!run.has_ended) {
        wanted.push_back(run.entry);
      }
    }
    for (const JobQueue::Entry& entry : unwanted) runs_.erase(entry.id);
  }
  for (const JobQueue::Entry& entry : unwanted) judges_.queue.cancel(entry);
  for (const JobQueue::Entry& entry : wanted) enqueue(entry);
}

}  // namespace parley::submissions
