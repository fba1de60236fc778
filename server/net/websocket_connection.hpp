// Serves the protocol on a socket whose HTTP request asked for a WebSocket.
#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/net/http_connection.hpp"

namespace parley::net {

using Upgrade = boost::beast::http::request<boost::beast::http::empty_body>;

void serve_websocket(Socket socket, const std::string& address, Upgrade upgrade,
                     const HttpContext& context);

}  // namespace parley::net
