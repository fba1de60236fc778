// The Lobby admits players and keeps them all in view, so that one timer serves every deadline.
#pragma once

#include <memory>
#include <set>

#include "protocol/client_messages.hpp"
#include "server/net/outlet.hpp"
#include "server/net/play_context.hpp"

namespace parley::net {

class Player;

class Lobby {
 public:
  explicit Lobby(PlayContext context) : context_(std::move(context)) {}

  const PlayContext& context() const { return context_; }

  // Sends `welcome` to a client whose hello is in order.
  protocol::Expected<std::shared_ptr<Player>> admit(const protocol::Hello& hello, Outlet& outlet);
  void remove(const std::shared_ptr<Player>& player);

  void check_deadlines();
  // Ends everything that is open, because the server is stopping.
  void close();
  bool is_closed() const { return closed_; }

 private:
  PlayContext context_;
  std::set<std::shared_ptr<Player>> players_;
  bool closed_ = false;
};

}  // namespace parley::net
