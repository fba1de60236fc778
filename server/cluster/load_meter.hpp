// A LoadMeter counts and times the jobs of one machine's judges. Any thread may use it.
#pragma once

#include <atomic>
#include <mutex>

#include "server/cluster/report.hpp"
#include "server/submissions/worker.hpp"

namespace parley::cluster {

class LoadMeter {
 public:
  explicit LoadMeter(int judges) : load_{.judges = judges} {}

  // The same judge, but counted. The time for which a job is paused is left out.
  submissions::Worker::Judge counting(submissions::Worker::Judge judge);

  Load load() const;

 private:
  void count(double seconds);

  std::atomic<int> running_ = 0;
  mutable std::mutex mutex_;
  Load load_;
};

}  // namespace parley::cluster
