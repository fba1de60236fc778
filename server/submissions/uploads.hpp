// Uploads owns an upload from its receipt to its stored result. The store holds those that wait,
// and the queues only mirror that, so they survive a crash and a command can queue a rejudging on a
// running server. Each stage gets exactly one result. Any thread may use it.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "server/contest/new_attempt.hpp"
#include "server/store/store.hpp"
#include "server/submissions/judges.hpp"
#include "server/submissions/previews.hpp"
#include "server/submissions/runs.hpp"
#include "server/submissions/stage.hpp"

namespace parley::submissions {

// Of practice. A contest's attempt limits bound ranked uploads, and practice must not crowd them
// out. Guests can take any number of names, so only they are refused when the whole queue is full.
// Uploads whose task is not loaded take no room.
inline constexpr int max_queued_of_a_user = 32;
inline constexpr int max_queued = 2000;
// Of the outputs in an account's waiting practice uploads, and of those in all guests'.
inline constexpr std::int64_t max_queued_output_mib = 256;
// Of all the different outputs of one contestant in one contest.
inline constexpr std::int64_t max_ranked_output_mib = 1024;

struct UploadRequest {
  contest::AttemptRequest wanted;
  std::vector<base::SourceFile> files;
  base::Style style = base::Style::functions;
  std::optional<std::string> language;  // where the files' ending leaves a choice
};

struct Receipt {
  store::Attempt attempt;
  bool samples_only = false;
  task::Words notes;  // on its outputs
};

class Uploads {
 public:
  static constexpr base::Duration delay_after_failure = std::chrono::milliseconds(500);
  static constexpr base::Duration delay_after_problem = std::chrono::seconds(5);

  struct Context {
    store::Store& store;
    const task::Catalog& catalog;
    Judges judges;
    base::Clock clock;
    base::Clock steady_clock;
    std::function<void(const task::SessionRecord&)> on_stored;
    // For what the judges keep of source. A command may have erased the account.
    std::function<void()> on_account_erased = [] {};
  };

  // It must outlive whoever leases its jobs.
  explicit Uploads(Context context) : context_(std::move(context)) {}

  const Judges& judges() const { return context_.judges; }
  const Previews& previews() const { return previews_; }
  Runs& runs() { return runs_; }

  // Waits for the commit. Refuses what cannot be judged, and what would overfill the queue.
  protocol::Expected<Receipt> accept(const accounts::Identity& identity, UploadRequest request);

  // Queues the stored uploads, the previews and the runs that wait and can be judged.
  void poll();
  void poll_every_second(const std::stop_token& stop);

  // It tells nothing of hidden cases.
  std::optional<Progress> progress_of(const store::Attempt& attempt) const;
  // Why an upload that waits cannot be judged now.
  judge::Problem problem_of(const store::Attempt& attempt) const;

 private:
  // Of an upload whose latest try gave no result. It waits here, where it holds no judge.
  struct Delay {
    base::Time until;
    judge::Problem cause;  // if a contestant may read it
    int failures = 0;
  };

  // A command may have applied the preview, and only the server keeps the journal.
  void tell_of_applied_previews();
  // The store keeps no address, so guests' uploads that are queued again count as one address's.
  void enqueue_stored(const store::Attempt& attempt);
  void enqueue(const store::Upload& upload, const task::Task& task, const std::string& address);
  JobQueue& queue_of(const store::Attempt& attempt) const;
  // Turns what a step of a try throws into a failure or, if it is the store's fault, a delay.
  void run_step(const Ticket& ticket, const std::function<void()>& step);
  std::optional<Try> start_try(const Ticket& ticket, store::AttemptState state);
  void finish_try(const Ticket& ticket, const Stage& stage, const Outcome& outcome);
  bool end_try(const Ticket& ticket);
  void count_failure(const Ticket& ticket, const std::string& fault);
  void give_up(const Ticket& ticket, const std::string& fault);
  void store_result(const Ticket& ticket, const StageResult& result);
  void postpone(const std::string& id, const std::string& for_log, judge::Problem cause);
  Delay delay_of(const std::string& id) const;
  void set_delay(const std::string& id, Delay delay);

  Context context_;
  Previews previews_{context_.store, context_.catalog, context_.judges};
  Runs runs_{context_.judges, context_.steady_clock};
  int erased_count_ = 0;  // for poll() alone
  mutable std::mutex delays_mutex_;
  std::map<std::string, Delay> delays_;
};

}  // namespace parley::submissions
