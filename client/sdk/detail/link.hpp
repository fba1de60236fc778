// A Link carries whole text messages to and from a server, in order, on a thread of its own. It
// knows nothing of sessions. Destroying it sends what is queued and closes it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "client/sdk/address.hpp"
#include "client/sdk/failure.hpp"

namespace parley::sdk::detail {

// Both are called on the link's thread.
struct LinkEvents {
  std::function<void(std::string_view)> on_message;
  std::function<void(const Failure&, bool is_cut)> on_lost;  // once; after a cut, try again
};

class Link {
 public:
  virtual ~Link() = default;

  // From any thread. It never waits. A lost link drops the message.
  virtual void send(std::string message) = 0;
  // Cuts the link, with no goodbye.
  virtual void drop() = 0;
};

// Connects, or throws Failure.
std::unique_ptr<Link> open_websocket(const Server& server, LinkEvents events);

}  // namespace parley::sdk::detail
