// Logging in and out. These functions block, and throw Failure.
#pragma once

#include <string>

#include "client/sdk/address.hpp"

namespace parley::sdk {

struct Login {
  std::string token;  // for Server::token
  std::string username;
  std::string name;
  bool is_organiser = false;
};

Login log_in(const Server& server, const std::string& username, const std::string& password);

// Revokes server.token.
void log_out(const Server& server);

}  // namespace parley::sdk
