#include "server/library/package_files.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "server/base/utf8_locale.hpp"
#include "server/task/bytes.hpp"

namespace parley::library {

// With neither a hash nor a link, it is an empty folder.
struct PackageFile {
  std::string name;
  task::Hash hash;
  std::string link;
  bool is_executable = false;
};

}  // namespace parley::library

namespace parley::task::bytes {
PARLEY_FIELDS(library::PackageFile, name, hash, link, is_executable);
}  // namespace parley::task::bytes

namespace parley::library {
namespace {

namespace fs = std::filesystem;

bool is_no_part_of_a_package(const fs::path& path) {
  const std::string name = path.filename().string();
  std::error_code unreadable;
  return name == ".git" || name == ".hg" || name == ".svn" ||
         (!fs::is_symlink(path) && fs::exists(path / "parley.db", unreadable));
}

class PackageLister {
 public:
  PackageLister(fs::path root, task::BlobStore& blobs, task::Words& notes,
                const OnProgress& on_progress)
      : root_(std::move(root)), blobs_(blobs), notes_(notes), on_progress_(on_progress) {}

  std::vector<PackageFile> list() {
    for (std::vector<fs::path> waiting = {root_}; !waiting.empty();) {
      const fs::path path = std::move(waiting.back());
      waiting.pop_back();
      visit(path, waiting);
    }
    std::ranges::sort(files_, {}, &PackageFile::name);
    return std::move(files_);
  }

 private:
  void visit(const fs::path& path, std::vector<fs::path>& waiting) {
    const std::string name = path.lexically_relative(root_).string();
    const fs::file_status status = fs::symlink_status(path);
    if (fs::is_symlink(status)) {
      add_link(path, name);
    } else if (faccessat(AT_FDCWD, path.c_str(), fs::is_directory(status) ? R_OK | X_OK : R_OK,
                         AT_EACCESS) != 0) {
      notes_.push_back(name + " cannot be read, so an export will lack it");
    } else if (fs::is_regular_file(status)) {
      const bool is_executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
      add({.name = name, .hash = blobs_.add_file(path), .is_executable = is_executable});
    } else if (fs::is_directory(status)) {
      if (fs::is_empty(path)) add({.name = name});
      for (const auto& entry : fs::directory_iterator(path)) {
        if (!is_no_part_of_a_package(entry)) waiting.push_back(entry);
      }
    }
  }

  // One that leads out was not used for the task, and must bring no outside file into an export.
  void add_link(const fs::path& path, const std::string& name) {
    std::error_code dangling;
    const fs::path target = fs::canonical(path, dangling);
    if (dangling || *target.lexically_relative(root_).begin() == "..") return;
    add({.name = name, .link = target.lexically_relative(path.parent_path()).string()});
  }

  void add(PackageFile file) {
    if (std::ssize(files_) == formats::max_files)
      throw task::BrokenPackage(
          file.name, fmt::format("the package has more than {} files", formats::max_files));
    files_.push_back(std::move(file));
    on_progress_({"reading the files", files_.size()});
  }

  fs::path root_;
  task::BlobStore& blobs_;
  task::Words& notes_;
  const OnProgress& on_progress_;
  std::vector<PackageFile> files_;
};

class PackageZip {
 public:
  explicit PackageZip(const fs::path& zip) {
    check(archive_write_set_format_zip(archive_.get()) == ARCHIVE_OK &&
          archive_write_set_options(archive_.get(), "zip:compression-level=1") == ARCHIVE_OK &&
          archive_write_open_filename(archive_.get(), zip.c_str()) == ARCHIVE_OK);
  }

  void add(const PackageFile& file, const task::BlobSource& blobs, base::Time modified) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), file.name.c_str());
    archive_entry_set_mtime(entry.get(), std::chrono::system_clock::to_time_t(modified), 0);
    archive_entry_set_perm(entry.get(), file.is_executable || file.hash.empty() ? 0755 : 0644);
    if (!file.hash.empty()) {
      archive_entry_set_filetype(entry.get(), AE_IFREG);
      archive_entry_set_size(entry.get(),
                             static_cast<la_int64_t>(fs::file_size(blobs.file_of(file.hash))));
    } else if (!file.link.empty()) {
      archive_entry_set_filetype(entry.get(), AE_IFLNK);
      archive_entry_set_symlink(entry.get(), file.link.c_str());
    } else {
      archive_entry_set_filetype(entry.get(), AE_IFDIR);
    }
    check(archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN);
    if (file.hash.empty()) return;
    const auto append = [&](std::string_view block) {
      check(archive_write_data(archive_.get(), block.data(), block.size()) == std::ssize(block));
    };
    if (task::hash_as_read(blobs, file.hash, append) != file.hash)
      throw std::runtime_error(fmt::format("the stored copy of {} is damaged", file.name));
  }

  void finish() { check(archive_write_close(archive_.get()) == ARCHIVE_OK); }

 private:
  void check(bool has_worked) const {
    if (has_worked) return;
    const char* cause = archive_error_string(archive_.get());
    throw std::runtime_error(
        fmt::format("cannot write the zip: {}; check that the disk has free space",
                    cause != nullptr ? cause : "a write failed"));
  }

  base::Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_write_new(), archive_write_free};
};

}  // namespace

std::string list_package_files(const fs::path& root, task::BlobStore& blobs, task::Words& notes,
                               const OnProgress& on_progress) {
  return task::bytes::write(PackageLister(root, blobs, notes, on_progress).list());
}

void write_package_zip(std::string_view list, const task::BlobSource& blobs, base::Time modified,
                       const fs::path& zip) {
  const auto files = task::bytes::read<std::vector<PackageFile>>(list);
  if (!files) throw std::runtime_error("the package's own files were not kept; add it again");
  PackageZip writer(zip);
  for (const PackageFile& file : *files) writer.add(file, blobs, modified);
  writer.finish();
}

}  // namespace parley::library
