#include "server/task/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/json.hpp"

namespace parley::task {
namespace {

using protocol::Json;

template <class Variant>
Json json_of(const Variant& value) {
  return std::visit([](const auto& typed) { return Json(typed); }, value);
}

template <class Variant>
Json json_of_all(std::span<const Variant> values) {
  Json list = Json::array();
  for (const Variant& value : values) list.push_back(json_of(value));
  return list;
}

}  // namespace

void Transcript::add(std::string_view move) {
  if (!moves_.empty()) moves_ += ',';
  moves_ += move;
}

void Transcript::add_invoke(const protocol::Invocation& invocation) {
  add(protocol::dump({{"type", "invoke"},
                      {"role", invocation.role},
                      {"function", invocation.function},
                      {"args", json_of_all(std::span(invocation.args))}}));
}

void Transcript::add_call(std::string_view function, std::span<const int> args,
                          std::optional<int> value) {
  const auto add_number = [this](int number) {
    const fmt::format_int digits(number);
    moves_.append(digits.data(), digits.size());
  };
  add(R"({"type":"call","function":")");
  moves_.append(function).append(R"(","args":[)");
  for (const int argument : args) {
    if (moves_.back() != '[') moves_ += ',';
    add_number(argument);
  }
  moves_ += ']';
  if (value) {
    moves_ += R"(,"value":)";
    add_number(*value);
  }
  moves_ += '}';
}

void Transcript::add_invalid_call(std::string_view function,
                                  std::span<const protocol::Argument> args) {
  const auto kept = args.first(std::min(args.size(), max_kept_arguments));
  add(protocol::dump({{"type", "call"}, {"function", function}, {"args", json_of_all(kept)}}));
}

void Transcript::add_return(const std::optional<protocol::Argument>& value) {
  Json move = {{"type", "return"}};
  if (value) move["value"] = json_of(*value);
  add(protocol::dump(move));
}

}  // namespace parley::task
