#include "server/package/yaml.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "server/package/folder.hpp"

namespace parley::package {
namespace {

YAML::Node parse(const Package& package, const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return {};
  const std::string text = read_text(package, file);
  try {
    const YAML::Node node = YAML::Load(text);
    if (node.IsMap() || node.IsNull()) return node;
    throw BrokenPackage(name_in(package, file), "it must be lines of the form `key: value`");
  } catch (const YAML::Exception& failure) {
    const bool has_odd_space =
        text.find('\t') != std::string::npos || text.find("\u00A0") != std::string::npos;
    throw BrokenPackage(
        fmt::format("{}, line {}", name_in(package, file), failure.mark.line + 1),
        fmt::format("this is not YAML: {}{}", failure.msg,
                    has_odd_space ? "; use plain spaces, not tabs or no-break spaces" : ""));
  }
}

}  // namespace

Words split_words(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

YamlMap::YamlMap(const Package& package, const std::filesystem::path& file)
    : YamlMap(name_in(package, file), parse(package, file)) {}

// Readers of YAML disagree on which of two values counts.
YamlMap::YamlMap(std::string file, const YAML::Node& node) : file_(std::move(file)), node_(node) {
  std::set<std::string> seen;
  for (const std::string& key : keys()) {
    if (!seen.insert(key).second) fail(key, "is given twice; remove one");
  }
}

bool YamlMap::has(const std::string& key) const {
  return node_.IsMap() && node_[key].IsDefined() && !node_[key].IsNull();
}

Words YamlMap::keys() const {
  Words keys;
  for (const auto& entry : node_) keys.push_back(entry.first.Scalar());
  return keys;
}

std::optional<std::string> YamlMap::text(const std::string& key) {
  asked_.insert(key);
  if (!has(key)) return std::nullopt;
  if (!node_[key].IsScalar()) fail(key, "must be a single value");
  return node_[key].Scalar();
}

std::optional<double> YamlMap::number(const std::string& key, double min, double max) {
  const auto given = text(key);
  if (!given) return std::nullopt;
  double value = 0;
  const bool fits =
      YAML::convert<double>::decode(node_[key], value) && value >= min && value <= max;
  if (!fits) fail(key, fmt::format("must be a number in {:g}..{:g}, not {}", min, max, *given));
  return value;
}

bool YamlMap::flag(const std::string& key) {
  bool value = false;
  if (text(key) && !YAML::convert<bool>::decode(node_[key], value))
    fail(key, "must be true or false");
  return value;
}

std::optional<Words> YamlMap::words(const std::string& key) {
  asked_.insert(key);
  if (!has(key)) return std::nullopt;
  if (!node_[key].IsSequence()) return split_words(*text(key));
  Words list;
  for (const YAML::Node& item : node_[key]) {
    if (!item.IsScalar()) fail(key, "must be a list of single values");
    list.push_back(item.Scalar());
  }
  return list;
}

YamlMap YamlMap::map(const std::string& key) {
  asked_.insert(key);
  if (!has(key)) return {file_, YAML::Node()};
  if (!is_map(key)) fail(key, "must have keys of its own");
  return {file_, node_[key]};
}

void YamlMap::note_unknown_keys(Words& notes) const {
  for (const std::string& key : keys()) {
    if (!asked_.contains(key))
      notes.push_back(fmt::format("{}: the key `{}` is not used", file_, key));
  }
}

void YamlMap::fail(const std::string& key, const std::string& cause) const {
  throw BrokenPackage(
      has(key) ? fmt::format("{}, line {}", file_, node_[key].Mark().line + 1) : file_,
      fmt::format("`{}` {}", key, cause));
}

}  // namespace parley::package
