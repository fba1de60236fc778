// The JobQueue of judges in the server's own process. Jobs go out in fair order, and only as many
// run at once as there are judges. A job may lose its judge to another at any heartbeat.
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
  std::optional<Progress> progress_of(const Entry& entry) const override;

  std::optional<Lease> lease(const std::stop_token& stop) override;
  bool heartbeat(const Ticket& ticket, double share_done, const std::stop_token& stop) override;
  void complete(const Ticket& ticket, const Outcome& outcome) override;

 private:
  struct Job {
    Entry entry;
    StartTry start;
    std::optional<Try> leased;
    bool has_begun = false;
    bool has_judge = false;
    base::Time charged_until;
    double share_done = 0;
    bool is_cancelled = false;
  };

  // These need the lock.
  Job* find_leased(const Ticket& ticket);
  void assign_judges();
  void charge(Job& job);
  void remove(Job& job);

  base::Clock steady_clock_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  int free_judges_;
  FairQueue order_;
  std::map<std::string, Job> jobs_;
  std::deque<Job*> to_lease_;  // each has a judge
};

}  // namespace parley::submissions
