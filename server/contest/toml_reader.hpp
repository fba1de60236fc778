// A TomlReader reads one table of a file that a coach wrote. Like protocol::Fields, it keeps the
// first problem and then gives harmless values. A problem names the file, the line and the fix.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/expected.hpp"
#include "server/contest/key_problem.hpp"

namespace parley::contest {

using Words = std::vector<std::string_view>;

// What the readers of one file's tables share.
struct TomlFile {
  std::string name;
  std::optional<protocol::Error> problem;
  KeyProblem key_problem;  // the same one

  void reject(toml::source_index line, std::string_view message);
  // Empty if there is a problem.
  toml::table parse(std::string_view text);
};

class TomlReader {
 public:
  // Rejects any key but `keys`. One of `top_keys` is said to belong above the table.
  TomlReader(TomlFile& file, const toml::table& table, const Words& keys,
             const Words& top_keys = {}, std::string path = {});

  // What comes before its keys in a KeyProblem.
  const std::string& path() const { return path_; }

  const toml::node* find(std::string_view key) const { return table_.get(key); }

  // Records `KEY: MESSAGE` at the key's line, or at the table's if the key is missing. If the
  // message speaks of the file's syntax, `for_form` says it without.
  void reject(std::string_view key, std::string_view message, std::string_view for_form = {});

  template <class T>
  std::optional<T> checked(std::string_view key, const protocol::Expected<T>& value) {
    if (value) return *value;
    reject(key, value.error().message);
    return std::nullopt;
  }

  std::optional<std::string> text(std::string_view key);
  // Not empty, if the key is there.
  std::vector<std::string> texts(std::string_view key, std::string_view example);
  bool flag(std::string_view key, bool fallback = false);
  int integer(std::string_view key, int min, int max, int fallback);
  // One of `choices`, in any letter case. The first is the default.
  std::string_view choice(std::string_view key, const Words& choices);
  bool chooses(std::string_view key, std::string_view other, std::string_view usual) {
    return choice(key, {usual, other}) == other;
  }

 private:
  TomlFile& file_;
  const toml::table& table_;
  std::string path_;
};

}  // namespace parley::contest
