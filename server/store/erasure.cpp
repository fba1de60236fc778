#include "server/store/erasure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <utility>

#include "protocol/json.hpp"
#include "server/store/sql.hpp"

namespace parley::store {
namespace {

void blank_lines(const std::filesystem::path& path, const std::vector<std::string>& marks) {
  std::ifstream lines(path, std::ios::binary);
  if (!lines && !std::filesystem::exists(path)) return;  // it was rotated just now
  std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
  std::streamoff start = 0;
  for (std::string line; std::getline(lines, line); start += std::ssize(line) + 1) {
    const auto is_in_line = [&](const std::string& mark) {
      return line.find(mark) != std::string::npos;
    };
    if (std::ranges::any_of(marks, is_in_line))
      file.seekp(start) << fmt::format("{:{}}", R"({"erased":true})", line.size());
  }
  if (!lines.eof() || !file.flush())
    throw StoreError(fmt::format("cannot rewrite {}; nothing was erased", path.string()));
}

}  // namespace

int count_erased(Database& database) {
  return static_cast<int>(
      database.number("SELECT count(*) FROM accounts WHERE password_hash = ''"));
}

int count_unfinished_ranked(Database& database, std::string_view username) {
  return static_cast<int>(
      database.number("SELECT count(*) FROM attempts WHERE user = ? AND contest != '' "
                      "AND state IN ('playing', 'queued', 'finishing')",
                      username));
}

void erase_records_of(Database& database, std::string_view username) {
  const std::string own = "(SELECT id FROM attempts WHERE user = ?1 AND by_account)";
  const auto bare = [](std::string_view report) {
    return fmt::format(
        "{0} = json_set(json_remove({0}, '$.compiler_output'), '$.cases', json('[]'), "
        "'$.message', 'this attempt was erased, and only its points are kept')",
        report);
  };
  const std::vector<std::string> statements = {
      "UPDATE accounts SET password_hash = '' WHERE username = ?1",
      "DELETE FROM former_names WHERE username = ?1",
      ("DELETE FROM acts WHERE number IN (SELECT acts.number FROM acts JOIN messages "
       "USING (contest) WHERE asker = ?1 AND instr(act, 'answered question ' || id) = 1)"),
      "DELETE FROM messages WHERE asker = ?1",
      "DELETE FROM shares WHERE reader = ?1 OR record IN " + own,
      "DELETE FROM previews WHERE attempt IN " + own,
      "DELETE FROM practice_records WHERE username = ?1",
      "DELETE FROM sessions WHERE user = ?1 AND by_account",
      "DELETE FROM attempts WHERE user = ?1 AND by_account AND contest = ''",
      "DELETE FROM sources WHERE attempt IN " + own,
      "DELETE FROM outputs WHERE attempt IN " + own,
      "DELETE FROM uploads WHERE attempt IN " + own,
      fmt::format("UPDATE judgings SET {}, {} WHERE attempt IN {}", bare("report"),
                  bare("sealed_report"), own)};
  for (const std::string& statement : statements) database.run(statement, username);
}

void erase_guest_records(Database& database, std::string_view name) {
  for (const char* table : {"sessions", "attempts"}) {
    const std::string rows = fmt::format("FROM {} WHERE user = ?1 AND NOT by_account", table);
    database.run(fmt::format("DELETE FROM guest_records WHERE id IN (SELECT id {})", rows), name);
    database.run("DELETE " + rows, name);
  }
}

void rewrite_texts(Database& database, const std::function<std::string(std::string)>& rewrite) {
  for (const auto& [table, column] : {std::pair("acts", "act"), std::pair("messages", "question"),
                                      std::pair("messages", "answer")}) {
    const auto texts =
        database.query(fmt::format("SELECT number, {} FROM {}", column, table)).all([](Rows& row) {
          return std::pair{row.integer(), row.text()};
        });
    const std::string update = fmt::format("UPDATE {} SET {} = ? WHERE number = ?", table, column);
    for (const auto& [number, text] : texts) {
      if (const std::string changed = rewrite(text); changed != text)
        database.run(update, changed, number);
    }
  }
}

void blank_journal(const DataFolder& folder, const std::vector<std::string>& users) {
  std::vector<std::string> marks;
  marks.reserve(users.size());
  for (const std::string& user : users) marks.push_back("\"user\":" + protocol::dump(user));
  // The newest first, so that one which is rotated meanwhile is met again.
  blank_lines(folder.journal_file(), marks);
  std::set<std::filesystem::path> older;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    if (entry.path().extension() == folder.journal_file().extension() &&
        entry.path().stem().stem() == folder.journal_file().stem())
      older.insert(entry.path());
  }
  older.erase(folder.journal_file());
  for (const std::filesystem::path& path : older) blank_lines(path, marks);
}

// Even with `secure_delete`, a page that is still in use can keep a copy of a row that has moved.
bool drop_free_pages(Database& database) {
  database.run_script("VACUUM");
  return database.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

}  // namespace parley::store
