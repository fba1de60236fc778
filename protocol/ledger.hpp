// A Ledger is one side's account of a conversation that can be resumed: it counts the messages that
// came, and keeps those that were sent until the other side says that it has them. Greetings and
// acks are not entered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <string>

#include "protocol/wire.hpp"

namespace parley::protocol {

class Ledger {
 public:
  // Gives an ack when one is due.
  std::optional<Ack> count_received(std::size_t size_bytes);
  std::int64_t received() const { return received_; }

  void keep(std::string message);
  // Forgets the first `count` messages of the conversation.
  void acknowledge(std::int64_t count);
  // Forgets the oldest messages, acknowledged or not.
  void trim_to(std::size_t size_bytes);

  // Whether all that follows the first `count` messages can be sent again.
  bool can_resend_after(std::int64_t count) const { return forgotten_ <= count && count <= sent(); }
  std::int64_t sent() const { return forgotten_ + std::ssize(kept_); }
  const std::list<std::string>& kept() const { return kept_; }
  std::size_t kept_bytes() const { return kept_bytes_; }

 private:
  void forget_oldest();

  std::int64_t received_ = 0;
  std::size_t bytes_since_ack_ = 0;
  std::int64_t forgotten_ = 0;
  std::list<std::string> kept_;  // even an empty deque takes over 500 bytes
  std::size_t kept_bytes_ = 0;
};

}  // namespace parley::protocol
