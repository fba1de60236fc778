#include "client/cli/json_input.hpp"

#include <stdexcept>
#include <utility>

#include "client/cli/user_files.hpp"
#include "protocol/fields.hpp"

namespace parley::cli {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 20U;

protocol::Json parse_object(const std::string& source, const std::string& text) {
  // The message that carries the object is one level deeper.
  auto json = protocol::parse_json(text, protocol::default_max_depth - 1);
  const auto problem =
      json ? protocol::Fields(*json, protocol::code::bad_case).problem() : json.error();
  if (problem) throw std::runtime_error(source + ": " + problem->message);
  return std::move(*json);
}

}  // namespace

protocol::Json object_in_flag(const std::string& flag, const std::optional<std::string>& text) {
  return text ? parse_object(flag, *text) : protocol::Json();
}

protocol::Json object_in_file(const std::string& path) {
  const std::string text = read_users_file(path, max_file_bytes + 1);
  if (text.size() > max_file_bytes) {
    throw std::runtime_error(path + ": the file is larger than the limit of 1 MiB");
  }
  return parse_object(path, text);
}

}  // namespace parley::cli
