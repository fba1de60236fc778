#include "protocol/ledger.hpp"

#include <utility>

namespace parley::protocol {
namespace {

constexpr std::size_t ack_interval_bytes = std::size_t{16} << 10U;

}  // namespace

std::optional<Ack> Ledger::count_received(std::size_t size_bytes) {
  ++received_;
  bytes_since_ack_ += size_bytes;
  if (bytes_since_ack_ < ack_interval_bytes) return std::nullopt;
  bytes_since_ack_ = 0;
  return Ack{received_};
}

void Ledger::keep(std::string message) {
  kept_bytes_ += message.size();
  kept_.emplace_back(std::move(message)).shrink_to_fit();
}

void Ledger::acknowledge(std::int64_t count) {
  while (forgotten_ < count && !kept_.empty()) forget_oldest();
}

void Ledger::trim_to(std::size_t size_bytes) {
  while (kept_bytes_ > size_bytes) forget_oldest();
}

void Ledger::forget_oldest() {
  kept_bytes_ -= kept_.front().size();
  kept_.pop_front();
  ++forgotten_;
}

}  // namespace parley::protocol
