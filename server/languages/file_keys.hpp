// FileKeys reads the keys of a language's file, each as the type that it must have. Every mistake
// throws std::runtime_error as "FILE:LINE: cause".
#pragma once

#include <toml++/toml.h>

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/languages/text_template.hpp"

namespace parley::languages {

// A regular expression of RE2's, whose time is linear in the text, which is a contestant's.
class Pattern {
 public:
  // `words` may have \0 to \9 for the groups. Throws std::invalid_argument if either is malformed.
  explicit Pattern(const std::string& expression, std::string words = R"(\0)");

  bool is_in(std::string_view text) const;
  // For the first match, or nothing.
  std::string words_for(std::string_view text) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
  std::string words_;
};

class FileKeys {
 public:
  FileKeys(std::string path, std::string_view text);

  bool has(const char* key) const { return table_.contains(key); }
  [[noreturn]] void fail(const char* key, std::string_view cause) const;
  void refuse_unread() const;

  // These leave `value` as it is if the key is missing.
  void read(const char* key, std::string& value);
  void read(const char* key, std::vector<std::string>& value);
  void read(const char* key, bool& value);
  void read(const char* key, int& value, int min, int max);

  std::optional<TextTemplate> text_template(const char* key,
                                            TextTemplate::Kind kind = TextTemplate::Kind::plain);
  std::vector<TextTemplate> text_templates(const char* key);
  // A table from names to templates.
  std::vector<std::pair<std::string, TextTemplate>> named_templates(const char* key);
  std::optional<Pattern> pattern(const char* key);
  // A list of [pattern, words].
  std::vector<Pattern> explanations(const char* key);

 private:
  const toml::node* find(const char* key);
  [[noreturn]] void fail_at(const toml::source_region& place, std::string_view cause) const;
  // A Made of the text in `node`, and of `more`.
  template <class Made, class... More>
  Made made_of(const toml::node& node, const char* key, const More&... more) const;
  const toml::array& list_in(const toml::node* node, const char* key) const;

  std::string path_;
  toml::table table_;
  std::set<std::string, std::less<>> asked_;
};

}  // namespace parley::languages
