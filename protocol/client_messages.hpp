// The messages that a client sends, and their JSON. Decoding checks the envelope alone: whether a
// call or a case is legal is for the task to say.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/expected.hpp"
#include "protocol/json.hpp"
#include "protocol/referee.hpp"
#include "protocol/text_messages.hpp"
#include "protocol/wire.hpp"

namespace parley::protocol {

struct Hello {
  static constexpr std::string_view type = "hello";
  std::int64_t protocol = protocol_version;
  std::optional<std::string> name;
  std::optional<std::string> token;
  bool resumable = false;
  // To resume: the key from the first welcome, and the number of messages that have come since.
  std::optional<std::string> resume_key;
  std::int64_t received = 0;
};

// Which practice case to play. The JSON members are null when they are not given.
struct CaseChoice {
  Json params;
  std::optional<std::string> seed;
  Json whole_case;
  Json options;
};

class Fields;
CaseChoice read_case_choice(Fields& fields);
void put_case_choice(Json& object, const CaseChoice& choice);

struct Start {
  static constexpr std::string_view type = "start";
  SessionNumber session = 0;
  std::string task;
  CaseChoice choice;
  bool watch = false;                    // asks for `progress` after each move
  std::optional<std::string> hand_over;  // a role, for another client to play
};

// Takes the role that another client's session has handed over, under a number of one's own.
struct Join {
  static constexpr std::string_view type = "join";
  SessionNumber session = 0;
  std::string code;
};

struct Call {
  static constexpr std::string_view type = "call";
  SessionNumber session = 0;
  std::string function;
  std::vector<Argument> args;
};

struct Return {
  static constexpr std::string_view type = "return";
  SessionNumber session = 0;
  std::optional<Argument> value;
};

struct Resign {
  static constexpr std::string_view type = "resign";
  SessionNumber session = 0;
  Verdict reason = Verdict::abandoned;
  std::string message;
};

struct StartSuite {
  static constexpr std::string_view type = "start_suite";
  SuiteNumber suite = 0;
  std::string task;
  std::optional<std::string> seed;
  Json options;
  std::optional<std::string> contest;  // makes it a ranked attempt, which takes neither of those
};

// Opens a session on one case of an open suite. Each case can be started once.
struct StartCase {
  static constexpr std::string_view type = "start_case";
  SessionNumber session = 0;
  SuiteNumber suite = 0;
  int index = 0;
};

// Gives up the suite's unfinished cases. A suite whose cases have all ended needs none.
struct EndSuite {
  static constexpr std::string_view type = "end_suite";
  SuiteNumber suite = 0;
};

using ClientMessage = std::variant<Hello, Start, Call, Return, Resign, StartSuite, StartCase,
                                   EndSuite, Ack, Join, Output, Exit>;

std::string encode(const ClientMessage& message);

// The message, or the `error` that answers it.
std::variant<ClientMessage, Refusal> decode_client_message(std::string_view text,
                                                           int max_depth = default_max_depth);

}  // namespace parley::protocol
