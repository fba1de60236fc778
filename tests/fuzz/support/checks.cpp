#include "tests/fuzz/support/checks.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>

#include "protocol/json.hpp"
#include "protocol/text.hpp"

namespace parley::fuzz {

void require(bool is_kept, std::string_view promise, std::string_view evidence) {
  if (is_kept) return;
  fmt::print(stderr, "Broken promise: {}\n{}\n", promise, protocol::printable_lines(evidence));
  std::abort();
}

void require_same(std::string_view one, std::string_view other, std::string_view promise) {
  if (one != other) require(false, promise, fmt::format("{}\n{}", one, other));
}

bool is_utf8(std::string_view text) {
  return protocol::Json::parse(protocol::dump(text)).get<std::string>() == text;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

}  // namespace parley::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  parley::fuzz::run({reinterpret_cast<const char*>(data), size});
  return 0;
}
