#include "server/package/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

namespace parley::package {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_text_bytes = std::size_t{16} << 20U;
constexpr int max_depth = 16;

std::string with_constants(const std::string& text,
                           const std::map<std::string, std::string>& constants) {
  constexpr std::size_t max_name_bytes = 200;
  std::string result;
  std::size_t done = 0;
  for (std::size_t open = text.find("{{"); open != std::string::npos;
       open = text.find("{{", open + 1)) {
    const std::string rest = text.substr(open + 2, max_name_bytes);
    const auto found = constants.find(rest.substr(0, rest.find("}}")));
    if (open < done || found == constants.end()) continue;
    result += text.substr(done, open - done) + found->second;
    done = open + found->first.size() + 4;
  }
  return result + text.substr(std::min(done, text.size()));
}

void add_files(const Package& package, const fs::path& folder, const std::string& prefix,
               Program& program) {
  if (std::ranges::count(prefix, '/') > max_depth) {
    throw BrokenPackage(program.path, fmt::format("its folders are more than {} deep", max_depth));
  }
  for (const fs::path& entry : entries_of(folder)) {
    const std::string name = prefix + entry.filename().string();
    if (entry.filename() == "__pycache__") continue;
    if (fs::is_directory(entry)) {
      add_files(package, entry, name + '/', program);
    } else {
      program.files.push_back({name, read_text(package, entry)});
    }
  }
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

void check_tree(Package& package) {
  const fs::path& root = package.root;
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    const fs::path name = entry.path().lexically_relative(root);
    if (!entry.is_symlink()) {
      if (entry.is_regular_file() || entry.is_directory()) continue;
      throw BrokenPackage(name, "this is not a plain file");
    }
    std::error_code error;
    const fs::path target =
        fs::weakly_canonical(entry.path().parent_path() / fs::read_symlink(entry), error);
    if (error) throw BrokenPackage(name, "this link cannot be followed: " + error.message());
    if (!is_within(target, root) && name == "problem.pdf") {
      package.notes.emplace_back(
          "problem.pdf is a link that leads out of the package, and is not used");
    } else if (!is_within(target, root)) {
      throw BrokenPackage(name, "this link leads out of the package; put a copy in its place");
    }
    if (is_within(entry.path(), target))
      throw BrokenPackage(name, "this link leads to a folder that holds it");
  }
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!fs::is_directory(folder)) return entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    if (!path.filename().string().starts_with('.') && path.extension() != ".disabled")
      entries.push_back(path);
  }
  std::ranges::sort(entries);
  return entries;
}

std::string name_in(const Package& package, const fs::path& path) {
  return path.lexically_relative(package.root).string();
}

std::string read_text(const Package& package, const fs::path& file) {
  const auto text = runner::read_file(file, max_text_bytes + 1);
  if (!text) {
    const std::string cause = std::generic_category().message(errno);
    throw BrokenPackage(name_in(package, file), "it cannot be read: " + cause);
  }
  if (text->size() > max_text_bytes) {
    throw BrokenPackage(name_in(package, file), fmt::format("it is larger than the limit of {} MiB",
                                                            max_text_bytes >> 20U));
  }
  return package.constants.empty() ? *text : with_constants(*text, package.constants);
}

Program read_program(const Package& package, const fs::path& path) {
  Program program{name_in(package, path), {}};
  if (fs::is_directory(path)) {
    add_files(package, path, "", program);
  } else {
    program.files.push_back({path.filename().string(), read_text(package, path)});
  }
  return program;
}

}  // namespace parley::package
