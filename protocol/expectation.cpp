#include "protocol/expectation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>

#include "protocol/text.hpp"

namespace parley::protocol {
namespace {

std::optional<double> read_score(const std::string& text) {
  double score = 0;
  const char* last = text.data() + text.size();
  const auto [end, problem] = std::from_chars(text.data(), last, score);
  if (problem != std::errc{} || end != last) return std::nullopt;
  return score >= 0 && score <= 100 ? std::optional(score) : std::nullopt;
}

Error unreadable(const std::string& word, std::string_view wanted) {
  return {code::bad_message, fmt::format(R"(the "Expected:" line has "{}" where {} is due)",
                                         printable(shorten(word, 40)), wanted)};
}

Expected<Expectation> read_words(const std::string& verdicts, const std::string& range) {
  Expectation expectation;
  std::istringstream names(verdicts + '|');
  for (std::string name; std::getline(names, name, '|');) {
    const auto verdict = verdict_named(name);
    if (!verdict) return unreadable(name, "a verdict such as wrong_answer");
    expectation.verdicts.push_back(*verdict);
  }
  const std::size_t dots = range.find("..");
  const auto min = read_score(range.substr(0, dots));
  const auto max = dots == std::string::npos ? std::nullopt : read_score(range.substr(dots + 2));
  if (!min || !max || *min > *max) return unreadable(range, "a range of scores within 0..100");
  expectation.min_score = *min;
  expectation.max_score = *max;
  return expectation;
}

}  // namespace

Expected<Expectation> read_expectation(std::string_view source) {
  std::istringstream lines{std::string(source)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string marker, label, verdicts, range;
    words >> marker >> label >> verdicts >> range;
    // Only the marker's end counts, as a byte order mark may stand before it.
    const bool is_comment = marker.ends_with("//") || marker.ends_with('#');
    if (is_comment && label == "Expected:") return read_words(verdicts, range);
  }
  return Error{code::bad_message, R"(there is no line like "// Expected: accepted 100..100")"};
}

bool is_met(const Expectation& expectation, const Report& report) {
  return std::ranges::find(expectation.verdicts, report.verdict) != expectation.verdicts.end() &&
         report.score >= expectation.min_score && report.score <= expectation.max_score;
}

}  // namespace parley::protocol
