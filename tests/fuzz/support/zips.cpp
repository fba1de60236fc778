#include "tests/fuzz/support/zips.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <memory>
#include <vector>

#include "tests/fuzz/support/checks.hpp"

namespace parley::fuzz {
namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

struct File {
  std::string_view heading;
  std::string text;
};

std::vector<File> files_in(std::string_view text) {
  constexpr std::string_view mark = "=== ";
  std::vector<File> files;
  for (const std::string_view line : lines_of(text)) {
    if (line.starts_with(mark)) {
      files.push_back({line.substr(mark.size()), ""});
    } else if (!files.empty()) {
      files.back().text.append(line).push_back('\n');
    }
  }
  return files;
}

void add(archive* writer, const File& file) {
  constexpr std::string_view arrow = " -> ";
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  const std::size_t split = file.heading.find(arrow);
  const bool is_link = split != std::string_view::npos;
  archive_entry_set_pathname(entry.get(), std::string(file.heading.substr(0, split)).c_str());
  archive_entry_set_filetype(entry.get(), is_link ? AE_IFLNK : AE_IFREG);
  archive_entry_set_size(entry.get(), is_link ? 0 : std::ssize(file.text));
  if (is_link)
    archive_entry_set_symlink(entry.get(),
                              std::string(file.heading.substr(split + arrow.size())).c_str());
  if (archive_write_header(writer, entry.get()) >= ARCHIVE_WARN && !is_link)
    archive_write_data(writer, file.text.data(), file.text.size());
}

la_ssize_t append(archive* /*writer*/, void* bytes, const void* more, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string zip_of(std::string_view text) {
  std::string bytes;
  const Archive writer(archive_write_new(), archive_write_free);
  archive_write_set_format_zip(writer.get());
  archive_write_zip_set_compression_store(writer.get());
  archive_write_set_bytes_per_block(writer.get(), 0);
  archive_write_open(writer.get(), &bytes, nullptr, append, nullptr);
  for (const File& file : files_in(text)) {
    if (!file.heading.empty()) add(writer.get(), file);
  }
  archive_write_close(writer.get());
  return bytes;
}

bool stays_within(const std::filesystem::path& zip, int levels) {
  // As in the loader, or names beyond ASCII would not be seen here.
  static const bool has_locale = std::setlocale(LC_CTYPE, "C.UTF-8") != nullptr;
  require(has_locale, "there is a locale C.UTF-8");
  const Archive reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip(reader.get());
  if (archive_read_open_filename(reader.get(), zip.c_str(), 65536) < ARCHIVE_WARN) return true;
  std::ptrdiff_t steps_up = 0;
  archive_entry* entry = nullptr;
  while (true) {
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status == ARCHIVE_EOF || status < ARCHIVE_WARN) return steps_up <= levels;
    for (const char* text : {archive_entry_pathname(entry), archive_entry_symlink(entry)}) {
      const std::filesystem::path path = text != nullptr ? text : "";
      if (path.is_absolute()) return false;
      steps_up += std::count(path.begin(), path.end(), "..");
    }
  }
}

}  // namespace parley::fuzz
