// Closing with input unread would reset a connection before the peer has read the last answer.
#pragma once

#include <chrono>
#include <tuple>

#include "server/net/asio.hpp"

namespace parley::net {

// The socket's owner closes it after this long.
inline constexpr std::chrono::seconds max_linger_time(2);

// Ends the output, and drops input into `scrap` until the peer or the owner closes.
inline Awaitable<> linger(Socket& socket, asio::mutable_buffer scrap) {
  ErrorCode error;
  socket.shutdown(Socket::shutdown_send, error);
  while (!error) std::tie(error, std::ignore) = co_await socket.async_read_some(scrap, awaited);
}

}  // namespace parley::net
