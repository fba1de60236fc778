// What a solver starts from, picked out of the files that a task hands out anyway.
#include <algorithm>

#include "server/base/text.hpp"
#include "server/formats/folder.hpp"
#include "server/formats/olympiad.hpp"
#include "server/languages/language.hpp"

namespace parley::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_kit_file_bytes = std::uintmax_t{1} << 20U;
constexpr std::uintmax_t max_bytes_from_zip = std::uintmax_t{16} << 20U;

task::Kit kit_in(const Package& package, const Sources& files, const languages::Language& language,
                 const std::string& task_name) {
  const auto with_stem = [&](const Words& stems) -> const base::SourceFile* {
    for (const std::string& stem : stems) {
      for (const base::SourceFile& file : files) {
        if (fs::path(file.name).stem() == stem &&
            languages::language_of_file(file.name) == &language)
          return &file;
      }
    }
    return nullptr;
  };
  const auto added = [&](const base::SourceFile& file) {
    return task::File{fs::path(file.name).filename(),
                      package.blobs->add_text(base::text_of(file.text))};
  };
  const base::SourceFile* starter = with_stem({task_name, task_name + "_sample"});
  const base::SourceFile* grader = with_stem({"grader", "stub", "sample_grader", "samplegrader"});
  task::Kit kit;
  if (starter != nullptr) kit.starter = added(*starter);
  if (grader != nullptr) kit.grader = {added(*grader)};
  for (const base::SourceFile& file : files) {
    if (grader != nullptr && is_grader_unit(file.name) && is_source_in(language, file.name) &&
        fs::path(file.name).parent_path() == fs::path(grader->name).parent_path())
      kit.grader.push_back(added(file));
  }
  // Where each language has a folder, only that one's headers are meant.
  const base::SourceFile* anchor = starter != nullptr ? starter : grader;
  for (const bool must_be_near : {true, false}) {
    if (!kit.headers.empty() || (must_be_near && anchor == nullptr)) continue;
    for (const base::SourceFile& file : files) {
      const fs::path path(file.name);
      if (std::ranges::count(language.header_extensions, base::extension_of(file.name)) == 0 ||
          (must_be_near && path.parent_path() != fs::path(anchor->name).parent_path()) ||
          std::ranges::count(kit.headers, path.filename().string(), &task::File::name) > 0)
        continue;
      kit.headers.push_back(added(file));
    }
  }
  return kit;
}

}  // namespace

Sources files_in_zip(Package& package, const fs::path& zip) try {
  const base::TemporaryFolder folder;
  unpack(zip, folder.path());
  std::vector<fs::path> small;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (!entry.is_symlink() && entry.is_regular_file() && !is_hidden &&
        entry.file_size() <= max_kit_file_bytes)
      small.push_back(entry.path());
  }
  // The smallest come first, so that a zip full of inputs crowds out no source.
  std::ranges::sort(small, {},
                    [](const fs::path& file) { return std::pair(fs::file_size(file), file); });
  Sources files;
  std::uintmax_t total_bytes = 0;
  for (const fs::path& file : small) {
    total_bytes += fs::file_size(file);
    if (total_bytes > max_bytes_from_zip) break;
    files.push_back({file.lexically_relative(folder.path()),
                     base::read_file(file, max_kit_file_bytes).value_or("")});
  }
  std::ranges::sort(files, {}, &base::SourceFile::name);
  return files;
} catch (const BrokenPackage& failure) {
  package.notes.push_back(name_in(package, zip) + " gives no starter: " + failure.what());
  return {};
}

void set_kits(Package& package, const Sources& public_files, const std::string& task_name) {
  const auto& allowed = package.spec.source_rules.languages;
  for (const languages::Language& language : languages::languages()) {
    if (allowed && !has(*allowed, language.id)) continue;
    task::Kit kit = kit_in(package, public_files, language, task_name);
    if (!kit.starter.name.empty() || !kit.headers.empty() || !kit.grader.empty())
      package.spec.handout.kits[std::string(language.id)] = std::move(kit);
  }
}

Sources small_files_of(Package& package, const NamedPaths& public_files) {
  Sources files;
  for (const auto& [name, file] : public_files) {
    if (base::extension_of(name) == ".zip") {
      std::ranges::move(files_in_zip(package, file), std::back_inserter(files));
    } else if (fs::file_size(file) <= max_kit_file_bytes) {
      files.push_back({name, read_text(package, file)});
    }
  }
  return files;
}

void set_kits(Package& package, const NamedPaths& public_files, const std::string& task_name) {
  set_kits(package, small_files_of(package, public_files), task_name);
}

}  // namespace parley::formats
