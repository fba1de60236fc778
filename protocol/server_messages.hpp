// The messages that a server sends, and their JSON.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/expected.hpp"
#include "protocol/referee.hpp"
#include "protocol/report.hpp"
#include "protocol/wire.hpp"

namespace parley::protocol {

struct Welcome {
  static constexpr std::string_view type = "welcome";
  int protocol = protocol_version;
  std::string user;
  std::vector<std::string> tasks;
  int max_open_sessions = 0;
  // The rest is only for a client that can resume.
  std::optional<std::string> resume_key;
  std::chrono::milliseconds resume_time{};
  std::int64_t received = 0;
};

struct Invoke {
  static constexpr std::string_view type = "invoke";
  SessionNumber session = 0;
  Invocation invocation;
};

struct Result {
  static constexpr std::string_view type = "result";
  SessionNumber session = 0;
  int value = 0;
};

struct SessionEnded {
  static constexpr std::string_view type = "verdict";
  SessionNumber session = 0;
  CaseResult result;
};

struct SuiteStarted {
  static constexpr std::string_view type = "suite_started";
  SuiteNumber suite = 0;
  std::string id;
  std::string seed;
  std::vector<Place> cases;
};

// Follows the last verdict of the suite's sessions.
struct SuiteEnded {
  static constexpr std::string_view type = "suite_result";
  SuiteNumber suite = 0;
  Report report;
};

using ServerMessage =
    std::variant<Welcome, Invoke, Result, SessionEnded, Refusal, SuiteStarted, SuiteEnded, Ack>;

std::string encode(const ServerMessage& message);

// Empty for a type that this version does not know, which a client ignores.
Expected<std::optional<ServerMessage>> decode_server_message(std::string_view text);

}  // namespace parley::protocol
