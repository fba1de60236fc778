// Serves HTTP on a new socket, and hands it on if a request asks for the WebSocket.
#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <functional>

#include "server/net/asio.hpp"
#include "server/net/certificate.hpp"
#include "server/net/connection.hpp"
#include "server/net/fair_semaphore.hpp"
#include "server/net/router.hpp"
#include "server/net/service.hpp"
#include "server/net/settings.hpp"
#include "server/net/stream.hpp"
#include "server/net/workers.hpp"

namespace parley::net {

struct HttpContext {
  const Settings& settings;
  const Router& router;
  Workers& workers;
  Workers& slow_workers;
  FairSemaphore& costly_work;  // on the network thread
  Connections& connections;
  Service& service;
  const Certificate* certificate;  // null if the server speaks no TLS
  std::function<SteadyTime()> clock = std::chrono::steady_clock::now;  // for deadlines
};

void serve_http(Socket socket, const asio::ip::address& peer, const HttpContext& context);

using Upgrade = boost::beast::http::request<boost::beast::http::empty_body>;

// `logins` is the answer to a hello that would play as an account.
void serve_websocket(Stream stream, const std::string& address, const Upgrade& upgrade,
                     const protocol::Expected<>& logins, const HttpContext& context);

// Says why, as far as that needs no waiting, and closes the socket.
void turn_away(Socket socket, const protocol::Error& error);

}  // namespace parley::net
