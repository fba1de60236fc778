#include "client/cli/user_files.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "runner/files.hpp"

namespace parley::cli {

std::string read_users_file(const std::string& path, std::size_t max_bytes) {
  auto text = runner::read_file(path, max_bytes);
  if (!text) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  return std::move(*text);
}

std::vector<runner::SourceFile> read_sources(const std::vector<std::string>& paths) {
  std::vector<runner::SourceFile> files;
  for (const std::string& path : paths) {
    files.push_back({std::filesystem::path(path).filename().string(),
                     read_users_file(path, runner::max_source_bytes + 1)});
    const auto checked = runner::check_sources(files);
    if (!checked) throw std::runtime_error(checked.error().message);
  }
  return files;
}

bool create_users_file(const std::string& path, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), "wxe");
  if (file == nullptr) {
    if (errno != EEXIST) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + path);
    }
    return std::filesystem::is_regular_file(path) &&
           runner::read_file(path, text.size() + 1) == text;
  }
  const bool is_whole = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && is_whole) return true;
  const int error = errno;
  std::filesystem::remove(path);
  throw std::system_error(error, std::generic_category(), "cannot write " + path);
}

}  // namespace parley::cli
