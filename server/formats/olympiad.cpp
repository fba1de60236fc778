#include "server/formats/olympiad.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <regex>

#include "server/formats/folder.hpp"
#include "server/languages/language.hpp"

namespace parley::formats {
namespace {

namespace fs = std::filesystem;

constexpr double max_memory_limit_mib = 65536;

bool is_header_for(const languages::Language& language, const fs::path& file) {
  const std::string extension = base::extension_of(file.filename().string());
  return std::ranges::count(language.header_extensions, extension) > 0 ||
         (!language.header_extensions.empty() && extension == ".inc");
}

const fs::path* grader_among(const std::vector<fs::path>& files, const Words& stems,
                             const languages::Language& language) {
  for (const std::string& stem : stems) {
    const auto found = std::ranges::find_if(files, [&](const fs::path& file) {
      return file.stem() == stem &&
             languages::language_of_file(file.filename().string()) == &language;
    });
    if (found != files.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

bool is_grader_unit(const fs::path& file) { return file.string().ends_with("lib.pas"); }

void set_cms_defaults(task::TaskSpec& spec) {
  spec.source_rules.compiler_flags = {{"c", {"-DEVAL"}}, {"cpp", {"-DEVAL"}}};
  spec.output_mib = 1024;
}

void set_manifest(Package& package, const fs::path& file, double seconds, double memory_mib) {
  const auto time_limit = time_limit_of(seconds);
  if (!time_limit) {
    throw BrokenPackage(file,
                        fmt::format("the time limit is {:g} s, outside 0.001..600 s", seconds));
  }
  if (std::isnan(memory_mib) || memory_mib < 1 || memory_mib > max_memory_limit_mib) {
    throw BrokenPackage(file, fmt::format("the memory limit is {:g} MiB, outside 1..{:g} MiB",
                                          memory_mib, max_memory_limit_mib));
  }
  protocol::Manifest& manifest = package.spec.manifest;
  manifest.id = package.id;
  manifest.roles = {{"solver", {.name = "main", .summary = "Does what the statement asks."}}};
  manifest.limits = {package.settings.time_limit.value_or(*time_limit),
                     static_cast<int>(std::ceil(memory_mib))};
}

task::Program add_own_program(const Package& package, const fs::path& source) {
  const languages::Language* language = languages::language_of_file(source.filename().string());
  if (language == nullptr) return add_program(package, source);
  const base::SourceFile own{source.filename(), read_text(package, source)};
  std::vector<fs::path> beside;
  for (const fs::path& file : entries_of(source.parent_path())) {
    if (file == source || !fs::is_regular_file(file)) continue;
    const bool may_be_used = language->uses != nullptr &&
                             languages::language_of_file(file.filename().string()) == language;
    if (is_header_for(*language, file) ||
        (may_be_used && language->uses(own, {file.filename(), read_text(package, file)})))
      beside.push_back(file);
  }
  return add_program(package, source, beside);
}

bool has_own_graders(const languages::Language& language) {
  return language.takes_graders && language.like.empty();
}

std::string no_usable_grader() {
  Words titles;
  for (const languages::Language& language : languages::languages()) {
    if (has_own_graders(language)) titles.push_back(language.title);
  }
  return fmt::format("the task has a grader in none of {}", fmt::join(titles, ", "));
}

bool set_graders(Package& package, const std::vector<fs::path>& files, const Words& stems,
                 const std::string& task_name) {
  task::SourceRules& rules = package.spec.source_rules;
  Words ids;
  Words titles;
  for (const languages::Language& language : languages::languages()) {
    const fs::path* grader = grader_among(files, stems, language);
    if (grader == nullptr || !has_own_graders(language)) continue;
    // Of two headers with one name, the grader's neighbour is its own.
    std::vector<fs::path> headers;
    for (const fs::path& file : files) {
      const bool is_unit = is_grader_unit(file) && is_source_in(language, file.string());
      if (!is_header_for(language, file) && !is_unit) continue;
      const bool is_near = file.parent_path() == grader->parent_path();
      headers.insert(is_near ? headers.begin() : headers.end(), file);
    }
    rules.included[ids.emplace_back(language.id)] = add_program(package, *grader, headers).files;
    titles.emplace_back(language.title);
  }
  if (ids.empty()) {
    const auto foreign = std::ranges::find_if(files, [&](const fs::path& file) {
      static const std::regex source(R"(\.(hs|php|py2))");
      return has(stems, file.stem().string()) &&
             (regex_match(file.extension().string(), source) ||
              languages::language_of_file(file.string()) != nullptr);
    });
    if (foreign == files.end()) return false;
    throw BrokenPackage(name_in(package, *foreign), no_usable_grader());
  }
  rules.languages = ids;
  rules.languages_as_written = fmt::format("{}", fmt::join(titles, ", "));
  rules.solution_name = task_name;
  return true;
}

Words command_words(const std::string& command, const std::string& origin) {
  Words words;
  bool is_in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n' || c == '\r')) {
      is_in_word = false;
      continue;
    }
    if (!is_in_word) words.emplace_back();
    is_in_word = true;
    const char next = command[i + 1];  // NUL at the end
    if (c == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += command[++i];
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw BrokenPackage(origin, "a quote is not closed in: " + command);
  return words;
}

task::FiledSolution filed_solution(const Package& package, const fs::path& source) {
  const std::string name = name_in(package, source);
  if (!fs::exists(source)) return {.program = {name}, .why_unfit = name + " is missing"};
  const Sources sources = read_program(package, source);
  task::FiledSolution solution{{name, add_blobs(package, sources)}};
  const auto language = languages::language_of(sources);
  const auto& allowed = package.spec.source_rules.languages;
  if (!language) {
    solution.why_unfit = language.error().message;
  } else if (allowed && !has(*allowed, (*language)->id)) {
    solution.why_unfit =
        fmt::format("{} is in {}, which the task does not take", name, (*language)->title);
  } else if (const auto checked = base::check_sources(sources); !checked) {
    solution.why_unfit = fmt::format("{}: {}", name, checked.error().message);
  }
  return solution;
}

}  // namespace parley::formats
