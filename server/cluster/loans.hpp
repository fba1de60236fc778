// Loans knows which worker has which job of the server's queues, by the offer that it claimed. Only
// that worker can end the job, and only once. A job whose worker is lost waits again at the front.
// It reads no clock and knows no NATS. Any thread may use it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/cluster/questions.hpp"
#include "server/cluster/roster.hpp"
#include "server/submissions/local_queue.hpp"

namespace parley::cluster {

class Loans {
 public:
  // A job that has lost so many is a judge_error. No worker gets two jobs that have lost one, so a
  // job that kills its workers costs those beside it one each.
  static constexpr int max_lost_workers = 3;
  // So is one under which workers stood still so often, as when it makes them swap.
  static constexpr int max_stalls = 10;
  // Without a word of a job, in ticks: before another sign of its loss is believed, and before none
  // is needed.
  static constexpr int doubtful_silence = 3;
  static constexpr int max_silence = 10;

  using Bytes = std::shared_ptr<const std::string>;

  struct Claimed {
    Bytes job;                // null if there is none for this worker
    bool is_pending = false;  // the same claim is being answered already
  };

  // Ends the tries of all jobs that are lent.
  ~Loans();

  Claimed claim(const Question& question, const Member& member, submissions::LocalQueue& queue);
  // The job of that worker's offer, or null.
  Bytes job_of(const Question& question);
  std::vector<Bytes> jobs_of(const std::string& worker) const;
  // False if the worker does not have the job. The last piece waits until the result is stored.
  bool take_result(const Question& question);

  // Gives the offers whose jobs the worker is to end.
  std::vector<std::string> hear(const std::string& worker,
                                const std::map<std::string, double>& held);
  void take_all_from(const std::string& worker);
  void take_all();
  // For each second in which the server could have heard its workers.
  void tick();

 private:
  struct Loan {
    std::string worker;
    std::string worker_name;
    submissions::LocalQueue* queue = nullptr;
    submissions::Ticket ticket;
    Bytes job;  // null while the claim is being answered
    int lost_workers = 0;
    int silence = 0;
    bool has_left = false;  // its worker, while the claim was being answered
    std::string result;
  };

  bool has_stalled_too_often(const submissions::Ticket& ticket);
  // It needs the lock.
  Loan* find(const Question& question);
  void take_back_if(bool has_lost_worker,
                    const std::function<bool(const std::string& offer, Loan&)>& is_over);

  mutable std::mutex mutex_;
  std::map<std::string, Loan> loans_;  // by offer
  std::map<std::string, int> stalls_;  // by try
};

}  // namespace parley::cluster
