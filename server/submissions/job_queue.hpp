// A JobQueue carries jobs to judges and their results back, and hides where a judge runs. A judge
// sees only text and bytes. The store is the truth, so a queue may lose a job, or deliver a result
// late or twice. Any thread may use it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "server/submissions/fair_queue.hpp"

namespace parley::submissions {

// Names one try at judging an upload or a run.
struct Ticket {
  std::string attempt;
  std::string try_id;
};

struct Lease {
  Ticket ticket;
  std::string job;  // a judge::Job, as bytes
};

// What results and organisers call the server's own judges.
inline constexpr const char* own_judges_name = "server";

struct Outcome {
  enum class Status : std::uint8_t {
    judged,     // the body is a judge::JobResult, as bytes
    failed,     // the body is the judge's fault, for the log
    not_ready,  // the body says why the job must wait, and a contestant may read it
    stopped,
    fatal,  // as `failed`, but another try would do harm
  };

  Status status = Status::stopped;
  std::string body;
  std::string worker = own_judges_name;
};

struct Try {
  Lease lease;
  std::function<void(const Outcome&)> finish;  // does not throw
};

struct Progress {
  bool is_judging = false;
  std::size_t ahead = 0;  // in the queue
  double share_done = 0;
};

class JobQueue {
 public:
  using Entry = FairQueue::Entry;
  // Makes the job when its turn has come, so that one which waits takes no memory. It does not
  // throw. If it gives nothing, the entry is dropped.
  using StartTry = std::function<std::optional<Try>()>;

  virtual ~JobQueue() = default;

  // For the server. Adding does nothing if the entry is waiting or being judged already.
  virtual void add(Entry entry, StartTry start) = 0;
  // Drops an entry that waits. One that is being judged ends at its next heartbeat.
  virtual void cancel(const Entry& entry) = 0;
  virtual std::size_t size() const = 0;
  // These two are empty if the entry is neither waiting nor being judged.
  virtual std::optional<Entry> find(const std::string& id) const = 0;
  virtual std::optional<Progress> progress_of(const Entry& entry) const = 0;

  // For a judge. Waits for a job; empty if there is none by the time of `stop`.
  virtual std::optional<Lease> lease(const std::stop_token& stop) = 0;
  // Comes before each run, and waits while it is another job's turn. False if the job is to end.
  virtual bool heartbeat(const Ticket& ticket, double share_done, const std::stop_token& stop) = 0;
  // Ends a lease. Does nothing if it has ended.
  virtual void complete(const Ticket& ticket, const Outcome& outcome) = 0;
};

}  // namespace parley::submissions
