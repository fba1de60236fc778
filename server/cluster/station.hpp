// A Station is a worker's end of the queue in NATS. Each of its judges pulls an offer from
// JetStream, claims its job from the server, and returns the outcome. It waits out the absence of
// either.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/cluster/link.hpp"
#include "server/cluster/questions.hpp"
#include "server/submissions/local_queue.hpp"
#include "server/submissions/worker.hpp"

namespace parley::cluster {

class Station {
 public:
  struct Settings {
    int judges = 1;
    std::function<std::string()> report;  // for Roster::hear
    submissions::Worker::Judge judge;
    std::function<void()> forget_builds = [] {};
  };

  Station(Access access, Settings settings);
  ~Station();

  // For a judge at work. Gives all pieces of what the question names, and throws if that is
  // refused.
  void fetch(Question question, const task::TakeBlock& take);

  // Hands its jobs back, if the server answers within a second, and takes no more.
  void leave();

 private:
  struct Lane {
    Lane(bool hidden, int count, const submissions::Worker::Judge& judge);

    bool is_hidden;
    int judges;
    submissions::LocalQueue queue;
    submissions::Worker worker;
  };

  struct Held {
    std::string ack_subject;  // of the offer's latest delivery
    Lane* lane = nullptr;
  };

  std::optional<Answer> ask_once(Question question, std::chrono::milliseconds patience);
  // Until it is answered. A refusal if the station stops first.
  Answer ask(const Question& question);
  // Gives the refusal, if there is one.
  std::optional<std::string> ask_for_pieces(Question question, const task::TakeBlock& take);

  void keep_reporting();
  void report();
  void take_in(const Answer& answer);

  void keep_judging(Lane& lane);
  // Empty if there is none within a few seconds.
  std::optional<std::string> pull_offer(Lane& lane);
  submissions::Outcome judge(Lane& lane, const std::string& offer, std::string job);
  void send(const std::string& offer, const submissions::Outcome& outcome);

  Settings settings_;
  std::string id_;
  std::stop_source stop_;
  Link link_;
  std::atomic<int> unanswered_reports_ = 0;
  std::atomic<bool> is_misunderstood_ = false;
  std::mutex mutex_;
  std::condition_variable_any has_pool_;
  Answer latest_;                     // to a report
  std::map<std::string, Held> held_;  // by offer
  Lane visible_;
  Lane hidden_;
  std::vector<std::jthread> threads_;
};

}  // namespace parley::cluster
