#include "server/contest/toml_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "protocol/text.hpp"
#include "server/accounts/names.hpp"

namespace parley::contest {
namespace {

// toml++ bounds the nesting of values, but recurses without a bound on a key such as a.b.c.
constexpr int max_dots = 4000;

bool has_any(std::string_view text, const Words& words) {
  return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
}

std::string line_of(std::string_view text, toml::source_index number) {
  std::istringstream lines{std::string(text)};
  std::string line;
  while (number-- > 0) std::getline(lines, line);
  return line;
}

std::string explain(std::string_view description, std::string_view line) {
  if (has_any(description, {"utf-8"}))
    return "the file is not in UTF-8; save it again with the encoding UTF-8";
  if (has_any(description, {"redefine"}))
    return fmt::format("{}; give each key once, and start each task with [[tasks]]", description);
  if (has_any(description, {"after '\\r'"}))
    return "its lines end in CR alone; save it again with Windows or Unix line ends";
  if (line.starts_with("```"))
    return "``` marks code in a chat or a web page, and is no part of the file; delete such lines";
  if (has_any(line, {"“", "”", "„", "‘", "’", "«", "»"}))
    return "it has curly quotes, as a word processor makes them; type straight ones: \"";
  if (has_any(line, {"\u00a0"}))
    return "it has a no-break space, as text from a web page may; type the spaces again";
  return fmt::format(
      R"({}; write KEY = VALUE, with text, times and durations in quotes, as in duration = "3h")",
      description);
}

}  // namespace

void TomlFile::reject(toml::source_index line, std::string_view message) {
  if (problem) return;
  problem = {protocol::code::bad_message, fmt::format("{}, line {}: {}", name, line, message)};
  key_problem = {"", std::string(message)};
}

toml::table TomlFile::parse(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    reject(1, "the file is in UTF-16, or is not plain text; save it with the encoding UTF-8");
    return {};
  }
  if (std::ranges::count(text, '.') > max_dots) {
    reject(1, fmt::format("the file has over {} dots, which is the limit", max_dots));
    return {};
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const toml::source_index line = error.source().begin.line;
    reject(line, explain(error.description(), line_of(text, line)));
    return {};
  }
}

TomlReader::TomlReader(TomlFile& file, const toml::table& table, const Words& keys,
                       const Words& top_keys, std::string path)
    : file_(file), table_(table), path_(std::move(path)) {
  for (const auto& [key, value] : table) {
    if (std::ranges::count(keys, key.str()) > 0) continue;
    std::string fix = fmt::format("the keys here are {}", fmt::join(keys, ", "));
    if (keys.empty()) fix = "there are no keys here, so remove it";
    if (std::ranges::count(top_keys, key.str()) > 0) fix = "move it above the first [[tasks]]";
    file_.reject(key.source().begin.line,
                 fmt::format("unknown key \"{}\"; {}", protocol::shorten(key.str(), 64), fix));
  }
}

void TomlReader::reject(std::string_view key, std::string_view message, std::string_view for_form) {
  if (file_.problem) return;
  const toml::node* node = find(key);
  file_.reject(std::max(1U, (node != nullptr ? node->source() : table_.source()).begin.line),
               fmt::format("{}: {}", key, message));
  file_.key_problem = {path_ + std::string(key),
                       std::string(for_form.empty() ? message : for_form)};
}

std::optional<std::string> TomlReader::text(std::string_view key) {
  auto value = table_[key].value_exact<std::string>();
  if (!value && table_.contains(key)) reject(key, "must be text; put it in quotes");
  return value;
}

std::vector<std::string> TomlReader::texts(std::string_view key, std::string_view example) {
  if (!table_.contains(key)) return {};
  const toml::array* array = table_[key].as_array();
  if (array == nullptr || !array->is_homogeneous(toml::node_type::string)) {
    reject(key, fmt::format("write a list of one or more, as in {}, or leave it out", example),
           "choose at least one");
    return {};
  }
  std::vector<std::string> values;
  for (const toml::node& item : *array) values.push_back(item.as_string()->get());
  return values;
}

bool TomlReader::flag(std::string_view key, bool fallback) {
  const auto value = table_[key].value_exact<bool>();
  if (!value && table_.contains(key)) reject(key, "write true or false, with no quotes");
  return value.value_or(fallback);
}

int TomlReader::integer(std::string_view key, int min, int max, int fallback) {
  const auto value = table_[key].value_exact<std::int64_t>();
  if (value && *value >= min && *value <= max) return static_cast<int>(*value);
  if (table_.contains(key)) {
    const std::string fix = fmt::format("write a whole number in {}..{}", min, max);
    reject(key, fix + ", with no quotes", fix);
  }
  return fallback;
}

std::string_view TomlReader::choice(std::string_view key, const Words& choices) {
  const auto found =
      std::ranges::find(choices, accounts::key_of(table_[key].value_or(std::string_view())));
  if (found != choices.end()) return *found;
  if (table_.contains(key))
    reject(key, fmt::format(R"(write "{}")", fmt::join(choices, R"(" or ")")));
  return choices.front();
}

}  // namespace parley::contest
