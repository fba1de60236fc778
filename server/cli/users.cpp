#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"
#include "server/accounts/groups.hpp"
#include "server/cli/announcement.hpp"
#include "server/cli/contest_commands.hpp"
#include "server/cli/input.hpp"
#include "server/contest/clock_jumps.hpp"
#include "server/contest/enrolment.hpp"
#include "server/contest/erasing.hpp"
#include "server/contest/warnings.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/migrations.hpp"

namespace parley::cli {
namespace {

using accounts::Account;
using store::Database;
using store::DataFolder;
namespace fs = std::filesystem;

struct UsersOptions {
  std::string file;
  std::string username;
  std::optional<std::string> new_username;
  std::optional<std::string> name;
  std::string group;
  std::vector<std::string> groups;
  bool is_organiser = false;
  bool is_dry_run = false;
  bool erases = false;
  bool with_removed = false;
  bool as_json = false;
};

void note(const std::string& text) { std::cerr << protocol::printable(text) << '\n'; }

accounts::Roster roster_in(const std::string& path) {
  auto roster = accounts::read_roster(read_input(path, accounts::max_roster_bytes + 1));
  if (roster) return std::move(*roster);
  throw std::runtime_error(
      fmt::format("{}: {}. Nobody was imported.", input_name(path), roster.error().message));
}

std::string for_shell(const std::string& text) {
  return fmt::format("'{}'", boost::replace_all_copy(text, "'", R"('\'')"));
}

void offer_namesakes(const std::vector<contest::Match>& matched, const fs::path& data) {
  if (matched.empty()) return;
  note("For a row that is another person, run its command:");
  for (const contest::Match& match : matched) {
    const std::string folder = for_shell(fs::absolute(data).string());
    std::string command = fmt::format("  parley-server users add {} --name {} --data {}",
                                      match.free_username, for_shell(match.name), folder);
    for (const std::string& group : match.groups) command += " --group " + for_shell(group);
    if (match.is_grouped) {
      command +=
          fmt::format(" && parley-server users move {} --to '' --data {}", match.username, folder);
    }
    note(command);
  }
}

std::string joined(const std::vector<std::string>& groups) {
  return fmt::to_string(fmt::join(groups, ", "));
}

void note_unknown_contestants(Database& database) {
  const base::Time now = contest::present_time(database);
  for (const contest::Contest& each : contest::all_contests(database)) {
    if (!each.is_sealed(now)) continue;
    for (const std::string& warning : contest::unknown_contestants(database, each.definition))
      note(each.definition.id + ": " + warning);
  }
}

// Passwords are printed before they are stored, so that none is stored that nobody has seen.
void give_passwords(const DataFolder& folder, Database& database,
                    const std::vector<Account>& accounts, const contest::StoreSlips& store_slips) {
  const contest::Slips slips = contest::make_slips(accounts);
  std::cout << protocol::csv_line({"username", "name", "password"});
  for (const auto& [account, password, hash] : slips) {
    // Without a group, a label would only repeat the username.
    const std::string& name = account.groups.empty() ? account.name : account.label;
    std::cout << protocol::csv_line({account.username, name, password});
  }
  if (!std::cout.flush())
    throw std::runtime_error("cannot write the passwords to standard output; nothing was changed");
  try {
    database.transaction(
        [&] { or_throw(store_slips({database, actor, contest::present_time(database)}, slips)); });
  } catch (const std::runtime_error& failure) {
    throw std::runtime_error(fmt::format(
        "{}\nNothing was changed, and the printed passwords do not work.", failure.what()));
  }
  if (!slips.empty()) print_slip_note(folder);
}

// It makes no data folder either.
void preview_import(const fs::path& data, const accounts::Roster& roster,
                    const UsersOptions& options) {
  const bool has_folder = DataFolder::is_in_use(data);
  Database database = has_folder ? DataFolder::existing(data).open() : Database(":memory:");
  if (!has_folder) store::migrate(database);
  const contest::Import import = or_throw(contest::plan_import(database, roster, options.groups));
  std::vector<protocol::Row> rows = {{"would", "username", "name", "groups"}};
  for (const Account& account : import.fresh)
    rows.push_back({"add", account.username, account.name, joined(account.groups)});
  for (const Account& account : import.joining)
    rows.push_back({"join", account.username, account.name, joined(account.groups)});
  std::cout << protocol::format_table(rows) << std::flush;
  for (const std::string& text : import.notes) note(text);
  note(fmt::format("Would add {}; {} existed already. Nothing was changed.",
                   protocol::counted(std::ssize(import.fresh), "account", "accounts"),
                   import.existing));
}

void import_users(const fs::path& data, const UsersOptions& options) {
  const accounts::Roster roster = roster_in(options.file);
  if (options.is_dry_run) return preview_import(data, roster, options);
  const auto folder = DataFolder::create(data);
  Database database = folder.open();
  const contest::Import import = or_throw(contest::plan_import(database, roster, options.groups));
  give_passwords(folder, database, import.fresh, contest::store_import(import));
  for (const std::string& text : import.notes) note(text);
  for (const Account& account : import.joining)
    note(fmt::format("{} is now also in {}", account.username, joined(account.groups)));
  offer_namesakes(import.matched, data);
  note_unknown_contestants(database);
  note(fmt::format("Added {}; {} existed already.{}",
                   protocol::counted(std::ssize(import.fresh), "account", "accounts"),
                   import.existing,
                   import.fresh.empty() ? "" : " Keep the passwords: they are not shown again."));
}

void add_user(const fs::path& data, const UsersOptions& options) {
  const auto folder = DataFolder::create(data);
  Database database = folder.open();
  const Account account = or_throw(contest::plan_account(
      store::all_accounts(database),
      {options.username, options.name.value_or(""), 0, options.groups}, options.is_organiser));
  give_passwords(folder, database, {account}, contest::store_accounts);
}

// Throws unless exactly one of the two is given.
bool is_for_group(const UsersOptions& options) {
  if (options.username.empty() == options.group.empty())
    throw std::runtime_error("give either a USERNAME, or --group for a whole group");
  return options.username.empty();
}

void reset_user(const fs::path& data, const UsersOptions& options) {
  const auto folder = DataFolder::existing(data);
  Database database = folder.open();
  give_passwords(folder, database,
                 is_for_group(options)
                     ? or_throw(contest::plan_group_reset(database, options.group))
                     : std::vector{or_throw(contest::find_changeable(database, options.username))},
                 contest::store_passwords);
}

void change_people(const fs::path& data,
                   const std::function<contest::Sentence(const contest::Deed&)>& change) {
  Database database = DataFolder::existing(data).open();
  note(database.transaction(
      [&] { return or_throw(change({database, actor, contest::present_time(database)})); }));
}

void revoke_user(const fs::path& data, const UsersOptions& options) {
  change_people(data,
                [&](const auto& deed) { return contest::end_logins(deed, options.username); });
}

void rename_user(const fs::path& data, const UsersOptions& options) {
  change_people(data, [&](const auto& deed) {
    return contest::rename_account(deed, options.username, {options.new_username, options.name});
  });
}

void move_users(const fs::path& data, const UsersOptions& options) {
  change_people(data, [&](const auto& deed) {
    if (!is_for_group(options))
      return contest::change_groups(deed, options.username, options.groups);
    if (options.groups.size() > 1) throw std::runtime_error("a whole group moves --to one group");
    return contest::move_group(deed, options.group, options.groups.at(0));
  });
  Database database = DataFolder::existing(data).open();
  note_unknown_contestants(database);
}

template <store::AccountState state>
void put_in_state(const fs::path& data, const UsersOptions& options) {
  change_people(
      data, [&](const auto& deed) { return contest::change_state(deed, options.username, state); });
}

void remove_user(const fs::path& data, const UsersOptions& options) {
  if (!options.erases) return put_in_state<store::AccountState::removed>(data, options);
  Database database = DataFolder::existing(data).open();
  note(or_throw(contest::erase_account({database, actor, contest::present_time(database)},
                                       options.username)));
}

void list_users(const fs::path& data, const UsersOptions& options) {
  Database database = DataFolder::existing(data).open();
  if (!options.group.empty())
    or_throw(accounts::Groups(store::all_accounts(database)).members_of(options.group));
  protocol::Json people = protocol::Json::array();
  std::vector<protocol::Row> rows = {{"username", "name", "role", "groups", "state"}};
  for (const protocol::Json& person : contest::people_json(database, options.with_removed)) {
    const Account account{.groups = person.at("groups").get<std::vector<std::string>>()};
    if (!options.group.empty() && !accounts::is_member(account, options.group)) continue;
    people.push_back(person);
    rows.push_back({person.at("username"), person.at("name"),
                    person.at("organiser").get<bool>() ? "organiser" : "contestant",
                    joined(account.groups), person.at("state")});
  }
  const auto is_plain = [](const protocol::Json& person) {
    return person.at("groups").empty() && person.at("state") == "active";
  };
  // The last two columns would tell nothing.
  if (std::all_of(people.begin(), people.end(), is_plain)) {
    for (protocol::Row& row : rows) row.resize(row.size() - 2);
  }
  std::cout << (options.as_json ? protocol::dump(people) + '\n' : protocol::format_table(rows));
}

}  // namespace

void add_users_commands(CLI::App& app, const std::string& data,
                        const std::function<void(CLI::App&)>& with_data) {
  const auto options = std::make_shared<UsersOptions>();
  CLI::App& users = *app.add_subcommand("users", "Make and manage accounts")->require_subcommand(1);
  const auto add = [&](const char* name, const char* help, auto action) {
    CLI::App* command = users.add_subcommand(name, help);
    with_data(*command);
    return command->callback([&data, options, action] { action(data, *options); });
  };
  const auto with_username = [&](CLI::App* command, bool is_required = true) {
    command->add_option("USERNAME", options->username, "Letter case makes no difference")
        ->required(is_required);
    return command;
  };
  const auto with_groups = [&](CLI::App* command, const char* flag, const char* help) {
    return command->add_option(flag, options->groups, help)->allow_extra_args(false);
  };
  const auto for_one_or_group = [&](CLI::App* command) {
    command->add_option("--group", options->group, "Everyone in this group, in place of USERNAME");
    return with_username(command, false);
  };
  CLI::App* importing =
      add("import", "Add the new people of a class list, and print their passwords", import_users);
  importing->add_option("FILE", options->file, "CSV, or one name a line; - for standard input")
      ->required();
  with_groups(importing, "--group", "Put everyone in this group, such as 4a");
  importing->add_flag("--dry-run", options->is_dry_run, "Only show what it would do");
  CLI::App* adding = with_username(add("add", "Add an account, and print its password", add_user));
  adding->add_option("--name", options->name, "Shown in standings; the username by default");
  with_groups(adding, "--group", "Put the account in this group");
  adding->add_flag("--organiser", options->is_organiser, "May run contests and manage accounts");
  for_one_or_group(add("reset", "Print a new password, and end the account's logins", reset_user));
  with_username(add("revoke", "End an account's logins, and keep its password", revoke_user));
  CLI::App* renaming =
      with_username(add("rename", "Change a username or a name, and keep all else", rename_user));
  renaming->add_option("NEW", options->new_username, "The new username");
  renaming->add_option("--name", options->name, "The new name, as standings show it");
  with_groups(for_one_or_group(add("move", "Move an account to other groups", move_users)), "--to",
              "Repeat it for several groups, or give '' for none")
      ->required();
  with_username(add("disable", "Keep an account from logging in",
                    put_in_state<store::AccountState::disabled>));
  with_username(
      add("enable", "Undo `disable` or `remove`", put_in_state<store::AccountState::active>));
  with_username(add("remove", "Take a leaver off the lists; past standings keep her", remove_user))
      ->add_flag("--erase", options->erases, "Also delete her name and source, for good");
  CLI::App* listing = add("list", "List the accounts", list_users);
  listing->add_option("--group", options->group, "Only this group's");
  listing->add_flag("--all", options->with_removed, "With those that were removed");
  listing->add_flag("--json", options->as_json, "Print JSON");
}

}  // namespace parley::cli
