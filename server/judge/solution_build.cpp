#include "server/judge/solution_build.hpp"

#include <algorithm>

namespace parley::judge {

bool takes(const task::Task& task, const languages::Language& language) {
  const auto& allowed = task.spec().source_rules.languages;
  return !allowed || std::ranges::count(*allowed, language.id) > 0 ||
         std::ranges::count(*allowed, language.like) > 0;
}

std::vector<base::SourceFile> included_in(const task::Task& task,
                                          const languages::Language& language) {
  const task::Files* files = entry_for(language, task.spec().source_rules.included);
  return task.sources_of(files == nullptr ? task::Files() : *files);
}

protocol::Expected<languages::Built> build_solution(const task::Task& task,
                                                    const std::vector<base::SourceFile>& files,
                                                    base::Style style,
                                                    const sandbox::Sandbox& sandbox,
                                                    const std::filesystem::path& folder) {
  const auto language = languages::language_of(files);
  if (!language) return language.error();
  const task::SourceRules& rules = task.spec().source_rules;
  languages::BuildSpec spec = languages::spec_for(task.manifest(), style);
  spec.solution_name = rules.solution_name;
  if (const auto* flags = entry_for(**language, rules.compiler_flags)) spec.compiler_flags = *flags;
  return languages::build(spec, files, sandbox, folder, included_in(task, **language));
}

}  // namespace parley::judge
