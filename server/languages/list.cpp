#include "server/languages/list.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <stdexcept>
#include <system_error>

#include "server/base/files.hpp"
#include "server/languages/language_file.hpp"

namespace parley::languages {
namespace {

std::set<std::filesystem::path> operators_files() {
  const char* const named = std::getenv("PARLEY_LANGUAGES");
  const bool is_named = named != nullptr && *named != 0;
  const char* const folder = is_named ? named : "/etc/parley/languages";
  std::error_code failure;
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (entry.path().extension() == ".toml" && !is_hidden) files.insert(entry);
  }
  if (failure && (is_named || failure != std::errc::no_such_file_or_directory))
    throw std::system_error(failure, fmt::format("cannot read the languages in {}", folder));
  return files;
}

}  // namespace

std::vector<Language> make_languages() {
  std::vector<Language> all = {cpp_language(), c_language(), python_language(), java_language()};
  const std::vector<base::SourceFile> shipped = {
#include "language_files.inc"
  };
  for (const auto& [name, text] : shipped) add_language(all, name, text);
  for (const std::filesystem::path& path : operators_files()) {
    const auto text = base::read_file(path, base::max_source_bytes + 1);
    if (!text)
      throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
    if (text->size() > base::max_source_bytes) {
      throw std::runtime_error(fmt::format("{}: a language's file may have {} KiB", path.string(),
                                           base::max_source_bytes >> 10U));
    }
    add_language(all, path, *text);
  }
  return all;
}

}  // namespace parley::languages
