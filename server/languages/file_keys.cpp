#include "server/languages/file_keys.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <stdexcept>
#include <utility>

#include "protocol/text.hpp"

namespace parley::languages {

struct Pattern::Compiled : RE2 {
  using RE2::RE2;
};

Pattern::Pattern(const std::string& expression, std::string words) : words_(std::move(words)) {
  RE2::Options options(RE2::Latin1);  // the text may be any bytes
  options.set_log_errors(false);
  compiled_ = std::make_shared<Compiled>("(?m)" + expression, options);
  std::string mistake = compiled_->error();
  if (!compiled_->ok() || !compiled_->CheckRewriteString(words_, &mistake))
    throw std::invalid_argument(mistake);
}

bool Pattern::is_in(std::string_view text) const { return RE2::PartialMatch(text, *compiled_); }

std::string Pattern::words_for(std::string_view text) const {
  std::string words;
  RE2::Extract(text, *compiled_, words_, &words);
  return protocol::shorten(words, 300);
}

FileKeys::FileKeys(std::string path, std::string_view text) : path_(std::move(path)) {
  try {
    table_ = toml::parse(text);
  } catch (const toml::parse_error& mistake) {
    fail_at(mistake.source(), mistake.description());
  }
}

void FileKeys::fail_at(const toml::source_region& place, std::string_view cause) const {
  throw std::runtime_error(fmt::format("{}:{}: {}", path_, place.begin.line, cause));
}

void FileKeys::fail(const char* key, std::string_view cause) const {
  fail_at(has(key) ? table_.get(key)->source() : table_.source(),
          fmt::format("`{}` {}", key, cause));
}

void FileKeys::refuse_unread() const {
  for (const auto& [key, node] : table_) {
    if (asked_.contains(key.str())) continue;
    fail_at(key.source(), fmt::format("there is no key `{}`; the keys are {}", key.str(),
                                      fmt::join(asked_, ", ")));
  }
}

const toml::node* FileKeys::find(const char* key) {
  asked_.insert(key);
  return table_.get(key);
}

template <class Made, class... More>
Made FileKeys::made_of(const toml::node& node, const char* key, const More&... more) const {
  if (!node.is_string()) fail_at(node.source(), fmt::format("`{}` takes text in quotes", key));
  try {
    return Made(node.as_string()->get(), more...);
  } catch (const std::invalid_argument& mistake) {
    fail_at(node.source(), fmt::format("in `{}`: {}", key, mistake.what()));
  }
}

const toml::array& FileKeys::list_in(const toml::node* node, const char* key) const {
  static const toml::array none;
  if (node == nullptr) return none;
  if (!node->is_array()) fail(key, "takes a list in [ ]");
  return *node->as_array();
}

void FileKeys::read(const char* key, std::string& value) {
  if (const toml::node* node = find(key)) value = made_of<std::string>(*node, key);
}

void FileKeys::read(const char* key, std::vector<std::string>& value) {
  if (has(key)) value.clear();
  for (const toml::node& item : list_in(find(key), key))
    value.push_back(made_of<std::string>(item, key));
}

void FileKeys::read(const char* key, bool& value) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_boolean()) fail(key, "takes true or false");
  value = node->as_boolean()->get();
}

void FileKeys::read(const char* key, int& value, int min, int max) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  const auto number = node->value_exact<std::int64_t>();
  if (!number || *number < min || *number > max)
    fail(key, fmt::format("takes a whole number in {}..{}", min, max));
  value = static_cast<int>(*number);
}

std::optional<TextTemplate> FileKeys::text_template(const char* key, TextTemplate::Kind kind) {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  auto made = made_of<TextTemplate>(*node, key, kind);
  if (kind == TextTemplate::Kind::pattern)
    made_of<Pattern>(*node, key);  // a mistake must show now, not at some upload
  return made;
}

std::vector<TextTemplate> FileKeys::text_templates(const char* key) {
  std::vector<TextTemplate> all;
  for (const toml::node& item : list_in(find(key), key))
    all.push_back(made_of<TextTemplate>(item, key));
  return all;
}

std::vector<std::pair<std::string, TextTemplate>> FileKeys::named_templates(const char* key) {
  const toml::node* node = find(key);
  if (node == nullptr) return {};
  if (!node->is_table()) fail(key, "takes a table of names and texts");
  std::vector<std::pair<std::string, TextTemplate>> all;
  for (const auto& [name, text] : *node->as_table()) {
    if (!base::is_plain_name(name.str()))
      fail_at(name.source(), fmt::format("\"{}\" is not a plain file name", name.str()));
    all.emplace_back(name.str(), made_of<TextTemplate>(text, key));
  }
  return all;
}

std::optional<Pattern> FileKeys::pattern(const char* key) {
  const toml::node* node = find(key);
  return node == nullptr ? std::nullopt : std::optional(made_of<Pattern>(*node, key));
}

std::vector<Pattern> FileKeys::explanations(const char* key) {
  std::vector<Pattern> all;
  for (const toml::node& item : list_in(find(key), key)) {
    const toml::array* pair = item.as_array();
    if (pair == nullptr || pair->size() != 2)
      fail_at(item.source(), fmt::format("each item of `{}` is [pattern, words]", key));
    all.push_back(made_of<Pattern>(pair->front(), key, made_of<std::string>(pair->back(), key)));
  }
  return all;
}

}  // namespace parley::languages
