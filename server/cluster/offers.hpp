// Offers keeps the stream in JetStream. Each message of it offers one job to a pool, and which job
// that is, is settled only when a worker claims it. So the stream needs no order and holds no
// secret, and it may be lost at any time. Any thread may use it.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "server/cluster/link.hpp"

namespace parley::cluster {

class Offers {
 public:
  // An offer is delivered again if its worker does not hold it with an in-progress ack so often.
  static constexpr std::chrono::seconds ack_wait{5};

  explicit Offers(Link& link) : link_(link) {}

  // Makes the stream if it is lost. False if NATS does not serve it now.
  bool keep_stream();
  // Makes the consumer if it is lost, and learns of offers that are.
  void keep_consumer(const std::string& consumer);

  // Publishes until so many are unclaimed.
  void top_up(const std::string& consumer, std::size_t wanted);
  void note_claim(const std::string& consumer);

  // Why workers get no jobs, with the remedy.
  std::optional<std::string> problem() const;

 private:
  Link& link_;
  mutable std::mutex mutex_;
  std::map<std::string, std::size_t> unclaimed_;  // by consumer; it errs low
  std::optional<std::string> problem_;
};

}  // namespace parley::cluster
