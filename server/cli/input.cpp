#include "server/cli/input.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace parley::cli {

std::string read_input(const std::string& path, std::size_t max_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rbe"), std::fclose);
  std::FILE* file = path == "-" ? stdin : opened.get();
  std::string bytes(max_bytes, '\0');
  if (file != nullptr) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  if (file == nullptr || std::ferror(file) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  return bytes;
}

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

}  // namespace parley::cli
