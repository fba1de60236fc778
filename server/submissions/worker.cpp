#include "server/submissions/worker.hpp"

#include <chrono>
#include <future>
#include <system_error>
#include <utility>

namespace parley::submissions {
namespace {

// Ends a job from within the judge, which lets it pass since it is no std::exception.
struct Stopping {};

}  // namespace

Worker::Worker(JobQueue& queue, int judges, Judge judge)
    : queue_(queue), judge_(std::move(judge)), pool_(judges, [&queue] { return queue.size(); }) {
  for (int i = 0; i < judges; ++i)
    leasing_.emplace_back(std::bind_front(&Worker::lease_jobs, this));
}

// All at once, so that none takes up the jobs that another leaves.
Worker::~Worker() {
  for (std::jthread& thread : leasing_) thread.request_stop();
}

void Worker::lease_jobs(const std::stop_token& stop) {
  std::vector<std::future<void>> running;
  while (!stop.stop_requested()) {
    const std::optional<Lease> lease = queue_.lease(stop);
    if (!lease) return;
    std::erase_if(running, [](const std::future<void>& job) {
      return job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    try {
      running.push_back(std::async(std::launch::async, [this, stop, own = *lease] {
        queue_.complete(own.ticket, outcome_of(own, stop));
      }));
    } catch (const std::system_error&) {
      queue_.complete(lease->ticket,
                      {Outcome::Status::not_ready, "the judge cannot start another thread"});
    }
  }
}

Outcome Worker::outcome_of(const Lease& lease, const std::stop_token& stop) {
  judge::JudgePool::Hold own;
  const auto on_progress = [&](double share_done) {
    own.reset();  // the job may be paused here
    if (!queue_.heartbeat(lease.ticket, share_done, stop)) throw Stopping{};
    own = pool_.take();
  };
  try {
    const auto job = judge::job_from(lease.job);
    if (!job) return {Outcome::Status::failed, job.error().message};
    return {Outcome::Status::judged, to_bytes(judge_(*job, on_progress, &pool_))};
  } catch (const Stopping&) {
    return {Outcome::Status::stopped};
  } catch (const judge::NotReady& problem) {
    return {Outcome::Status::not_ready, problem.what()};
  } catch (const std::exception& fault) {
    return {Outcome::Status::failed, fault.what()};
  }
}

judge::JobResult judge_or_wait(judge::CheckedJudge* checked_judge, const judge::Job& job,
                               const judge::OnProgress& on_progress, judge::JudgePool* pool) {
  try {
    return checked_judge->judge(job, on_progress, pool);
  } catch (const std::exception&) {
    // Its own files are gone by now, so an upload that fills the disk does not wait for ever.
    checked_judge->require_ready(job.files);
    throw;
  }
}

}  // namespace parley::submissions
