// A Link is a connection to NATS that mends itself. While it is down, every call fails at once, and
// nothing is kept for later. Any thread may use it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "server/cluster/access.hpp"

namespace parley::cluster {

struct Message {
  std::string body;
  std::string reply;  // a subject
};

class Link {
 public:
  // It connects in the background. No one else may answer on the subjects that it serves.
  Link(Access access, Role role, std::vector<std::string> served = {});
  ~Link() { close(); }

  // For good. Calls that wait end.
  void close();

  // Why it is down, with the remedy.
  std::optional<std::string> problem() const;

  bool publish(const std::string& subject, std::string_view body);
  // Empty also if nobody listens, or JetStream has nothing to deliver.
  std::optional<Message> request(std::string_view subject, std::string_view body,
                                 std::chrono::milliseconds patience);
  // On a subject that it serves. It waits for at most a second.
  std::optional<Message> receive(std::string_view subject);

 private:
  struct Connection;

  std::shared_ptr<Connection> current() const;
  // Throws what is wrong.
  std::shared_ptr<Connection> connect() const;
  void stay_connected(const std::stop_token& stop);
  void set_state(std::shared_ptr<Connection> connection, std::optional<std::string> problem);

  Access access_;
  Role role_;
  std::vector<std::string> served_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<Connection> connection_;
  std::optional<std::string> problem_ = "the queue has not been reached yet";
  std::jthread connecting_;
};

}  // namespace parley::cluster
