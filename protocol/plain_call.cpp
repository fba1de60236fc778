#include "protocol/plain_call.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

namespace parley::protocol {
namespace {

// Each function takes one token, and says whether it was there.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : next_(text.data()), end_(next_ + text.size()) {}

  bool is_at_end() {
    while (next_ != end_ && (*next_ == ' ' || *next_ == '\n' || *next_ == '\r' || *next_ == '\t'))
      ++next_;
    return next_ == end_;
  }

  bool mark(char wanted) {
    if (is_at_end() || *next_ != wanted) return false;
    ++next_;
    return true;
  }

  bool word(std::string_view& word) {
    if (!mark('"')) return false;
    const char* first = next_;
    next_ = std::find_if_not(first, end_, is_of_a_word);
    word = {first, next_};
    if (next_ == end_ || *next_ != '"') return false;
    ++next_;
    return true;
  }

  bool integer(std::int64_t& value) {
    if (is_at_end()) return false;
    const char* digits = *next_ == '-' ? next_ + 1 : next_;
    const auto [rest, error] = std::from_chars(next_, end_, value);
    next_ = rest;
    return error == std::errc() && (*digits != '0' || rest == digits + 1);  // JSON has no 007
  }

  bool integers(std::vector<Argument>& values) {
    if (!mark('[')) return false;
    if (mark(']')) return true;
    values.reserve(2);
    do {
      if (!integer(std::get<std::int64_t>(values.emplace_back()))) return false;
    } while (mark(','));
    return mark(']');
  }

 private:
  static bool is_of_a_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }

  const char* next_;
  const char* end_;
};

}  // namespace

// Inlined, a comparison with a literal is an instruction or two.
[[gnu::flatten]] std::optional<Call> read_plain_call(std::string_view text) {
  Tokens tokens(text);
  Call call;
  std::string_view type;
  std::string_view function;
  bool has_args = false;
  for (const char before : {'{', ',', ',', ','}) {
    std::string_view key;
    if (!tokens.mark(before) || !tokens.word(key) || !tokens.mark(':')) return std::nullopt;
    has_args = has_args || key == "args";
    const bool is_read = (key == "type" && tokens.word(type)) ||
                         (key == "session" && tokens.integer(call.session)) ||
                         (key == "function" && tokens.word(function)) ||
                         (key == "args" && tokens.integers(call.args));
    if (!is_read) return std::nullopt;
  }
  // Of four fields, one is missing if another came twice.
  const bool is_whole = type == Call::type && call.session >= 1 && call.session <= max_number &&
                        !function.empty() && has_args;
  if (!is_whole || !tokens.mark('}') || !tokens.is_at_end()) return std::nullopt;
  call.function = function;
  return call;
}

}  // namespace parley::protocol
