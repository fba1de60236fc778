#include "server/contest/erasing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <system_error>

#include "protocol/text.hpp"
#include "server/store/erasure.hpp"
#include "server/store/people.hpp"

namespace parley::contest {
namespace {

// Writing a larger database afresh may hold a server up for longer than its writes wait.
constexpr std::uintmax_t max_mib_while_competing = 256;

// Whether the text goes on with the same word or username from here, in this direction.
bool goes_on(const std::string& text, std::size_t position, int step) {
  const auto is_letter = [&](std::size_t i) {
    if (i >= text.size()) return false;
    // The bytes of one character, in UTF-8.
    const auto continues = [&](std::size_t at) {
      return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
    };
    std::size_t end = i + 1;
    while (i > 0 && continues(i)) --i;
    while (end < text.size() && continues(end)) ++end;
    return !accounts::plain_words(text.substr(i, end - i)).empty();
  };
  return is_letter(position) ||
         (position < text.size() &&
          std::string_view("._-@+").find(text[position]) != std::string::npos &&
          is_letter(position + static_cast<std::size_t>(step)));
}

std::string without_names(std::string text, const std::vector<std::string>& names,
                          const std::string& stand_in) {
  for (const std::string& name : names) {
    for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
      if (goes_on(text, at - 1, -1) || goes_on(text, at + name.size(), 1)) continue;
      text.replace(at, name.size(), stand_in);
      at += stand_in.size() - 1;
    }
  }
  return text;
}

// The longest first, so that none is left in part. Without those that are another's username now.
std::vector<std::string> names_of(Database& database, const accounts::Account& account) {
  std::vector<std::string> names = {account.username, account.name};
  for (const store::FormerName& former : store::former_names(database)) {
    if (former.username == account.username)
      names.insert(names.end(), {former.former_username, former.former_name});
  }
  std::erase_if(names, [&](const std::string& name) {
    const auto holder = accounts::find_account(database, name);
    return holder && holder->number != account.number && holder->username == name;
  });
  std::ranges::sort(names, std::greater(), &std::string::size);
  return names;
}

std::string free_stand_in(Database& database) {
  for (int number = store::count_erased(database) + 1;; ++number) {
    std::string username = fmt::format("erased-{}", number);
    if (!accounts::find_account(database, username)) return username;
  }
}

// Gives the username that her rows have now.
Expected<std::string> erase_rows(const Deed& deed, const store::DataFolder& folder,
                                 const std::string& username) {
  Database& database = deed.database;
  const auto account = accounts::find_account(database, username);
  if (!account) return account.error();
  if (account->is_erased) return account->username;
  if (const int count = store::count_unfinished_ranked(database, account->username)) {
    return Error{
        code::conflict,
        fmt::format("{} has {} without a result yet; erase her once the server has judged all",
                    account->username,
                    protocol::counted(count, "ranked attempt", "ranked attempts"))};
  }
  if (auto removed = change_state(deed, username, store::AccountState::removed); !removed)
    return removed;
  const std::vector<std::string> names = names_of(database, *account);
  std::string stand_in = free_stand_in(database);
  deed.log("erased " + account->username);
  carry_to(database, *account, stand_in, "Former student");
  store::erase_records_of(database, stand_in);
  for (const std::string& name : names) store::erase_guest_records(database, name);
  store::rewrite_texts(
      database, [&](std::string text) { return without_names(std::move(text), names, stand_in); });
  // Before the commit, after which nobody knows the names.
  store::blank_journal(folder, names);
  return stand_in;
}

// A server clears its builds by itself. One that crashed has left them. False if one is running.
bool clear_work_unless_served(const store::DataFolder& folder) try {
  const store::ServerLock lock(folder);
  std::error_code ignored;
  std::filesystem::remove_all(folder.work_folder(), ignored);
  return true;
} catch (const store::StoreError&) {
  return false;
}

Expected<> check_quiet(const Deed& deed) {
  if (std::filesystem::file_size(deed.database.file()) >> 20U <= max_mib_while_competing) return {};
  for (const Contest& contest : all_contests(deed.database)) {
    const auto is_open = [&](const Window& window) {
      return window.start <= deed.now && deed.now < window.end;
    };
    if (std::ranges::none_of(contest.windows(), is_open)) continue;
    return Error{
        code::conflict,
        fmt::format("erasing rewrites the database, which at over {} MiB would hold up {}; "
                    "wait for its end, or stop the server first",
                    max_mib_while_competing, contest.definition.id)};
  }
  return {};
}

}  // namespace

Sentence erase_account(const Deed& deed, const std::string& username) {
  const auto folder = store::DataFolder::existing(deed.database.file().parent_path());
  if (!clear_work_unless_served(folder)) {
    if (const auto quiet = check_quiet(deed); !quiet) return quiet.error();
  }
  const auto stand_in =
      deed.database.transaction([&] { return erase_rows(deed, folder, username); });
  if (!stand_in) return stand_in.error();
  std::string cause = "something else, such as a backup, is reading the database";
  try {
    if (store::drop_free_pages(deed.database)) {
      return fmt::format(
          "erased the account; its points stay in past standings as {}. Earlier backups, exports "
          "and the server's log are as they were",
          *stand_in);
    }
  } catch (const store::StoreError& failure) {
    cause = failure.what();
  }
  return Error{code::unavailable,
               fmt::format("the account is erased, but its bytes are still in the database's free "
                           "space: {}. Finish with `parley-server users remove {} --erase`",
                           cause, *stand_in)};
}

}  // namespace parley::contest
