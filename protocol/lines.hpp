// The line protocol: the same exchange as words, one message a line. An array is its length
// followed by its elements. Blank lines, extra spaces and CRLF make no difference.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/referee.hpp"

namespace parley::protocol {

// "solve 7", with no line break.
std::string invocation_line(const Invocation& invocation);

struct BlankLine {};

struct CallLine {
  std::string function;
  std::vector<Argument> args;
};

struct ReturnLine {
  std::optional<Argument> value;
};

// Any text is one of these: whether it is a legal move is for the judge to say. What comes out
// always fits into a message.
std::variant<BlankLine, CallLine, ReturnLine> parse_line(std::string_view line);

// Cuts a program's output into lines, in memory that does not grow with the output.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{64} << 10U;
  static constexpr std::size_t max_total_bytes = std::size_t{16} << 20U;

  void add(std::string_view bytes);
  // Valid until the next call of add(). Empty if no whole line is left, or a limit was met.
  std::optional<std::string_view> next_line();
  // The limit that the output broke, in words.
  const std::optional<std::string>& overflow() const { return overflow_; }

 private:
  std::string buffer_;
  std::size_t taken_bytes_ = 0;  // of the buffer
  std::size_t total_bytes_ = 0;
  std::optional<std::string> overflow_;
};

}  // namespace parley::protocol
