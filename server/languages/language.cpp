#include "server/languages/language.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "protocol/text.hpp"
#include "server/languages/list.hpp"

namespace parley::languages {
namespace {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

bool has(const std::vector<std::string>& extensions, std::string_view file_name) {
  return std::ranges::count(extensions, base::extension_of(file_name)) > 0;
}

}  // namespace

std::span<const Language> languages() {
  static const std::vector<Language> list = make_languages();
  return list;
}

BuildSpec spec_for(const protocol::Manifest& task, base::Style style) {
  const sandbox::RunLimits limits{task.limits.cpu_time, task.limits.memory_mib};
  if (!has_calls(task)) return {limits};
  return {limits, style == base::Style::stdio ? Form::line_protocol : Form::functions, task.roles,
          task.id};
}

std::vector<sandbox::Toolchain> toolchains() {
  std::vector<sandbox::Toolchain> all;
  for (const Language& language : languages()) all.push_back(language.toolchain);
  return all;
}

bool is_installed(const Language& language) {
  const std::string path = tool(language.compiler);
  return path.starts_with('/') && access(path.c_str(), X_OK) == 0;
}

std::string how_to_install(const Language& language) {
  return language.install.empty() ? "Install Debian's package " + language.package
                                  : language.install;
}

base::SourceFile starter_for(const Language& language, const protocol::Manifest& task) {
  const BuildSpec spec = spec_for(task);
  if (spec.form == Form::whole_program) return language.starter;
  return {language.starter.name, language.function_starter(spec)};
}

const Language* language_of_file(std::string_view name) {
  const Language* found = nullptr;
  for (const Language& language : languages()) {
    const std::string_view exact = language.exact_extension;
    if (!exact.empty() && name.ends_with(exact)) return &language;
    if (has(language.extensions, name)) found = &language;
  }
  return found;
}

bool is_source_in(const Language& language, std::string_view name) {
  const Language* own = language_of_file(name);
  return own != nullptr && (own == &language || own->id == language.like);
}

std::string known_languages() {
  std::vector<std::string> names;
  for (const Language& language : languages()) {
    names.push_back(fmt::format("{} ({})", language.title, language.extensions.front()));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

Expected<const Language*> language_named(std::string_view name) {
  const std::string wanted = base::extension_of(fmt::format("a.{}", name));
  for (const Language& language : languages()) {
    if (wanted == fmt::format(".{}", language.id) ||
        std::ranges::count(language.extensions, wanted) > 0) {
      return &language;
    }
  }
  return Error{code::bad_source, fmt::format("there is no language \"{}\"; the languages are {}",
                                             protocol::shorten(name, 40), known_languages())};
}

Expected<std::vector<base::SourceFile>> in_language(std::vector<base::SourceFile> files,
                                                    std::string_view name) {
  const auto named = language_named(name);
  if (!named) return named.error();
  const Language& language = **named;
  for (base::SourceFile& file : files) {
    const Language* own = language_of_file(file.name);
    if (own == nullptr || own == &language) continue;
    if (own->id != language.like && own->like != language.id) {
      return Error{code::bad_source,
                   fmt::format("{} is {}, not {}, whose files end in {}", file.name, own->title,
                               language.title, language.extensions.front())};
    }
    file.name = std::filesystem::path(file.name).replace_extension(language.extensions.front());
  }
  return files;
}

Expected<const Language*> language_of(const std::vector<base::SourceFile>& files) {
  // One file of PyPy's makes PyPy the language of those in Python.
  const auto first = std::ranges::max_element(files, {}, [](const base::SourceFile& file) {
    const Language* own = language_of_file(file.name);
    return std::pair(own != nullptr, own != nullptr && !own->like.empty());
  });
  const Language* language = first == files.end() ? nullptr : language_of_file(first->name);
  for (const base::SourceFile& file : files) {
    const Language* own = language_of_file(file.name);
    if (language != nullptr &&
        (is_source_in(*language, file.name) || has(language->header_extensions, file.name))) {
      continue;
    }
    if (own != nullptr) {
      return Error{code::bad_source,
                   fmt::format("{} is {} and {} is {}; a solution is in one language", first->name,
                               language->title, file.name, own->title)};
    }
    return Error{code::bad_source,
                 fmt::format("the ending of {} names no language; the languages are {}", file.name,
                             known_languages())};
  }
  if (language == nullptr) return Error{code::bad_source, "there is no source file"};
  return language;
}

std::string tool(std::string_view name) {
  const std::string path = std::filesystem::path("/usr/bin") / name;
  return access(path.c_str(), X_OK) == 0 ? path : std::string(name);
}

}  // namespace parley::languages
