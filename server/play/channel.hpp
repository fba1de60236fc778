// A Channel is the way to one player. If the player asked to be able to resume, it outlasts
// connections: it passes each message to the one that is attached, if any, and keeps the message
// until the client acknowledges it.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "protocol/ledger.hpp"
#include "protocol/server_messages.hpp"
#include "server/net/service.hpp"

namespace parley::play {

class Channel {
 public:
  // It is resumable if it has a key.
  Channel(std::optional<std::string> resume_key, std::size_t max_kept_bytes)
      : resume_key_(std::move(resume_key)), max_kept_bytes_(max_kept_bytes) {}

  const std::optional<std::string>& resume_key() const { return resume_key_; }

  // Drops the connection that was attached, welcomes this one, and sends it all that follows the
  // `received` messages. A refusal changes nothing.
  protocol::Expected<> attach(net::Peer& peer, protocol::Welcome welcome, std::int64_t received) {
    if (received > ledger_.sent()) {
      return protocol::Error{
          protocol::code::cannot_resume,
          fmt::format("the server has sent {} messages, not {}", ledger_.sent(), received)};
    }
    if (!ledger_.can_resend_after(received)) {
      return protocol::Error{
          protocol::code::cannot_resume,
          fmt::format("message {} is gone: the server keeps the last {} bytes that have no ack",
                      received + 1, max_kept_bytes_)};
    }
    if (net::Peer* replaced = std::exchange(peer_, &peer)) replaced->drop();
    ledger_.acknowledge(received);
    welcome.resume_key = resume_key_;
    welcome.received = ledger_.received();
    peer.send(encode(protocol::ServerMessage(std::move(welcome))));
    for (const std::string& message : ledger_.kept()) peer.send(message);
    return {};
  }

  bool is_attached_to(const net::Peer& peer) const { return peer_ == &peer; }
  void detach() { peer_ = nullptr; }

  void count_received(std::size_t size_bytes) {
    if (!resume_key()) return;
    if (ledger_.count_received(size_bytes)) send_ack();
  }

  void send_ack() {
    if (peer_ != nullptr)
      peer_->send(encode(protocol::ServerMessage(protocol::Ack{ledger_.received()})));
  }

  void acknowledge(std::int64_t count) { ledger_.acknowledge(count); }

  void send(std::string message) {
    if (peer_ != nullptr) peer_->send(message);
    if (!resume_key()) return;
    ledger_.keep(std::move(message));
    ledger_.trim_to(max_kept_bytes_);
  }

  // False while so much awaits an ack that more could not all be sent again after a cut.
  bool has_room() const {
    // More than a client takes before it sends an ack.
    constexpr std::size_t min_room_bytes = std::size_t{64} << 10U;
    return ledger_.kept_bytes() < std::max(max_kept_bytes_ / 2, min_room_bytes);
  }

  void wake() {
    if (peer_ != nullptr) peer_->wake();
  }

  void drop() {
    if (peer_ != nullptr) peer_->drop();
  }

  std::size_t held_bytes() const {
    constexpr std::size_t node_bytes = sizeof(std::string) + 2 * sizeof(void*);
    return ledger_.kept_bytes() + ledger_.kept().size() * node_bytes;
  }

 private:
  std::optional<std::string> resume_key_;
  std::size_t max_kept_bytes_;
  protocol::Ledger ledger_;  // empty unless it is resumable
  net::Peer* peer_ = nullptr;
};

}  // namespace parley::play
