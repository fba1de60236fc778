// A Pool is the threads that work through a fair queue of jobs, which it knows only by their ids.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "server/judge/fair_queue.hpp"
#include "server/judge/judge.hpp"

namespace parley::judge {

// What `on_progress` throws to end a job when the pool is destroyed.
struct Stopping {};

// Sleeps in short steps, so that a pool that is stopping need not wait.
void wait_a_while(std::chrono::milliseconds time, const OnProgress& on_progress);

struct Progress {
  bool is_judging = false;
  std::size_t ahead = 0;  // in the queue
  double share_done = 0;
};

class Pool {
 public:
  using Entry = FairQueue::Entry;
  // It must throw nothing but Stopping.
  using Work = std::function<void(const std::string& id, const OnProgress& on_progress)>;

  Pool(int threads, Work work);
  // Jobs that are being judged end before their next run.
  ~Pool();

  // Does nothing if the job is waiting or being judged already.
  void add(Entry entry);

  std::size_t size() const;
  // Empty if the job is neither waiting nor being judged.
  std::optional<Progress> progress_of(const Entry& entry) const;

 private:
  void work_forever(const std::stop_token& stop);

  Work work_;
  mutable std::mutex mutex_;
  std::condition_variable_any has_work_;
  FairQueue queue_;
  std::set<std::string> ids_;
  std::map<std::string, double> shares_done_;
  std::stop_source stop_;
  std::vector<std::jthread> threads_;
};

}  // namespace parley::judge
