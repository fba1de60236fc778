#include "server/languages/text_template.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <kainjow/mustache.hpp>
#include <stdexcept>
#include <utility>

#include "server/languages/stub_text.hpp"

namespace parley::languages {
namespace {

using Values = kainjow::mustache::data;

Values values_of(const protocol::Function& function) {
  Values parameters(Values::type::list);
  for (const protocol::Parameter& parameter : function.parameters) {
    Values item("name", parameter.name);
    item.set("array", parameter.type == protocol::Type::integer_array);
    item.set("last", &parameter == &function.parameters.back());
    parameters.push_back(item);
  }
  Values values("name", function.name);
  values.set("summary", function.summary);
  values.set("returns", function.returns_value);
  values.set("parameters", parameters);
  return values;
}

Values values_of(const Unit& unit) {
  const auto with_signature = [&](const protocol::Function& function) {
    Values item = values_of(function);
    item.set("signature", unit.language.signature ? unit.language.signature(function) : "");
    return item;
  };
  const auto list_of = [&](const std::vector<protocol::Function>& functions) {
    Values list(Values::type::list);
    for (const protocol::Function& function : functions) list.push_back(with_signature(function));
    return list;
  };
  Values entries(Values::type::list);
  for (const protocol::Role* role : unit.roles) {
    Values entry = with_signature(role->entry);
    entry.set("calls", list_of(role->calls));
    entries.push_back(entry);
  }
  Values values("entries", entries);
  values.set("calls", list_of(judge_functions(unit.spec)));
  values.set("stub", unit.spec.form == Form::functions);
  values.set("compiler", tool(unit.language.compiler));
  values.set("folder", std::string(sandbox::folder_mark));
  values.set("memory_mib", std::to_string(unit.spec.limits.memory_mib));
  if (!unit.files.empty()) values.set("file", unit.files.front().name);
  if (!unit.grader.empty())
    values.set("grader", std::string(grader_folder) + unit.grader.front().name);
  return values;
}

std::string filled(const std::string& text, TextTemplate::Kind kind, const Values& values) {
  kainjow::mustache::mustache parsed(text);
  parsed.set_custom_escape([kind](std::string value) {
    if (kind == TextTemplate::Kind::pattern) return RE2::QuoteMeta(value);
    if (kind == TextTemplate::Kind::plain) return value;
    RE2::GlobalReplace(&value, RE2("'", RE2::Latin1), R"('\\'')");
    return '\'' + value + '\'';
  });
  return parsed.render(values);
}

}  // namespace

TextTemplate::TextTemplate(std::string text, Kind kind) : text_(std::move(text)), kind_(kind) {
  const kainjow::mustache::mustache parsed(text_);
  if (!parsed.is_valid()) throw std::invalid_argument(parsed.error_message());
  // Mustache would leave an unknown name out without a word.
  static const RE2 tag(R"(\{\{[#^/]?\s*(.*?)\s*\}\})");
  static const RE2 known(
      "name|summary|returns|parameters|array|last|signature|entries|calls|stub|compiler|folder|"
      "memory_mib|file|grader");
  re2::StringPiece rest = text_;
  for (std::string name; RE2::FindAndConsume(&rest, tag, &name);) {
    if (RE2::FullMatch(name, known)) continue;
    throw std::invalid_argument(
        fmt::format("there is no {{{{{}}}}}; the names are {}", name, known.pattern()));
  }
}

std::string TextTemplate::of(const Unit& unit) const {
  return filled(text_, kind_, values_of(unit));
}

std::string TextTemplate::of(const protocol::Function& function) const {
  return filled(text_, kind_, values_of(function));
}

}  // namespace parley::languages
