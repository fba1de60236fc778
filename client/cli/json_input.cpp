#include "client/cli/json_input.hpp"

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "protocol/fields.hpp"

namespace parley::cli {
namespace {

constexpr std::streamsize max_file_bytes = 1 << 20;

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
  std::string text(max_file_bytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file || file.read(text.data(), std::ssize(text)).bad()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  }
  if (file.gcount() > max_file_bytes) {
    throw std::runtime_error(path + ": the file is larger than the limit of 1 MiB");
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  return parse_object(path, text);
}

}  // namespace parley::cli
