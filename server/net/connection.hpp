// A Connection is a socket that the server is serving. Each is in the server's list for as long as
// it lives, so that one timer can look at all of them; a timer of its own would cost every message.
#pragma once

#include <chrono>
#include <cstddef>
#include <list>

#include "server/net/metrics.hpp"

namespace parley::net {

using SteadyTime = std::chrono::steady_clock::time_point;

class Connection;

class Connections {
 public:
  explicit Connections(Metrics& metrics) : metrics_(metrics) {}

  std::size_t size() const { return list_.size(); }
  void check_all(SteadyTime now);
  void stop_all();

 private:
  friend class Connection;

  Metrics& metrics_;
  std::list<Connection*> list_;
};

class Connection {
 public:
  explicit Connection(Connections& all);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection();

  // Called several times a second, to close a connection that has been silent for too long.
  virtual void check(SteadyTime now) = 0;
  // The server is stopping: finish what is being sent, and close.
  virtual void stop() = 0;

 private:
  Connections& all_;
  std::list<Connection*>::iterator place_;
};

}  // namespace parley::net
