#include "server/formats/cms/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "server/formats/folder.hpp"
#include "server/formats/programs.hpp"
#include "server/languages/language.hpp"

namespace parley::cms {
namespace {

namespace fs = std::filesystem;

void add_usable(const Package& package, const fs::path& folder, const fs::path& prefix,
                formats::NamedPaths& files) {
  constexpr std::ptrdiff_t max_depth = 4;
  for (const fs::path& entry : formats::entries_of(folder)) {
    const fs::path name = prefix / entry.filename();
    if (is_usable(package, entry)) {
      files[name.string()] = entry;
    } else if (!fs::is_symlink(entry) && std::distance(name.begin(), name.end()) <= max_depth) {
      add_usable(package, entry, name, files);
    }
  }
}

// Older tasks use these as a generator or a validator. The sandbox has its own.
std::optional<std::string> linked_command(const fs::path& file) {
  if (!fs::is_symlink(file)) return std::nullopt;
  const fs::path target = fs::read_symlink(file);
  const bool is_system = target.parent_path() == "/bin" || target.parent_path() == "/usr/bin";
  if (!is_system || !formats::has({"echo", "cat", "true"}, target.filename().string()))
    return std::nullopt;
  return target.string();
}

bool names(const base::SourceFile& user, const fs::path& other) {
  const std::string name = other.filename().string();
  if (!is_source(other)) {
    const auto is_quoted = [&](char end) {
      return user.text.find(name + end) != std::string::npos;
    };
    return other.has_extension() && std::ranges::any_of(std::string_view("\"'>"), is_quoted);
  }
  const languages::Language* language = languages::language_of_file(name);
  return language != nullptr && language->uses != nullptr &&
         language == languages::language_of_file(user.name) && language->uses(user, {name, ""});
}

}  // namespace

bool is_usable(const Package& package, const fs::path& file) {
  std::error_code missing;
  const fs::path real = fs::canonical(file, missing);
  return !missing && std::ranges::mismatch(package.root, real).in1 == package.root.end() &&
         fs::is_regular_file(real);
}

fs::path needed_path(const Package& package, const fs::path& name) {
  const fs::path plain = name.lexically_normal();
  if (plain.is_absolute() || plain.empty() || *plain.begin() == "..")
    throw BrokenPackage(name, "this path leads out of the package; put a copy within it");
  formats::TreeCheck(package).check(plain);
  return package.root / plain;
}

std::vector<fs::path> entries_in(const Package& package, const std::string& folder) {
  if (fs::is_symlink(package.root / folder)) needed_path(package, folder);
  return formats::entries_of(package.root / folder);
}

formats::NamedPaths usable_files(const Package& package, const fs::path& folder) {
  formats::NamedPaths files;
  add_usable(package, folder, "", files);
  return files;
}

bool is_source(const fs::path& file) {
  static const Words other_endings = {".sh", ".hs", ".rb", ".php"};
  return languages::language_of_file(file.filename().string()) != nullptr ||
         formats::has(other_endings, file.extension().string());
}

std::vector<fs::path> sources_named(const Package& package, const Words& stems) {
  std::vector<fs::path> found;
  for (const fs::path stem : stems) {
    for (const fs::path& entry : entries_in(package, stem.parent_path().string())) {
      if (entry.stem() == stem.filename() && is_source(entry)) found.push_back(entry);
    }
  }
  std::ranges::sort(found, {}, [](const fs::path& file) {
    const auto all = languages::languages();
    const languages::Language* language = languages::language_of_file(file.filename().string());
    return std::pair(language == nullptr ? std::ssize(all) : language - all.data(), file);
  });
  return found;
}

std::optional<fs::path> find_program(const Package& package, const Words& stems) {
  const std::vector<fs::path> sources = sources_named(package, stems);
  for (const fs::path& other : sources) {
    std::error_code missing;
    if (other == sources[0] || fs::equivalent(other, sources[0], missing)) continue;
    throw BrokenPackage(name_in(package, sources[0]),
                        fmt::format("{} has the same job; remove one", name_in(package, other)));
  }
  if (!sources.empty()) return sources[0];
  for (const std::string& stem : stems) {
    fs::path file = package.root / stem;
    if (fs::is_symlink(file) || fs::is_regular_file(file)) return file;
  }
  return std::nullopt;
}

task::Program read_own_program(const Package& package, const fs::path& file) {
  const std::string path = name_in(package, file);
  if (const auto command = linked_command(file)) {
    return {path,
            add_blobs(package, {{"run", fmt::format("#!/bin/sh\nexec {} \"$@\"\n", *command)}})};
  }
  formats::Sources sources = {
      {file.filename().string(), read_text(package, needed_path(package, path))}};
  const bool is_shell = file.extension() == ".sh";
  if (languages::language_of_file(sources[0].name) == nullptr) {
    if (is_source(file) && !is_shell) {
      throw BrokenPackage(path,
                          fmt::format("Parley cannot run this language, only {} and the shell",
                                      languages::known_languages()));
    }
    if (is_shell && !sources[0].text.starts_with("#!")) sources[0].text.insert(0, "#!/bin/bash\n");
    if (!sources[0].text.starts_with("#!")) return {path, add_blobs(package, sources)};  // a binary
    sources[0].name = "run";
  }

  formats::NamedPaths beside = usable_files(package, file.parent_path());
  for (const fs::path& entry : formats::entries_of(file.parent_path())) {
    if (fs::is_symlink(entry)) beside[entry.filename().string()] = entry;
  }
  beside.erase(file.filename().string());
  for (std::size_t user = 0; user < sources.size(); ++user) {
    for (auto other = beside.begin(); other != beside.end();) {
      if (!names(sources[user], other->second)) {
        ++other;
        continue;
      }
      const fs::path needed = needed_path(package, name_in(package, other->second));
      sources.push_back({other->first, read_text(package, needed)});
      other = beside.erase(other);
    }
  }
  return {path, add_blobs(package, sources)};
}

}  // namespace parley::cms
