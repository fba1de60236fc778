// Serves HTTP on a new socket, and hands it on if a request asks for the WebSocket.
#pragma once

#include <boost/asio/thread_pool.hpp>

#include "server/net/asio.hpp"
#include "server/net/connection.hpp"
#include "server/net/router.hpp"
#include "server/net/settings.hpp"

namespace parley::net {

class Lobby;

struct HttpContext {
  const Settings& settings;
  const Router& router;
  asio::thread_pool& workers;
  asio::thread_pool& slow_workers;
  Connections& connections;
  Lobby& lobby;
};

void serve_http(Socket socket, const HttpContext& context);

// Says why, as far as that needs no waiting, and closes the socket.
void turn_away(Socket socket, const protocol::Error& error);

}  // namespace parley::net
