// The Server is the network thread: it accepts connections on one port, keeps time for all of them,
// and stops cleanly on SIGTERM or SIGINT.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/net/metrics.hpp"
#include "server/net/router.hpp"
#include "server/net/settings.hpp"

namespace parley::net {

class Lobby;

class Server {
 public:
  // Listens at once. Throws with a message for the operator if it cannot.
  Server(const Settings& settings, Metrics& metrics);
  ~Server();

  std::string url() const;
  std::vector<std::string> classroom_urls() const;

  // Runs `work` on the network thread. Safe from any thread.
  void post(std::function<void()> work);

  // Returns after a signal, once every open session has been stored.
  void run(const Router& router, Lobby& lobby);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace parley::net
