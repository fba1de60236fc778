#include "client/cli/user_files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <system_error>
#include <utility>

#include "client/cli/output.hpp"
#include "protocol/practice_limits.hpp"
#include "server/base/case_input.hpp"
#include "server/base/draft_file.hpp"
#include "server/base/files.hpp"
#include "server/base/text.hpp"
#include "server/languages/language.hpp"

namespace parley::cli {

std::string read_users_file(const std::string& path, std::size_t max_bytes) {
  auto text = base::read_file(path, max_bytes);
  if (!text) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  return std::move(*text);
}

std::vector<base::SourceFile> read_sources(const std::vector<std::string>& paths,
                                           const std::optional<std::string>& language) {
  std::vector<base::SourceFile> files;
  for (const std::string& path : paths) {
    files.push_back({std::filesystem::path(path).filename().string(),
                     read_users_file(path, base::max_source_bytes + 1)});
    const auto checked = base::check_sources(files);
    if (!checked) fail("{}", checked.error().message);
  }
  if (!language) return files;
  const auto renamed = languages::in_language(std::move(files), *language);
  if (!renamed) fail("{}", renamed.error().message);
  return *renamed;
}

std::string read_own_input(const std::string& path) {
  constexpr std::size_t max_bytes = protocol::max_own_input_bytes;
  const std::string bytes = read_users_file(path, max_bytes + 1);
  if (bytes.size() > max_bytes)
    fail("{}: the file is larger than the limit of {} MiB", path, max_bytes >> 20U);
  return base::as_input(bytes);
}

bool create_users_file(const std::string& path, std::string_view text) {
  if (!base::is_name_taken(path) && base::DraftFile(path, text).publish()) return true;
  return std::filesystem::is_regular_file(path) && base::read_file(path, text.size() + 1) == text;
}

bool create_users_file(const std::filesystem::path& path, const WriteBlocks& write) {
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
  const base::DraftFile draft(path);
  std::ofstream stream(draft.path(), std::ios::binary);
  write([&](std::string_view block) { stream << block; });
  if (!stream.flush())
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  if (draft.publish()) return true;
  if (!std::filesystem::is_regular_file(path)) return false;
  std::ifstream ours(draft.path(), std::ios::binary);
  std::ifstream theirs(path, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(ours), Bytes(), Bytes(theirs), Bytes());
}

std::optional<std::string> save_under_a_free_name(const std::string& stem, const char* extension,
                                                  std::string_view text) {
  try {
    for (int number = 1;; ++number) {
      std::string name = std::filesystem::path(stem).filename().string() +
                         (number == 1 ? "" : fmt::format("-{}", number)) + extension;
      if (create_users_file(name, text)) return name;
    }
  } catch (const std::system_error& failure) {
    warn(failure.what());
    return std::nullopt;
  }
}

std::filesystem::path users_folder(const char* variable, const char* in_home) {
  using std::filesystem::path;
  const char* named = std::getenv(variable);
  if (named != nullptr && *named == '/') return path(named) / "parley";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? path(home) / in_home / "parley" : path();
}

std::optional<std::string> read_users_line() {
  std::string line;
  if (!std::getline(std::cin, line)) return std::nullopt;
  if (line.ends_with('\r')) line.pop_back();
  return base::text_of(line);
}

}  // namespace parley::cli
