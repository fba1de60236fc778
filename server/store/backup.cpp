#include "server/store/backup.hpp"

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "server/base/draft_file.hpp"
#include "server/store/blob_folder.hpp"
#include "server/store/migrations.hpp"
#include "server/store/sql.hpp"
#include "server/store/tasks.hpp"

namespace parley::store {

namespace fs = std::filesystem;

namespace {

std::array<fs::path, 2> carried_files(const DataFolder& folder) {
  return {folder.certificate_file(), folder.time_limits_file()};
}

bool has_table(Database& database, std::string_view name) {
  return database.number("SELECT 1 FROM sqlite_schema WHERE name = ?", name) != 0;
}

void carry_files(const DataFolder& folder, Database& database) {
  database.run("CREATE TABLE backup.carried_files (name TEXT PRIMARY KEY, text TEXT NOT NULL)");
  for (const fs::path& file : carried_files(folder)) {
    if (!fs::exists(file)) continue;
    std::string text;
    try {
      base::read_blocks(file, [&](std::string_view block) { text += block; });
    } catch (const std::system_error& failure) {
      throw StoreError(fmt::format("cannot read {}: {}", file.string(), failure.code().message()));
    }
    database.run("INSERT INTO backup.carried_files VALUES (?,?)", file.filename().string(), text);
  }
}

std::string task_with_blob(Database& database, const task::Hash& hash) {
  const Sql sql =
      "SELECT task FROM backup.task_versions WHERE hash IN "
      "(SELECT version FROM backup.task_blobs WHERE hash = ?)";
  return database.query(sql, hash).first(&Rows::text).value_or("");
}

// A damaged task must not keep the results from being backed up, so it is only left out. False
// if one was.
bool carry_blobs(const BlobFolder& blobs, Database& database, bool (*is_interrupted)()) {
  constexpr std::size_t part_bytes = std::size_t{1} << 20U;
  database.run("CREATE TABLE backup.carried_blobs (hash TEXT NOT NULL, bytes BLOB NOT NULL)");
  database.run("CREATE INDEX backup.carried_blobs_by_hash ON carried_blobs (hash)");
  const Sql sql = "SELECT DISTINCT hash FROM backup.task_blobs";
  const std::vector<task::Hash> hashes = database.query(sql).all(&Rows::text);
  bool is_whole = true;
  for (const task::Hash& hash : hashes) {
    std::string part;
    const auto write_part = [&] {
      if (is_interrupted()) throw StoreError("it was interrupted");
      database.run("INSERT INTO backup.carried_blobs VALUES (?, CAST(? AS BLOB))", hash, part);
      part.clear();
    };
    const auto take = [&](std::string_view block) {
      if (part.append(block).size() >= part_bytes) write_part();
    };
    if (fs::exists(blobs.file_of(hash)) && task::hash_as_read(blobs, hash, take) == hash) {
      write_part();
    } else {
      database.run("DELETE FROM backup.carried_blobs WHERE hash = ?", hash);
      spdlog::warn("the backup lacks {}, which is missing or damaged; add the task {} again",
                   blobs.file_of(hash).string(), task_with_blob(database, hash));
      is_whole = false;
    }
  }
  return is_whole;
}

class CarriedBlobs final : public task::BlobSource {
 public:
  explicit CarriedBlobs(Database& database) : database_(database) {}

  std::vector<task::Hash> hashes() const {
    return database_.query("SELECT DISTINCT hash FROM carried_blobs").all(&Rows::text);
  }

  void read(const task::Hash& hash, const task::TakeBlock& take) const override {
    Rows parts =
        database_.query("SELECT bytes FROM carried_blobs WHERE hash = ? ORDER BY rowid", hash);
    while (parts.next()) take(parts.text());
  }

 private:
  Database& database_;
};

// False if the backup carries none.
bool restore_blobs(const DataFolder& folder, Database& database) {
  if (!has_table(database, "carried_blobs")) return false;
  const CarriedBlobs carried(database);
  const std::vector<task::Hash> hashes = carried.hashes();
  // A backup comes from anywhere, and these become the names of files.
  if (!std::ranges::all_of(hashes, task::is_hash)) throw StoreError("the backup is damaged");
  if (!hashes.empty()) {
    const BlobFolder blobs(folder.blobs_folder());
    const base::Descriptor keeping = blobs.keep();
    try {
      blobs.copy_from(carried, hashes);
    } catch (const WrongBlob&) {
      throw StoreError("a file of a task is damaged in the backup");
    }
  }
  // Else every page of them would be written once more, as zeros.
  database.run_script("PRAGMA secure_delete = OFF; DROP TABLE carried_blobs");
  return !hashes.empty();
}

// Its messages would name the draft, and advise restoring a backup.
Database open_copy(const fs::path& copy) try {
  Database database(copy);
  database.check_integrity();
  if (database.number("PRAGMA user_version") > 0 && has_table(database, "sessions"))
    return database;
  throw std::runtime_error("it is not a backup of Parley");
} catch (const StoreError&) {
  throw StoreError("it is damaged, cut short, or not a backup of Parley");
}

}  // namespace

std::string backup_stem(base::Time now) {
  return fmt::format("parley-{:%Y%m%dT%H%M%S}Z",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(now)));
}

Backup back_up(const DataFolder& folder, fs::path target, base::Time now,
               bool (*is_interrupted)()) {
  Database database = folder.open();
  database.fail_when(is_interrupted);
  if (fs::is_directory(target) || !target.has_filename()) {
    fs::create_directories(target);
    target /= backup_stem(now) + ".db";
  }
  std::error_code cause = std::make_error_code(std::errc::file_exists);
  try {
    if (!base::is_name_taken(target)) {
      const base::DraftFile draft(target);
      draft.make_private();
      const BlobFolder blobs(folder.blobs_folder());
      const base::Descriptor keeping = blobs.keep();
      database.run("VACUUM INTO ?", draft.path().string());  // which fills an empty file
      database.run("ATTACH ? AS backup", draft.path().string());
      // A draft is synced as a whole, or else removed.
      database.run_script("PRAGMA backup.journal_mode = OFF; PRAGMA backup.synchronous = OFF");
      carry_files(folder, database);
      const bool is_whole = carry_blobs(blobs, database, is_interrupted);
      database.run("DETACH backup");
      if (draft.publish()) return {target, is_whole};
    }
  } catch (const StoreError& failure) {
    throw StoreError(fmt::format("no backup was made in {}: {}", target.string(),
                                 is_interrupted() ? "it was interrupted" : failure.what()));
  } catch (const std::system_error& failure) {
    cause = failure.code();
  }
  throw StoreError(fmt::format("cannot create the backup {}: {}; name a new file, or a folder",
                               target.string(), cause.message()));
}

void restore(const fs::path& backup, const DataFolder& folder) {
  const base::DraftFile draft(folder.database_file());
  draft.make_private();
  std::ofstream copy(draft.path(), std::ios::binary);
  base::read_blocks(backup, [&](std::string_view block) { copy << block; });
  if (!copy.flush())
    throw std::system_error(errno, std::generic_category(),
                            "cannot write in " + folder.path().string());
  {
    Database database = open_copy(draft.path());
    if (std::cmp_greater(database.number("PRAGMA user_version"), schema_steps().size()))
      throw StoreError("a newer Parley made it; restore it with that one");
    migrate(database);
    if (!has_table(database, "carried_blobs") && !needed_blobs(database).empty())
      throw StoreError(
          "it is a data folder's database, and lacks the tasks; use `parley-server backup`");
    restore_files(folder, database);
    database.run_script("PRAGMA wal_checkpoint(TRUNCATE)");
  }
  if (!draft.publish()) throw StoreError("another command has made the data folder meanwhile");
}

void restore_files(const DataFolder& folder, Database& database) {
  if (!has_table(database, "carried_files")) return;
  const bool has_freed_much = database.transaction([&] {
    if (!has_table(database, "carried_files")) return false;  // another process came first
    const bool had_blobs = restore_blobs(folder, database);
    for (const fs::path& file : carried_files(folder)) {
      const Sql sql = "SELECT text FROM carried_files WHERE name = ?";
      const auto text = database.query(sql, file.filename().string()).first(&Rows::text);
      if (!text) continue;
      const base::DraftFile draft(file, *text);
      draft.make_private();
      std::ignore = draft.publish();
    }
    database.run("DROP TABLE carried_files");
    return had_blobs;
  });
  if (has_freed_much) database.run_script("VACUUM");
}

}  // namespace parley::store
