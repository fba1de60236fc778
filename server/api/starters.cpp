#include "server/api/starters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "server/judge/solution_build.hpp"
#include "server/languages/entry_point.hpp"
#include "server/languages/prototypes.hpp"

namespace parley::api {
namespace {

using Sources = std::vector<base::SourceFile>;

bool is_started_by(const task::Task& task, const languages::Language& language,
                   const Sources& included) {
  if (!task.spec().source_rules.solution_name.empty()) return !included.empty();
  Sources files = {{language.starter.name, ""}};
  std::ranges::copy_if(included, std::back_inserter(files), [&](const base::SourceFile& file) {
    return is_source_in(language, file.name);
  });
  return languages::entry_points(language, files, 1, 1).front() > 0;
}

// Only the heads of the functions that are left to the solver come from a secret grader.
std::string starter_in_c(const languages::Language& language, const Sources& headers,
                         const Sources& included) {
  std::string text = language.id == "cpp" ? "#include <bits/stdc++.h>\nusing namespace std;\n"
                                          : "#include <stdbool.h>\n#include <stdint.h>\n";
  for (const base::SourceFile& file : included) {
    const bool is_public = std::ranges::count(headers, file.name, &base::SourceFile::name) > 0;
    if (is_public) text += fmt::format("\n#include \"{}\"\n", file.name);
  }
  std::set<std::string> written;
  for (const base::SourceFile& file : included) {
    for (const auto& [name, head, result] : languages::prototypes_in(file.text)) {
      const auto defines_it = [&, &function = name](const base::SourceFile& other) {
        return language.defines(other.text, function);
      };
      if (std::ranges::any_of(included, defines_it) || !written.insert(name).second) continue;
      text += fmt::format("\n{} {{\n  // Your solution goes here.\n{}}}\n", head,
                          result == "void"       ? ""
                          : language.id == "cpp" ? "  return {};\n"
                                                 : "  return 0;\n");
    }
  }
  return text;
}

base::SourceFile starter_for_a_grader(const task::Task& task, const languages::Language& language,
                                      const Sources& headers, const Sources& included) {
  const std::string& given = task.spec().source_rules.solution_name;
  const std::string name =
      given.empty() ? language.starter.name : given + std::string(language.extensions.front());
  std::string text = fmt::format(
      "{} Write the functions that the statement names. The task's grader calls them.\n",
      language.line_comment);
  if (!language.header_extensions.empty()) text += starter_in_c(language, headers, included);
  return {name, text};
}

}  // namespace

std::vector<const languages::Language*> languages_of(const task::Task& task,
                                                     const submissions::Judges& judges) {
  std::vector<const languages::Language*> found;
  for (const languages::Language& language : languages::languages()) {
    if (task.spec().type != "output_only" && judge::takes(task, language))
      found.push_back(&language);
  }
  // A server with none of them may be for remote play, which needs starters too.
  const auto is_absent = [&](const languages::Language* language) {
    return !judges.is_offered(*language);
  };
  if (!std::ranges::all_of(found, is_absent)) std::erase_if(found, is_absent);
  return found;
}

bool has_grader(const task::Task& task, const submissions::Judges& judges) {
  return std::ranges::any_of(languages_of(task, judges), [&](const languages::Language* language) {
    return is_started_by(task, *language, judge::included_in(task, *language));
  });
}

KitFiles kit_for(const task::Task& task, const languages::Language& language) {
  KitFiles files;
  if (const task::Kit* kit = judge::entry_for(language, task.spec().handout.kits)) {
    const auto& [starter, headers, grader] = *kit;
    files = {{starter.name}, task.sources_of(headers), task.sources_of(grader)};
    if (!starter.name.empty()) files.starter.text = task.text_of(starter.hash);
  }
  if (!files.starter.name.empty()) {
    // Its ending tells PyPy from Python.
    if (!language.like.empty())
      files.starter = languages::in_language({files.starter}, language.id).value().front();
    return files;
  }
  const Sources included = judge::included_in(task, language);
  files.starter = is_started_by(task, language, included)
                      ? starter_for_a_grader(task, language, files.headers, included)
                      : starter_for(language, task.manifest());
  return files;
}

}  // namespace parley::api
