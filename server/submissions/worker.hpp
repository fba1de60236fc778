// A Worker is the judging side of a JobQueue: it leases jobs, judges them and completes them. It
// knows no store and no contest. Each job has a thread, which it keeps while it is paused.
// While the queue has fewer jobs than there are judges, those jobs may borrow the rest.
#pragma once

#include <functional>
#include <stop_token>
#include <thread>
#include <vector>

#include "server/judge/checked_judge.hpp"
#include "server/judge/judge_pool.hpp"
#include "server/submissions/job_queue.hpp"

namespace parley::submissions {

class Worker {
 public:
  // Throws judge::NotReady if the job is to wait, and anything else if the judge is at fault.
  using Judge = std::function<judge::JobResult(const judge::Job&, const judge::OnProgress&,
                                               judge::JudgePool*)>;

  Worker(JobQueue& queue, int judges, Judge judge);
  // Jobs that are being judged end before their next run.
  ~Worker();

 private:
  void lease_jobs(const std::stop_token& stop);
  Outcome outcome_of(const Lease& lease, const std::stop_token& stop);

  JobQueue& queue_;
  Judge judge_;
  judge::JudgePool pool_;
  std::vector<std::jthread> leasing_;  // one for each judge, since a job takes time to make
};

// A Worker's judge. A failure while the disk is full, or the language does not work, is NotReady.
judge::JobResult judge_or_wait(judge::CheckedJudge* checked_judge, const judge::Job& job,
                               const judge::OnProgress& on_progress, judge::JudgePool* pool);

}  // namespace parley::submissions
