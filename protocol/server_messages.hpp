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
#include "protocol/text_messages.hpp"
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

// For a session that is watched: after each `invoke`, and each call that does not end it.
struct Progress {
  static constexpr std::string_view type = "progress";
  SessionNumber session = 0;
  int queries = 0;
  double score = 0;     // if all goes right from here
  std::string drawing;  // JSON, of the task's own kind
};

struct JoinCode {
  static constexpr std::string_view type = "join_code";
  SessionNumber session = 0;
  std::string role;
  std::string code;
};

// To both sides of a session whose role has been taken over.
struct Joined {
  static constexpr std::string_view type = "joined";
  SessionNumber session = 0;
  std::string task;
  std::string role;
  std::string partner;  // the other side's name
};

// Until the deadlines of a watched session.
struct TimeLeft {
  static constexpr std::string_view type = "time_left";
  SessionNumber session = 0;
  std::int64_t session_ms = 0;
  std::optional<std::int64_t> move_ms;  // not in a partner's turn, whose moves it would give away
};

using ServerMessage =
    std::variant<Welcome, Invoke, Result, SessionEnded, Refusal, SuiteStarted, SuiteEnded, Ack,
                 Progress, JoinCode, Joined, RunProgram, Input, Waiting, TimeLeft>;

std::string encode(const ServerMessage& message);

// Empty for a type that this version does not know, which a client ignores.
Expected<std::optional<ServerMessage>> decode_server_message(std::string_view text);

}  // namespace parley::protocol
