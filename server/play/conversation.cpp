// A Conversation is the protocol on one WebSocket: text comes in, and after a hello it goes to a
// Player. Bad input is answered with `error` and changes nothing.
#include <fmt/core.h>

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include "protocol/client_messages.hpp"
#include "server/accounts/accounts.hpp"
#include "server/contest/disclosure.hpp"
#include "server/net/service.hpp"
#include "server/play/lobby.hpp"

namespace parley::play {
namespace {

using protocol::Expected;
namespace code = protocol::code;

// It names the session or the suite that the message does.
protocol::Refusal refusal_of(const protocol::ClientMessage& message, protocol::Error error) {
  protocol::Refusal refusal{std::move(error)};
  std::visit(
      [&](const auto& typed) {
        if constexpr (requires { typed.session; }) {
          refusal.session = typed.session;
        } else if constexpr (requires { typed.suite; }) {
          refusal.suite = typed.suite;
        }
      },
      message);
  return refusal;
}

class Conversation final : public net::Conversation,
                           public std::enable_shared_from_this<Conversation> {
 public:
  Conversation(Lobby& lobby, net::Peer& peer) : lobby_(lobby), peer_(peer) {}

  void receive(std::string_view text, bool is_text) override {
    if (lobby_.is_closed() || own_player() != player_.get()) return;
    const auto decoded =
        is_text ? protocol::decode_client_message(text, lobby_.context().settings.max_depth)
                : protocol::Refusal{
                      {code::bad_message, "send JSON in a text message, not a binary one"}};
    const auto* message = std::get_if<protocol::ClientMessage>(&decoded);
    const auto* ack = std::get_if<protocol::Ack>(message);
    if (player_ && ack == nullptr) player_->channel().count_received(text.size());
    if (message == nullptr) return send(std::get<protocol::Refusal>(decoded));
    if (const auto* hello = std::get_if<protocol::Hello>(message)) return greet(*hello);
    if (ack != nullptr) {
      if (!player_ || !player_->channel().resume_key())
        return refuse({code::bad_message, R"(ack needs a hello with "resumable")"});
      if (ack->received == 0) return player_->answer_probe();
      player_->channel().acknowledge(ack->received);
      return player_->send_held();
    }
    if (!player_)
      return send(refusal_of(*message, {code::unauthorized, "the first message must be hello"}));
    player_->handle(*message);
  }

  bool wants_input() const override {
    return !is_identifying_ && (own_player() == nullptr || player_->wants_input());
  }

  bool is_welcomed() const override { return player_ != nullptr; }

  std::size_t held_bytes() const override {
    return own_player() != nullptr ? player_->held_bytes() : 0;
  }

  void refuse(const protocol::Error& error) override { send({error}); }

  void end(bool is_cut) override {
    is_identifying_ = false;
    if (own_player() != nullptr) lobby_.disconnect(std::exchange(player_, nullptr), is_cut);
  }

 private:
  void greet(const protocol::Hello& hello) {
    if (player_) return refuse({code::bad_message, "this connection has said hello already"});
    if (hello.protocol != protocol::protocol_version) {
      return refuse(
          {code::unsupported_protocol, fmt::format("this server speaks protocol {}, not {}",
                                                   protocol::protocol_version, hello.protocol)});
    }
    const auto resumed = lobby_.find_resumable(hello.resume_key.value_or(""));
    const bool is_of_an_account = hello.token || (resumed && (*resumed)->identity().account);
    if (const auto allowed = peer_.check_logins(); !allowed && is_of_an_account)
      return refuse(allowed.error());
    if (hello.resume_key) return welcome(resumed, hello.received);

    is_identifying_ = true;
    const PlayContext& context = lobby_.context();
    context.recorder.read<Visitor>(
        peer_.client_address(),
        [hello, &context](store::Database& database) -> Expected<Visitor> {
          const auto who = accounts::identify(database, hello.name, hello.token,
                                              context.settings.max_name_characters);
          if (!who) return who.error();
          return Visitor{*who, contest::known_tasks({database, who->account, context.clock()},
                                                    context.catalog)};
        },
        [this, weak = weak_from_this(), is_resumable = hello.resumable](Expected<Visitor> visitor) {
          if (weak.expired() || !std::exchange(is_identifying_, false)) return;
          peer_.wake();
          if (lobby_.is_closed()) return;
          if (!visitor) return refuse(visitor.error());
          visitor->identity.address = peer_.client_address();
          welcome(lobby_.admit(std::move(*visitor), is_resumable), 0);
        });
  }

  void welcome(const Expected<std::shared_ptr<Player>>& player, std::int64_t received) {
    if (!player) return refuse(player.error());
    const auto attached = (*player)->channel().attach(peer_, (*player)->welcome(), received);
    if (!attached) return refuse(attached.error());
    player_ = *player;
    lobby_.end_absence(player_);
    player_->send_held();
  }

  // Null before the welcome, and once another connection has resumed in this one's place.
  Player* own_player() const {
    return player_ && player_->channel().is_attached_to(peer_) ? player_.get() : nullptr;
  }

  void send(const protocol::Refusal& refusal) {
    if (own_player() != nullptr) return player_->refuse(refusal);
    ++lobby_.context().metrics.refused_messages;
    peer_.send(encode(protocol::ServerMessage(refusal)));
  }

  Lobby& lobby_;
  net::Peer& peer_;
  std::shared_ptr<Player> player_;
  bool is_identifying_ = false;
};

}  // namespace

std::shared_ptr<net::Conversation> Lobby::open(net::Peer& peer) {
  return std::make_shared<Conversation>(*this, peer);
}

}  // namespace parley::play
