// The tasks that a server offers, and its records of them. These functions block, and throw
// Failure.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/sdk/address.hpp"
#include "protocol/json.hpp"
#include "protocol/manifest.hpp"

namespace parley::sdk {

struct Task {
  protocol::Manifest manifest;
  std::string statement;             // Markdown
  bool is_statement_closed = false;  // until its contest starts; `statement` then only says so
};

std::vector<protocol::Manifest> tasks(const Server& server);
Task task(const Server& server, std::string_view id);

// The stored record of a session, as docs/protocol.md describes it.
protocol::Json record(const Server& server, std::string_view id);

}  // namespace parley::sdk
