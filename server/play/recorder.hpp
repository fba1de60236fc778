// The Recorder uses the store for the network thread, which must never wait for a disk. Each
// callback runs on that thread: those of writes after the commit, in the order of the calls.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "protocol/expected.hpp"
#include "server/accounts/accounts.hpp"
#include "server/net/server.hpp"
#include "server/play/metrics.hpp"
#include "server/store/journal.hpp"
#include "server/store/store.hpp"
#include "server/task/record.hpp"

namespace parley::play {

// What a client is told when the database fails. The cause is for the log.
protocol::Error not_stored();

class Recorder {
 public:
  using Done = std::function<void(const store::Failure&)>;

  Recorder(store::Store& store, store::Journal& journal, Metrics& metrics, net::Server& server)
      : store_(store), journal_(journal), metrics_(metrics), server_(server) {}

  // `work` runs on a worker, when `queue` has its turn. If it throws, `done` gets not_stored().
  template <class T>
  void read(const std::string& queue, std::function<protocol::Expected<T>(store::Database&)> work,
            std::function<void(protocol::Expected<T>)> done) {
    const auto found = std::make_shared<protocol::Expected<T>>(tl::unexpected(not_stored()));
    ++unfinished_;
    server_.offload(
        queue, [this, found, work = std::move(work)] { *found = store_.read(work); },
        [this, found, done = std::move(done)] {
          --unfinished_;
          done(std::move(*found));
        });
  }

  // It is stored under the present username of its `author`, and not at all if she was erased.
  void add_session(task::SessionRecord record, const accounts::Viewer& author, Done done);
  void write(std::function<void(store::Database&)> apply, Done done) {
    store_.write_later({std::move(apply), on_network_thread(std::move(done))});
  }

  // For an attempt whose result was not stored. Until this is, the attempt stays charged and bars
  // the next, so retry() tries again every few seconds.
  void interrupt_attempt(std::string id);
  void retry();

  // Runs `work` on the network thread. Safe from any thread.
  void post(std::function<void()> work) const { server_.post(std::move(work)); }

  // Logs and counts a session that has been stored. Safe from any thread.
  void tell_of(const task::SessionRecord& record);

  bool is_idle() const { return unfinished_ == 0; }

 private:
  // `done`, as a callback for the writing thread.
  Done on_network_thread(Done done);

  store::Store& store_;
  store::Journal& journal_;
  Metrics& metrics_;
  net::Server& server_;
  int unfinished_ = 0;
  std::vector<std::string> to_interrupt_;
  std::chrono::steady_clock::time_point retry_at_;
};

}  // namespace parley::play
