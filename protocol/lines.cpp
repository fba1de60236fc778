#include "protocol/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "protocol/text.hpp"

namespace parley::protocol {
namespace {

constexpr std::string_view spaces = " \t\r\v\f";
constexpr std::size_t max_word_characters = 40;
constexpr std::size_t max_words = 32;  // no function takes nearly so many arguments

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  std::size_t start = line.find_first_not_of(spaces);
  while (start != std::string_view::npos && words.size() < max_words) {
    const std::size_t end = std::min(line.find_first_of(spaces, start), line.size());
    words.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(spaces, end);
  }
  return words;
}

Argument argument_of(std::string_view word) {
  const std::string_view number =
      word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
  if (error == std::errc::invalid_argument || end != number.data() + number.size()) {
    return shorten(word, max_word_characters);
  }
  // Beyond int64 it is still an integer, and as far from any legal value as the largest one is.
  return error == std::errc() ? value : std::numeric_limits<std::int64_t>::max();
}

}  // namespace

std::string invocation_line(const Invocation& invocation) {
  std::string line = invocation.function;
  for (const Value& value : invocation.args) {
    if (const auto* array = std::get_if<std::vector<int>>(&value)) {
      line += fmt::format(" {}", array->size());
      for (const int element : *array) line += fmt::format(" {}", element);
    } else {
      line += fmt::format(" {}", std::get<int>(value));
    }
  }
  return line;
}

std::variant<BlankLine, CallLine, ReturnLine> parse_line(std::string_view line) {
  const auto words = words_of(line);
  if (words.empty()) return BlankLine{};
  if (words[0] == "return") {
    if (words.size() == 1) return ReturnLine{};
    return ReturnLine{
        argument_of(fmt::format("{}", fmt::join(words.begin() + 1, words.end(), " ")))};
  }
  CallLine call{shorten(words[0], max_word_characters), {}};
  std::transform(words.begin() + 1, words.end(), std::back_inserter(call.args), argument_of);
  return call;
}

void LineReader::add(std::string_view bytes) {
  buffer_.erase(0, std::exchange(taken_bytes_, 0));
  buffer_ += bytes;
}

std::optional<std::string_view> LineReader::next_line() {
  const std::string_view rest = std::string_view(buffer_).substr(taken_bytes_);
  const std::size_t length = std::min(rest.find('\n'), rest.size());
  if (length > max_line_bytes) {
    overflow_ = fmt::format(
        "the program wrote a line of more than {} KiB; end each move with a "
        "line break",
        max_line_bytes >> 10U);
  } else if (total_bytes_ + length > max_total_bytes) {
    overflow_ = fmt::format("the program wrote more than {} MiB", max_total_bytes >> 20U);
  }
  if (overflow_ || length == rest.size()) return std::nullopt;
  taken_bytes_ += length + 1;
  total_bytes_ += length + 1;
  return rest.substr(0, length);
}

}  // namespace parley::protocol
