// A Conversation is the protocol on one WebSocket: text comes in, and after a hello it goes to a
// Player. Bad input is answered with `error` and changes nothing.
#pragma once

#include <memory>
#include <string_view>

#include "server/net/outlet.hpp"

namespace parley::protocol {
struct Refusal;
}

namespace parley::net {

class Lobby;
class Player;

class Conversation {
 public:
  Conversation(Lobby& lobby, Outlet& outlet) : lobby_(lobby), outlet_(outlet) {}

  void receive(std::string_view text);
  void receive_binary();
  bool wants_input() const;
  // The connection is gone. The outlet is not used after this.
  void end();

 private:
  template <class Message>
  void handle(const Message& message);
  void refuse(const protocol::Refusal& refusal);

  Lobby& lobby_;
  Outlet& outlet_;
  std::shared_ptr<Player> player_;
};

}  // namespace parley::net
