// Taking a person out of a data folder for good: out of its tables, its journal, and the space that
// SQLite has stopped using.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/data_folder.hpp"

namespace parley::store {

int count_erased(Database& database);
// Those that are being played, or wait to be judged.
int count_unfinished_ranked(Database& database, std::string_view username);

// Deletes the account's password, former names, questions, practice, sessions and files. Of a
// ranked attempt, the points stay.
void erase_records_of(Database& database, std::string_view username);
void erase_guest_records(Database& database, std::string_view name);

// Passes the log of acts, and all questions, answers and announcements, through `rewrite`.
void rewrite_texts(Database& database, const std::function<std::string(std::string)>& rewrite);

// Overwrites these users' lines of results.jsonl where they are, since a server may be appending.
void blank_journal(const DataFolder& folder, const std::vector<std::string>& users);

// Writes the database afresh, which holds up other writers, and must not be in a transaction. False
// if a long reader, such as a backup, keeps the old pages in use.
bool drop_free_pages(Database& database);

}  // namespace parley::store
