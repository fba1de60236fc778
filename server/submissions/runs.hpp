// Runs owns the runs, in which a solver tries her program out. A run is a job like any other, but
// no attempt: it is only in memory, so no history, quota, contest or restart knows of it. Any
// thread may use it.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/contest/run_plan.hpp"
#include "server/submissions/judges.hpp"

namespace parley::submissions {

struct RunSource {
  std::vector<base::SourceFile> files;
  base::Style style = base::Style::functions;
  std::optional<std::string> language;  // where the files' ending leaves a choice
};

struct RunState {
  const task::Task* task = nullptr;
  contest::RunKind kind = contest::RunKind::samples;
  std::string user;
  std::optional<judge::JobResult> result;
  judge::Problem problem;  // why it has ended with no result
  Progress progress;       // if it has neither
};

class Runs {
 public:
  // Of runs that have not ended.
  static constexpr int max_of_an_account = 4;
  static constexpr int max_of_an_address = 300;  // of its guests
  // Of all guests' runs that have not ended; and of the results of accounts, and those of guests.
  static constexpr std::size_t max_mib = 128;
  // After the last request for it. A browser asks only once a minute from a tab that is hidden.
  static constexpr std::chrono::minutes time_kept{5};

  // It must outlive whoever leases its jobs, and the judges must outlive it.
  Runs(const Judges& judges, base::Clock steady_clock)
      : judges_(judges), steady_clock_(std::move(steady_clock)) {}

  // Gives its id.
  protocol::Expected<std::string> start(const accounts::Identity& identity,
                                        const contest::RunPlan& plan, RunSource source);

  // An account's run is hers alone, and a guest's is for whoever has its id.
  std::optional<RunState> find(const accounts::Viewer& viewer, const std::string& id);
  // Ends it before its next case, and forgets it. False if find() would not give it.
  bool stop(const accounts::Viewer& viewer, const std::string& id);

  // Stops those that nobody asks for, and queues again any that the queue has lost.
  void poll();

 private:
  struct Run {
    JobQueue::Entry entry;
    RunState state;  // with no result or progress
    bool has_ended = false;
    std::shared_ptr<const std::string> bytes;  // of its job, and then of its result
    base::Time asked_at;

    bool is_guests() const { return entry.kind == FairQueue::Kind::guest_practice; }
    std::size_t size_bytes() const;
  };

  void enqueue(const JobQueue::Entry& entry);
  void finish(const std::string& id, const Outcome& outcome);
  // These need the lock.
  Run* run_of(const accounts::Viewer& viewer, const std::string& id);
  protocol::Expected<> check_room_for(const Run& run) const;
  void drop_old_results(bool of_guests);

  const Judges& judges_;
  base::Clock steady_clock_;
  std::mutex mutex_;
  std::map<std::string, Run> runs_;
};

}  // namespace parley::submissions
