// Logging in and out, and an account's history. These functions block, and throw Failure.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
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

struct HistoryQuery {
  std::optional<std::string> user;  // an organiser may name another
  std::optional<std::string> task;
  std::optional<std::string> before;  // the `next` of the page before
};

// One page of her uploads and games, newest first, as protocol/schema.json has it.
nlohmann::json history(const Server& server, const HistoryQuery& query = {});

}  // namespace parley::sdk
