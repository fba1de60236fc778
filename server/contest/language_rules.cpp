#include "server/contest/language_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/judge/checked_judge.hpp"

namespace parley::contest {

Expected<> check_language(const Definition& definition,
                          const std::vector<base::SourceFile>& source) {
  const auto used = languages::language_of(source);
  const auto& allowed = definition.languages;
  if (!used || allowed.empty() || std::ranges::count(allowed, (*used)->id) > 0) return {};
  std::vector<std::string> titles;
  std::string advice;
  for (const std::string& id : allowed) {
    const languages::Language* language = languages::language_named(id).value_or(nullptr);
    titles.push_back(language != nullptr ? language->title : id);
    if (language != nullptr && (language->like == (*used)->id || (*used)->like == id))
      advice = fmt::format("; to send it as {}, add --language {}", language->title, id);
  }
  return Error{code::forbidden,
               fmt::format("{} takes only {}, and this is {}, so no attempt was used{}",
                           definition.id, fmt::join(titles, ", "), (*used)->title, advice)};
}

std::optional<double> time_factor_of(const Definition& definition,
                                     const std::vector<base::SourceFile>& source) {
  const auto used = languages::language_of(source);
  if (!used || !definition.time_factors.contains((*used)->id)) return std::nullopt;
  return definition.time_factors.at((*used)->id);
}

std::vector<std::string> missing_languages(const Definition& definition) {
  std::vector<std::string> sentences;
  for (const languages::Language& language : languages::languages()) {
    if (std::ranges::count(definition.languages, language.id) == 0) continue;
    if (const judge::Problem absence = judge::absence_of(language))
      sentences.push_back(fmt::format("languages lists {}, but {}", language.id, *absence));
  }
  return sentences;
}

}  // namespace parley::contest
