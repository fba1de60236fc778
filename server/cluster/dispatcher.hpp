// The Dispatcher is the server's end of the queue in NATS. It offers the jobs that wait in the
// server's own queues to the pools that can take them, and answers the workers' questions. No call
// to it waits for NATS, which may be down at any time.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "server/base/random.hpp"
#include "server/cluster/loans.hpp"
#include "server/cluster/offers.hpp"
#include "server/store/blob_folder.hpp"
#include "server/store/store.hpp"

namespace parley::cluster {

class Dispatcher {
 public:
  struct Context {
    Access access;
    Roster& roster;
    std::function<std::optional<Pool>()> own_pool;  // of the queues' own judges
    submissions::LocalQueue& queue;
    submissions::LocalQueue& hidden_queue;
    store::Store& store;
    store::BlobFolder blobs;
    const std::atomic<int>& erasures;  // workers forget all source when it changes
  };

  // All that the queues' jobs call must outlive it.
  explicit Dispatcher(Context context);
  ~Dispatcher();

  // What is wrong with NATS, for organisers.
  std::optional<std::string> problem() const { return offers_.problem(); }

 private:
  // Most of their time goes to waiting for the store, which commits their writes together.
  static constexpr int answering_threads = 16;

  submissions::LocalQueue& queue_of(bool is_hidden) const {
    return is_hidden ? context_.hidden_queue : context_.queue;
  }

  void wake();
  void keep_offering(const std::stop_token& stop);
  void keep_house(const std::vector<Pool>& pools);
  void restrict_own_judges(const std::vector<Pool>& pools);

  void keep_answering(const std::stop_token& stop, std::string_view subject);
  // Empty if the worker is to ask again.
  std::optional<Answer> answer(const Question& question);
  Answer answer_report(const Question& question);
  std::optional<Answer> answer_claim(const Question& question);
  Answer answer_task(const Question& question);
  Answer answer_file(const Question& question);

  Context context_;
  std::string id_ = base::fresh_id();
  Link link_;
  Offers offers_{link_};
  Loans loans_;
  std::mutex wake_mutex_;
  std::condition_variable_any woken_;
  bool has_news_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace parley::cluster
