#include "server/net/conversation.hpp"

#include "server/net/lobby.hpp"
#include "server/net/player.hpp"

namespace parley::net {

namespace code = protocol::code;

template <class Message>
void Conversation::handle(const Message& message) {
  if (player_) return player_->handle(message);
  protocol::Refusal refusal{{code::unauthorized, "the first message must be hello"}};
  if constexpr (requires { message.session; }) refusal.session = message.session;
  refuse(refusal);
}

template <>
void Conversation::handle(const protocol::Hello& message) {
  if (player_) return refuse({{code::bad_message, "this connection has said hello already"}});
  const auto player = lobby_.admit(message, outlet_);
  if (!player) return refuse({player.error()});
  player_ = *player;
}

void Conversation::receive(std::string_view text) {
  if (lobby_.is_closed()) return;
  const auto decoded = protocol::decode_client_message(text, lobby_.context().settings.max_depth);
  if (const auto* refusal = std::get_if<protocol::Refusal>(&decoded)) return refuse(*refusal);
  std::visit([this](const auto& message) { this->handle(message); },
             std::get<protocol::ClientMessage>(decoded));
}

void Conversation::receive_binary() {
  refuse({{code::bad_message, "send JSON in a text message, not a binary one"}});
}

bool Conversation::wants_input() const { return !player_ || player_->wants_input(); }

void Conversation::end() {
  if (player_) lobby_.remove(player_);
  player_.reset();
}

void Conversation::refuse(const protocol::Refusal& refusal) {
  ++lobby_.context().metrics.refused_messages;
  outlet_.send(encode(protocol::ServerMessage(refusal)));
}

}  // namespace parley::net
