#include "server/submissions/local_queue.hpp"

#include <utility>

namespace parley::submissions {

LocalQueue::LocalQueue(int judges, base::Clock steady_clock)
    : steady_clock_(std::move(steady_clock)), free_judges_(judges) {}

void LocalQueue::add(Entry entry, StartTry start) {
  const std::scoped_lock lock(mutex_);
  const auto [job, is_new] = jobs_.try_emplace(entry.id, Job{entry, std::move(start)});
  if (!is_new) return;
  order_.add(std::move(entry));
  note_waiting(job->second);
}

void LocalQueue::cancel(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  const auto job = jobs_.find(entry.id);
  if (job == jobs_.end()) return;
  if (!job->second.has_begun) return remove(job->second);
  job->second.is_cancelled = true;
  changed_.notify_all();
}

std::size_t LocalQueue::size() const {
  const std::scoped_lock lock(mutex_);
  return jobs_.size();
}

std::optional<JobQueue::Entry> LocalQueue::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto job = jobs_.find(id);
  return job == jobs_.end() ? std::nullopt : std::optional(job->second.entry);
}

std::optional<Progress> LocalQueue::progress_of(const Entry& entry) const {
  const std::scoped_lock lock(mutex_);
  const auto job = jobs_.find(entry.id);
  if (job == jobs_.end()) return std::nullopt;
  if (job->second.has_begun)
    return Progress{.is_judging = true, .share_done = job->second.share_done};
  if (const auto ahead = order_.ahead_of(job->second.entry)) return Progress{.ahead = *ahead};
  return std::nullopt;
}

std::optional<Lease> LocalQueue::lease(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !to_lease_.empty(); })) {
    Job& job = *to_lease_.front();
    to_lease_.pop_front();
    if (begin_try(job, lock)) return job.leased->lease;
  }
  return std::nullopt;
}

bool LocalQueue::heartbeat(const Ticket& ticket, double share_done, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  Job* job = find_leased(ticket);
  if (job == nullptr || job->is_cancelled || stop.stop_requested()) return false;
  job->share_done = share_done;
  charge(*job);
  if (!order_.pause_if_another_is_due(job->entry, own_judges_)) return true;
  job->has_judge = false;
  ++free_judges_;
  assign_judges();
  changed_.wait(lock, stop, [&] { return job->has_judge || job->is_cancelled; });
  return !job->is_cancelled && !stop.stop_requested();
}

void LocalQueue::complete(const Ticket& ticket, const Outcome& outcome) {
  std::unique_lock lock(mutex_);
  Job* job = find_leased(ticket);
  if (job == nullptr) return;
  const std::optional<Try> ended = std::exchange(job->leased, std::nullopt);
  // The entry stays until its result is stored, so that it cannot be added again meanwhile.
  lock.unlock();
  ended->finish(outcome);
  lock.lock();
  remove(*job);
}

void LocalQueue::restrict_judges(Fits fits) {
  const std::scoped_lock lock(mutex_);
  own_judges_.fits = std::move(fits);
  assign_judges();
}

void LocalQueue::watch(OnWaiting on_waiting) {
  const std::scoped_lock lock(mutex_);
  on_waiting_ = std::move(on_waiting);
}

std::size_t LocalQueue::count_lendable(const Fits& fits, std::size_t limit) const {
  const std::scoped_lock lock(mutex_);
  std::size_t count = 0;
  for (auto job = jobs_.begin(); job != jobs_.end() && count < limit; ++job) {
    if (!job->second.has_begun && fits(job->second.entry)) ++count;
  }
  return count;
}

std::optional<LocalQueue::Lent> LocalQueue::lend(const Fits& fits) {
  std::unique_lock lock(mutex_);
  while (const auto entry = order_.take({.fits = fits, .is_elsewhere = true})) {
    Job& job = jobs_.at(entry->id);
    job.has_begun = job.is_lent = true;
    job.charged_until = steady_clock_();
    if (begin_try(job, lock)) return Lent{job.leased->lease, entry->lost_workers};
  }
  return std::nullopt;
}

bool LocalQueue::note_progress(const Ticket& ticket, double share_done) {
  const std::scoped_lock lock(mutex_);
  Job* job = find_leased(ticket);
  if (job == nullptr || !job->is_lent) return false;
  job->share_done = share_done;
  charge(*job);
  return !job->is_cancelled;
}

void LocalQueue::give_back(const Ticket& ticket, bool has_lost_worker) {
  const std::scoped_lock lock(mutex_);
  Job* job = find_leased(ticket);
  if (job == nullptr || !job->is_lent) return;
  if (job->is_cancelled) return remove(*job);
  job->has_begun = job->is_lent = false;
  job->share_done = 0;
  if (has_lost_worker) ++job->entry.lost_workers;
  order_.put_back(job->entry);
  note_waiting(*job);
}

bool LocalQueue::begin_try(Job& job, std::unique_lock<std::mutex>& lock) {
  if (job.leased) return true;  // it was given back
  lock.unlock();
  std::optional<Try> started = job.start();
  lock.lock();
  job.leased = std::move(started);
  if (job.leased) return true;
  remove(job);
  return false;
}

void LocalQueue::note_waiting(const Job& job) {
  assign_judges();
  if (!job.has_begun && on_waiting_) on_waiting_();
}

LocalQueue::Job* LocalQueue::find_leased(const Ticket& ticket) {
  const auto found = jobs_.find(ticket.attempt);
  if (found == jobs_.end()) return nullptr;
  Job& job = found->second;
  return job.leased && job.leased->lease.ticket.try_id == ticket.try_id ? &job : nullptr;
}

void LocalQueue::assign_judges() {
  for (; free_judges_ > 0; --free_judges_) {
    const auto entry = order_.take(own_judges_);
    if (!entry) break;
    Job& job = jobs_.at(entry->id);
    job.has_judge = true;
    job.charged_until = steady_clock_();
    if (!std::exchange(job.has_begun, true)) to_lease_.push_back(&job);
  }
  changed_.notify_all();
}

void LocalQueue::charge(Job& job) {
  const base::Time now = steady_clock_();
  order_.charge(job.entry, now - std::exchange(job.charged_until, now));
}

void LocalQueue::remove(Job& job) {
  if (job.has_judge || job.is_lent) charge(job);
  if (job.has_judge) ++free_judges_;
  order_.finish(job.entry);
  jobs_.erase(jobs_.find(job.entry.id));
  assign_judges();
}

}  // namespace parley::submissions
