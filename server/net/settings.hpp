// What an operator can set about a server, with the defaults.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include "server/game/session.hpp"

namespace parley::net {

struct Settings {
  std::string listen = "127.0.0.1:8080";
  game::Deadlines deadlines;
  game::Duration ping_interval = std::chrono::seconds(30);
  std::size_t max_message_bytes = std::size_t{64} << 10U;
  int max_depth = 16;
  std::size_t max_open_sessions = 256;  // on one connection
  std::size_t max_name_characters = 64;
  std::size_t max_connections = 16384;
  game::Duration resume_time = std::chrono::minutes(2);
  std::size_t max_absent_clients = 1024;
  std::size_t max_unacked_bytes = std::size_t{1} << 20U;  // for one client
};

}  // namespace parley::net
