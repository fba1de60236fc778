#include "protocol/server_messages.hpp"

#include <fmt/compile.h>

#include <array>

#include "protocol/json.hpp"

namespace parley::protocol {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, index, group, hidden)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ack, received)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, session, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SuiteStarted, suite, id, seed, cases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JoinCode, session, role, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Joined, session, task, role, partner)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Input, session, text, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Waiting, session, outputs)

namespace {

// For the messages above, whose JSON is just their members.
template <class Message>
Json write(const Message& message) {
  return message;
}

template <class Message>
void read(const Json& json, Message& message) {
  json.get_to(message);
}

Json write(const Welcome& welcome) {
  Json json = {{"protocol", welcome.protocol},
               {"user", welcome.user},
               {"tasks", welcome.tasks},
               {"max_open_sessions", welcome.max_open_sessions}};
  if (welcome.resume_key) {
    json["resume_key"] = *welcome.resume_key;
    json["resume_ms"] = welcome.resume_time.count();
    json["received"] = welcome.received;
  }
  return json;
}

void read(const Json& json, Welcome& welcome) {
  welcome = {json.at("protocol"), json.at("user"), json.at("tasks"), json.at("max_open_sessions")};
  welcome.resume_key = get_if<std::string>(json, "resume_key");
  if (!welcome.resume_key) return;
  welcome.resume_time = std::chrono::milliseconds(json.at("resume_ms").get<std::int64_t>());
  welcome.received = json.at("received");
}

Json write(const Invoke& invoke) {
  Json args = Json::array();
  for (const Value& value : invoke.invocation.args) {
    std::visit([&](const auto& typed) { args.push_back(typed); }, value);
  }
  return {{"session", invoke.session},
          {"role", invoke.invocation.role},
          {"function", invoke.invocation.function},
          {"args", std::move(args)}};
}

void read(const Json& json, Invoke& invoke) {
  invoke = {json.at("session"), {json.at("role"), json.at("function"), {}}};
  for (const Json& value : json.at("args")) {
    invoke.invocation.args.push_back(value.is_array() ? Value(value.get<std::vector<int>>())
                                                      : Value(value.get<int>()));
  }
}

Json write(const SessionEnded& ended) {
  Json json = ended.result;
  json["session"] = ended.session;
  return json;
}

void read(const Json& json, SessionEnded& ended) { ended = {json.at("session"), json}; }

Json write(const Refusal& refusal) {
  Json json = {{"code", refusal.error.code}, {"message", refusal.error.message}};
  put_if(json, "session", refusal.session);
  put_if(json, "suite", refusal.suite);
  return json;
}

void read(const Json& json, Refusal& refusal) {
  refusal = {{json.at("code"), json.at("message")},
             get_if<SessionNumber>(json, "session"),
             get_if<SuiteNumber>(json, "suite")};
}

Json write(const SuiteEnded& ended) {
  Json json = ended.report;
  json["suite"] = ended.suite;
  return json;
}

void read(const Json& json, SuiteEnded& ended) { ended = {json.at("suite"), json}; }

Json write(const Progress& progress) {
  return {{"session", progress.session},
          {"queries", progress.queries},
          {"score", score_json(progress.score)},
          {"drawing", Json::parse(progress.drawing)}};
}

void read(const Json& json, Progress& progress) {
  progress = {json.at("session"), json.at("queries"), json.at("score"), dump(json.at("drawing"))};
}

Json write(const TimeLeft& left) {
  Json json = {{"session", left.session}, {"session_ms", left.session_ms}};
  put_if(json, "move_ms", left.move_ms);
  return json;
}

void read(const Json& json, TimeLeft& left) {
  left = {json.at("session"), json.at("session_ms"), get_if<std::int64_t>(json, "move_ms")};
}

Json write(const RunProgram& run) {
  Json json = {{"session", run.session}, {"pass", run.pass}, {"args", run.args}};
  if (run.has_whole_input) json["whole_input"] = true;
  return json;
}

void read(const Json& json, RunProgram& run) {
  run = {json.at("session"), json.at("pass"), json.at("args"), json.value("whole_input", false)};
}

template <class Message>
std::string text_of(const Message& message) {
  Json json = write(message);
  json["type"] = message.type;
  return dump(json);
}

// Nearly all of a server's messages are results, so they skip the JSON tree.
std::string text_of(const Result& result) {
  std::array<char, 80> text{};  // with room for any two integers
  char* const end =
      fmt::format_to(text.data(), FMT_COMPILE(R"({{"type":"result","session":{},"value":{}}})"),
                     result.session, result.value);
  return {text.data(), end};
}

}  // namespace

std::string encode(const ServerMessage& message) {
  return std::visit([](const auto& typed) { return text_of(typed); }, message);
}

Expected<std::optional<ServerMessage>> decode_server_message(std::string_view text) {
  const auto json = parse_json(text);
  if (!json) return json.error();
  try {
    auto message = message_of_type<ServerMessage>(json->at("type").get<std::string>());
    if (message) std::visit([&](auto& typed) { read(*json, typed); }, *message);
    return message;
  } catch (const Json::exception& failure) {
    return Error{code::bad_message, failure.what()};
  }
}

}  // namespace parley::protocol
