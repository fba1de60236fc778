#include <spdlog/spdlog.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "protocol/fields.hpp"
#include "server/accounts/labels.hpp"
#include "server/accounts/login.hpp"
#include "server/api/routes.hpp"
#include "server/contest/enrolment.hpp"
#include "server/contest/erasing.hpp"
#include "server/store/draft_keys.hpp"

namespace parley::api {
namespace {

using accounts::Account;
using protocol::Fields;
using store::Database;

Json user_json(const Account& account) {
  return {
      {"username", account.username}, {"name", account.name}, {"organiser", account.is_organiser}};
}

Error not_logged_in() { return {code::unauthorized, "you are not logged in"}; }

// A token that comes with it is ignored: it may be the revoked one that this login replaces.
Expected<Json> log_in(const SlowCall& call, accounts::Throttle& throttle, base::Time steady_time) {
  Fields fields(call.body, code::bad_message);
  const accounts::LoginRequest request{fields.text("username"), fields.text("password"),
                                       call.request.address, steady_time};
  if (fields.problem()) return *fields.problem();
  const auto login = accounts::log_in(call.store, throttle, request, call.now);
  if (!login) return login.error();
  return Json{{"token", login->token}, {"user", user_json(login->account)}};
}

Expected<Json> log_out(const Call& call) {
  const auto token = token_of(call.request);
  if (!token) return not_logged_in();
  accounts::revoke_token(call.database, *token);
  return Json::object();
}

Expected<Json> show_viewer(const Call& call) {
  if (!call.viewer) return not_logged_in();
  return Json{{"user", user_json(*call.viewer)},
              {"draft_key", store::draft_key_of(call.database, *call.viewer)}};
}

Expected<Json> list_users(const Call& call) {
  const bool with_removed = net::find_text(call.request.query, "all") == "true";
  return Json{{"users", contest::people_json(call.database, with_removed)}};
}

Expected<Json> receipt_of(const contest::Deed& deed, const contest::Sentence& done) {
  if (!done) return done.error();
  spdlog::info("{} {}", deed.actor, *done);
  return Json{{"message", *done}};
}

// `change` is given the deed, the username in the path and the body's fields.
template <class Change>
Handler on_account(Change change) {
  return api::for_organisers([change](const Call& call) {
    const contest::Deed deed{call.database, call.viewer->username, call.now};
    Fields fields(call.body, code::bad_message);
    const auto username = net::find_text(call.request.variables, "username");
    return receipt_of(deed, change(deed, username.value_or(""), fields));
  });
}

Handler put_in_state(store::AccountState state) {
  return on_account([state](const contest::Deed& deed, const std::string& username, Fields&) {
    return contest::change_state(deed, username, state);
  });
}

contest::Sentence revoke_logins(const contest::Deed& deed, const std::string& username,
                                Fields& /*fields*/) {
  return contest::end_logins(deed, username);
}

contest::Sentence rename_user(const contest::Deed& deed, const std::string& username,
                              Fields& fields) {
  const contest::Renaming renaming{fields.optional_text("username"), fields.optional_text("name")};
  if (fields.problem()) return *fields.problem();
  return contest::rename_account(deed, username, renaming);
}

std::vector<std::string> groups_in(Fields& fields) {
  std::vector<std::string> groups;
  if (!fields.has("groups")) return groups;
  const Json& list = fields.array("groups");
  if (std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_string)))
    return list.get<std::vector<std::string>>();
  fields.reject("groups", R"(must be a list of texts, such as ["4a"])");
  return groups;
}

contest::Sentence move_user(const contest::Deed& deed, const std::string& username,
                            Fields& fields) {
  if (!fields.has("groups")) fields.reject("groups", "is missing; give [] for no group");
  const std::vector<std::string> groups = groups_in(fields);
  if (fields.problem()) return *fields.problem();
  return contest::change_groups(deed, username, groups);
}

contest::Sentence move_group(const contest::Deed& deed, const std::string& /*username*/,
                             Fields& fields) {
  const std::string from = fields.text("group");
  const std::string to = fields.text("to");
  if (fields.problem()) return *fields.problem();
  return contest::move_group(deed, from, to);
}

Expected<std::string> organiser_of(Database& database, const net::Request& request) {
  const auto viewer = viewer_of(database, request);
  if (!viewer) return viewer.error();
  if (const auto allowed = accounts::require_organiser(*viewer); !allowed) return allowed.error();
  return (*viewer)->username;
}

SlowHandler for_organisers(const SlowHandler& handler) {
  return [handler](const SlowCall& call) -> Expected<Json> {
    const auto actor =
        call.store.read([&](Database& database) { return organiser_of(database, call.request); });
    return actor ? handler(call) : actor.error();
  };
}

Json person_json(const Account& account) {
  Json json = {{"username", account.username}, {"name", account.name}};
  if (!account.groups.empty()) json["groups"] = account.groups;
  if (account.label != account.name) json["label"] = account.label;
  return json;
}

Json people_json(const std::vector<Account>& people) {
  Json list = Json::array();
  for (const Account& account : accounts::labelled(people)) list.push_back(person_json(account));
  return list;
}

Expected<Json> give_passwords(const SlowCall& call, const std::vector<Account>& accounts,
                              const contest::StoreSlips& store_slips) {
  const contest::Slips slips = contest::make_slips(accounts);
  const auto done = call.store.write_for([&](Database& database) -> Expected<std::string> {
    // The login may have been revoked during the hashing.
    auto actor = organiser_of(database, call.request);
    if (!actor) return actor;
    auto sentence = store_slips({database, *actor, call.now}, slips);
    return sentence ? *actor + ' ' + *sentence : sentence;
  });
  if (!done) return done.error();
  spdlog::info("{}", *done);
  Json list = Json::array();
  for (const auto& [account, password, hash] : slips)
    list.emplace_back(person_json(account))["password"] = password;
  return Json{{"accounts", std::move(list)}};
}

Expected<Json> add_user(const SlowCall& call) {
  Fields fields(call.body, code::bad_message);
  const accounts::Person person{fields.optional_text("username").value_or(""),
                                fields.optional_text("name").value_or(""), 0, groups_in(fields)};
  const bool is_organiser = fields.flag("organiser");
  if (fields.problem()) return *fields.problem();
  const auto account =
      contest::plan_account(call.store.read(store::all_accounts), person, is_organiser);
  if (!account) return account.error();
  return give_passwords(call, {*account}, contest::store_accounts);
}

Expected<Json> import_users(const SlowCall& call) {
  Fields fields(call.body, code::bad_message);
  const std::string bytes = content_of(fields);
  const std::string group = fields.optional_text("group").value_or("");
  const bool is_dry_run = fields.flag("dry_run");
  if (fields.problem()) return *fields.problem();
  const auto roster = accounts::read_roster(bytes);
  if (!roster) return roster.error();
  const auto import = call.store.read(
      [&](Database& database) { return contest::plan_import(database, *roster, {group}); });
  if (!import) return import.error();
  auto json = is_dry_run ? Expected<Json>(Json{{"planned", people_json(import->fresh)}})
                         : give_passwords(call, import->fresh, contest::store_import(*import));
  if (!json) return json;
  json->update(Json{{"existing", import->existing}, {"notes", import->notes}});
  if (!import->matched.empty()) (*json)["matched"] = import->matched;
  if (!import->joining.empty()) (*json)["joining"] = people_json(import->joining);
  return json;
}

Expected<Json> reset_group(const SlowCall& call) {
  Fields fields(call.body, code::bad_message);
  const std::string group = fields.text("group");
  if (fields.problem()) return *fields.problem();
  const auto members = call.store.read(
      [&](Database& database) { return contest::plan_group_reset(database, group); });
  if (!members) return members.error();
  return give_passwords(call, *members, contest::store_passwords);
}

// On a connection of its own, since erasing cannot be all in one transaction.
Expected<Json> remove_user(const SlowCall& call) {
  Fields fields(call.body, code::bad_message);
  const bool erases = fields.flag("erase");
  if (fields.problem()) return *fields.problem();
  Database database(call.store.read(std::mem_fn(&Database::file)));
  const auto actor = organiser_of(database, call.request);
  if (!actor) return actor.error();
  const contest::Deed deed{database, *actor, call.now};
  const std::string& username = call.request.variables.at("username");
  if (erases) return receipt_of(deed, contest::erase_account(deed, username));
  return receipt_of(deed, database.transaction([&] {
    return contest::change_state(deed, username, store::AccountState::removed);
  }));
}

Expected<Json> reset_password(const SlowCall& call) {
  const auto account = call.store.read([&](Database& database) {
    return contest::find_changeable(database, call.request.variables.at("username"));
  });
  if (!account) return account.error();
  return give_passwords(call, {*account}, contest::store_passwords);
}

}  // namespace

void add_account_routes(const Api& api) {
  api.slow_post("/login", [throttle = std::make_shared<accounts::Throttle>(),
                           clock = api.context().steady_clock](const SlowCall& call) {
    return log_in(call, *throttle, clock());
  });
  api.post("/logout", log_out);
  api.get("/me", show_viewer);
  api.get("/users", for_organisers(list_users));
  api.slow_post("/users", for_organisers(add_user));
  api.slow_post("/users/import", for_organisers(import_users));
  api.slow_post("/users/:username/reset", for_organisers(reset_password));
  api.post("/users/:username/revoke", on_account(revoke_logins));
  api.post("/users/:username/rename", on_account(rename_user));
  api.post("/users/:username/move", on_account(move_user));
  api.post("/users/:username/disable", put_in_state(store::AccountState::disabled));
  api.post("/users/:username/enable", put_in_state(store::AccountState::active));
  api.slow_post("/users/:username/remove", for_organisers(remove_user));
  api.slow_post("/groups/reset", for_organisers(reset_group));
  api.post("/groups/move", on_account(move_group));
}

}  // namespace parley::api
