// The only ways in which Parley turns users' text into JSON and JSON into text. Parsing bounds the
// depth, because the library recurses when it copies or writes a value. Writing never throws.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/expected.hpp"

namespace parley::protocol {

using Json = nlohmann::json;

inline constexpr int default_max_depth = 16;

// Fails with `bad_message`.
Expected<Json> parse_json(std::string_view text, int max_depth = default_max_depth);

// One line. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& value);

// A short form of a value, for an error message.
std::string excerpt(const Json& value);

// A score as a JSON number: 100 rather than 100.0.
Json score_json(double score);

template <class T>
void put_if(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

// A field of JSON that Parley wrote itself; empty if it is missing or null.
template <class T>
std::optional<T> get_if(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->template get<T>();
}

}  // namespace parley::protocol
