#include "server/cluster/load_meter.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace parley::cluster {

submissions::Worker::Judge LoadMeter::counting(submissions::Worker::Judge judge) {
  return [this, judge = std::move(judge)](
             const judge::Job& job, const judge::OnProgress& on_progress, judge::JudgePool* pool) {
    using Clock = std::chrono::steady_clock;
    auto start = Clock::now();
    const auto on_timed_progress = [&](double share_done) {
      const auto paused_at = Clock::now();
      on_progress(share_done);
      start += Clock::now() - paused_at;
    };
    ++running_;
    try {
      judge::JobResult result = judge(job, on_timed_progress, pool);
      count(std::chrono::duration<double>(Clock::now() - start).count());
      --running_;
      return result;
    } catch (...) {
      --running_;
      throw;
    }
  };
}

void LoadMeter::count(double seconds) {
  constexpr std::int64_t jobs_in_mean = 20;
  const std::scoped_lock lock(mutex_);
  const auto weight = static_cast<double>(std::min(++load_.finished, jobs_in_mean));
  load_.job_seconds += (seconds - load_.job_seconds) / weight;
}

Load LoadMeter::load() const {
  const std::scoped_lock lock(mutex_);
  Load load = load_;
  load.busy = std::min(running_.load(), load.judges);  // the rest are paused
  return load;
}

}  // namespace parley::cluster
