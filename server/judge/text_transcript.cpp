#include "server/judge/text_transcript.hpp"

#include <algorithm>

#include "protocol/json.hpp"

namespace parley::judge {
namespace {

constexpr std::size_t max_part_bytes = 4096;

}  // namespace

void TextTranscript::Part::add(std::string_view type, std::string_view text) {
  if (entries.empty() || entries.back().type != type || type == "pass")
    entries.push_back({type, ""});
  entries.back().text += text;
  size_bytes += text.size();
}

void TextTranscript::add_pass(int number) {
  (start_.size_bytes < max_part_bytes ? start_ : end_).add("pass", std::to_string(number));
}

void TextTranscript::add_output(std::string_view text) {
  lines_written_ += static_cast<int>(std::ranges::count(text, '\n'));
  add("output", text);
}

void TextTranscript::add(std::string_view type, std::string_view text) {
  const std::string_view first =
      text.substr(0, max_part_bytes - std::min(start_.size_bytes, max_part_bytes));
  if (!first.empty()) start_.add(type, first);
  if (first.size() < text.size()) end_.add(type, text.substr(first.size()));
  while (end_.size_bytes > max_part_bytes) {
    Entry& oldest = end_.entries.front();
    const std::size_t excess = oldest.type == "pass"
                                   ? oldest.text.size()
                                   : std::min(oldest.text.size(), end_.size_bytes - max_part_bytes);
    oldest.text.erase(0, excess);
    if (oldest.text.empty()) end_.entries.pop_front();
    end_.size_bytes -= excess;
    cut_bytes_ += excess;
  }
}

std::string TextTranscript::json() const {
  using protocol::Json;
  Json moves = Json::array();
  const auto add_all = [&](const Part& part) {
    for (const auto& [type, text] : part.entries) {
      moves.push_back(type == "pass" ? Json{{"type", type}, {"number", std::stoi(text)}}
                                     : Json{{"type", type}, {"text", text}});
    }
  };
  add_all(start_);
  if (cut_bytes_ > 0) moves.push_back({{"type", "cut"}, {"bytes", cut_bytes_}});
  add_all(end_);
  return protocol::dump(moves);
}

}  // namespace parley::judge
