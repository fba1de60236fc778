// A backup is one file: the database as it was at one moment, with the library's files, the
// certificate, which clients have pinned, and the measured time limits. A running server is not
// held up, and no file of a task is ever whole in memory.
#pragma once

#include <filesystem>
#include <string>

#include "server/base/clock.hpp"
#include "server/store/data_folder.hpp"

namespace parley::store {

struct Backup {
  std::filesystem::path file;  // for its owner's eyes only
  bool is_whole = true;        // false if it lacks a task's damaged file, which is logged
};

// How the name of a backup that is made now begins. Later ones sort later.
std::string backup_stem(base::Time now);

// `target` is a new file, or a folder in which one is named after `now`. Nothing is ever
// overwritten, and a copy that fails or is interrupted never gets the name.
Backup back_up(const DataFolder& folder, std::filesystem::path target, base::Time now,
               bool (*is_interrupted)());

// Fills a folder that has no database. That comes last, so the folder is whole or still unused.
void restore(const std::filesystem::path& backup, const DataFolder& folder);

// If the database is a backup, moves its copies out into the folder. A file that is there stays.
void restore_files(const DataFolder& folder, Database& database);

}  // namespace parley::store
