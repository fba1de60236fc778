// Serves the protocol on a socket whose HTTP request asked for a WebSocket.
#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/net/asio.hpp"
#include "server/net/connection.hpp"
#include "server/net/settings.hpp"

namespace parley::net {

class Lobby;

using Upgrade = boost::beast::http::request<boost::beast::http::empty_body>;

void serve_websocket(Socket socket, Upgrade upgrade, Connections& connections, Lobby& lobby,
                     const Settings& settings);

}  // namespace parley::net
