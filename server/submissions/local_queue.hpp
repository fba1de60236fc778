// The JobQueue of judges in the server's own process. Jobs go out in fair order, and only as many
// run at once as there are judges. A job may lose its judge to another at any heartbeat.
// Judges elsewhere may borrow jobs from the same order.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "server/base/clock.hpp"
#include "server/submissions/job_queue.hpp"

namespace parley::submissions {

class LocalQueue final : public JobQueue {
 public:
  LocalQueue(int judges, base::Clock steady_clock);

  void add(Entry entry, StartTry start) override;
  void cancel(const Entry& entry) override;
  std::size_t size() const override;
  std::optional<Entry> find(const std::string& id) const override;
  std::optional<Progress> progress_of(const Entry& entry) const override;

  std::optional<Lease> lease(const std::stop_token& stop) override;
  bool heartbeat(const Ticket& ticket, double share_done, const std::stop_token& stop) override;
  void complete(const Ticket& ticket, const Outcome& outcome) override;

  // These functions are called under the queue's lock, so they must not call the queue.
  using Fits = std::function<bool(const Entry&)>;
  using OnWaiting = std::function<void()>;

  struct Lent {
    Lease lease;
    int lost_workers = 0;
  };

  // From now on its own judges begin only these.
  void restrict_judges(Fits fits);
  // For when a job has come that its own judges leave waiting. It may be null.
  void watch(OnWaiting on_waiting);
  // Of the jobs that lend() could give. It stops counting at `limit`.
  std::size_t count_lendable(const Fits& fits, std::size_t limit) const;
  // It waits for no job. The lease ends with complete() or give_back().
  std::optional<Lent> lend(const Fits& fits);
  // A heartbeat that never waits.
  bool note_progress(const Ticket& ticket, double share_done);
  // The same try waits for another judge, at the front.
  void give_back(const Ticket& ticket, bool has_lost_worker);

 private:
  struct Job {
    Entry entry;
    StartTry start;
    std::optional<Try> leased;
    bool has_begun = false;
    bool has_judge = false;  // one of the queue's own
    bool is_lent = false;
    base::Time charged_until;
    double share_done = 0;
    bool is_cancelled = false;
  };

  // These need the lock.
  Job* find_leased(const Ticket& ticket);
  // It lets go of the lock meanwhile. False if the job gave no try, and so is removed.
  bool begin_try(Job& job, std::unique_lock<std::mutex>& lock);
  void assign_judges();
  void note_waiting(const Job& job);
  void charge(Job& job);
  void remove(Job& job);

  base::Clock steady_clock_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  int free_judges_;
  FairQueue::Taker own_judges_{};
  OnWaiting on_waiting_;
  FairQueue order_;
  std::map<std::string, Job> jobs_;
  std::deque<Job*> to_lease_;  // each has a judge
};

}  // namespace parley::submissions
