// The folder in which a server keeps everything, and the names of the files in it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "server/store/database.hpp"

namespace parley::store {

class DataFolder {
 public:
  // Makes what is missing of a folder that was never used, for its owner's eyes only, and logs
  // that. One that has lost its database is refused.
  static DataFolder create(const std::filesystem::path& path);
  // Fails if the folder holds no database, so that a mistyped path is not taken for an empty one.
  static DataFolder existing(const std::filesystem::path& path);
  // From a backup. A folder that has been used is refused.
  static DataFolder restored(const std::filesystem::path& path,
                             const std::filesystem::path& backup);
  // In an empty folder that will not outlast the process.
  static DataFolder temporary(const std::filesystem::path& path);
  // Whether it has a database, sound or not.
  static bool is_in_use(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database_file() const { return path_ / "parley.db"; }
  std::filesystem::path journal_file() const { return path_ / "results.jsonl"; }
  std::filesystem::path time_limits_file() const { return path_ / "time-limits.json"; }
  std::filesystem::path certificate_file() const { return path_ / "certificate-and-key.pem"; }
  std::filesystem::path lock_file() const { return path_ / "server.lock"; }
  // The files of the library, each named by its hash. So the mere presence of one tells a secret,
  // which Landlock does not hide, and this folder has a name that cannot be guessed. It is made
  // here.
  std::filesystem::path blobs_folder() const;
  // For tasks on their way into the library or out of it. Nothing in it is kept.
  std::filesystem::path scratch_folder() const { return path_ / "scratch"; }
  // For programs that are being judged. Nothing in it is kept.
  std::filesystem::path work_folder() const { return path_ / "work"; }

  // A new connection, with the schema brought up to date. An emptied database is refused. One
  // that is a backup first gives the folder the files that it carries.
  Database open() const;

 private:
  explicit DataFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

// Keeps a second server off a data folder. The system releases it when the process dies.
class ServerLock {
 public:
  explicit ServerLock(const DataFolder& folder);

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace parley::store
