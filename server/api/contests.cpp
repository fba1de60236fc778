#include <spdlog/spdlog.h>

#include <type_traits>

#include "protocol/fields.hpp"
#include "protocol/text.hpp"
#include "server/api/routes.hpp"
#include "server/contest/acts.hpp"
#include "server/contest/contest_file.hpp"
#include "server/contest/contest_keys.hpp"
#include "server/contest/copies.hpp"
#include "server/contest/exports.hpp"
#include "server/contest/homework.hpp"
#include "server/contest/messages.hpp"
#include "server/contest/own_clocks.hpp"
#include "server/contest/rejudge.hpp"
#include "server/contest/retiring.hpp"
#include "server/contest/reveal.hpp"
#include "server/contest/sittings.hpp"
#include "server/contest/time_zones.hpp"

namespace parley::api {
namespace {

using contest::View;

constexpr int attempts_on_a_page = 100;

// For a route with the variable `contest`. During the viewer's virtual sitting, it is given that.
template <class Show>
auto on_contest(Show show) {
  return [show](const Call& call) -> std::invoke_result_t<Show, const Call&, const View&> {
    const auto contest = contest::find_contest(call.database, call.variable("contest"));
    if (!contest) return contest.error();
    const contest::Contest shown = contest_for(call.audience(), *contest);
    return show(call, View{call.audience(), call.context.catalog, shown});
  };
}

template <class JsonOf>
Handler showing(JsonOf json_of) {
  return on_contest(
      [json_of](const Call&, const View& view) -> Expected<Json> { return json_of(view); });
}

Expected<Json> list_contests(const Call& call) {
  const bool archived = net::find_text(call.request.query, "archived") == "true";
  return Json{
      {"contests", contest::contests_json(call.audience(), call.context.catalog, archived)}};
}

// What a form asks before it saves.
Json check_contest(const Call& call, const std::string& text, bool may_replace) {
  const auto problem = [](const contest::KeyProblem& found) {
    return Json{{"problem", {{"key", found.key}, {"message", found.message}}}};
  };
  const auto definition = contest::read_form(text, call.context.catalog);
  if (!definition) return problem(definition.error());
  const auto before = contest::find_contest(call.database, definition->id);
  if (before && !may_replace) return problem({"id", contest::taken_id(definition->id)});
  const auto start = definition->start;
  const bool is_new = !before || before->definition.start != start;
  Json json = {{"start_is_past", is_new && start && *start < call.now}};
  if (!before) return json;
  for (const std::string& loss : losses_by(call.database, *before, *definition))
    json["losses"].push_back(loss);
  return json;
}

Expected<Json> add_contest(const Call& call) {
  protocol::Fields fields(call.body, code::bad_message);
  const std::string text = fields.text("toml");
  const bool may_replace = fields.flag("replace");
  const bool only_checks = fields.flag("check");
  if (fields.problem()) return *fields.problem();
  if (only_checks) return check_contest(call, text, may_replace);
  const auto file = contest::parse_contest_file(text, "the contest file", call.context.catalog);
  if (!file) return file.error();
  const std::string& actor = call.viewer->username;
  const auto done = create_contest(call.database, *file, may_replace, actor, call.now);
  if (!done) return done.error();
  spdlog::info("contest {}: {} {}", file->id, actor, *done);
  return Json{{"id", file->id}, {"message", *done}};
}

Expected<Json> get_contest_file(const Call& call, const View& view) {
  const net::Request::Texts& query = call.request.query;
  const auto copy = net::find_text(query, "copy");
  if (copy && copy != "week" && copy != "group")
    return Error{code::bad_message, "copy is either week or group"};
  // A browser may know a zone by a name that this system does not.
  const std::string zone = contest::find_time_zone(net::find_text(query, "time_zone").value_or(""))
                               .value_or(copy ? contest::machine_time_zone() : "");
  contest::Definition definition = view.contest.definition;
  if (definition.time_zone.empty()) definition.time_zone = zone;
  const Json keys =
      copy ? keys_of_copy(view, copy == "group", zone) : keys_of(definition, view.catalog);
  return Json{{"toml", contest::file_text(keys)},
              {"keys", keys},
              {"started_by_command", !copy && view.contest.started_at}};
}

// For a change that needs the catalog, which an act is not given.
Handler changing(contest::Sentence (*change)(const View&, const Json&)) {
  return api::for_organisers(
      on_contest([change](const Call& call, const View& view) -> Expected<Json> {
        const auto done = change(view, call.body);
        if (!done) return done.error();
        spdlog::info("contest {}: {}: {}", view.contest.definition.id, call.viewer->username,
                     protocol::printable(*done));
        return Json{{"message", *done}};
      }));
}

Json list_clocks(const View& view) { return {{"clocks", own_clocks_json(view)}}; }

Expected<Json> list_attempts(const Call& call, const View& view) {
  const net::Request::Texts& query = call.request.query;
  auto list = attempts_json(view, {net::find_text(query, "user"), net::find_text(query, "task"),
                                   net::find_text(query, "before"), attempts_on_a_page + 1});
  if (!list) return list;
  const bool has_more = list->size() > attempts_on_a_page;
  if (has_more) list->erase(list->size() - 1);
  return Json{{"attempts", std::move(*list)}, {"more", has_more}};
}

Json list_messages(const View& view) { return {{"messages", messages_json(view)}}; }

Expected<Json> ask_question(const Call& call, const View& view) {
  protocol::Fields fields(call.body, code::bad_message);
  const std::string text = fields.text("text");
  if (fields.problem()) return *fields.problem();
  const auto id = ask(view, text);
  if (!id) return id.error();
  return Json{{"id", *id}};
}

Expected<Json> begin_contest(const Call& call) {
  auto contest = contest::find_contest(call.database, call.variable("contest"));
  if (!contest) return contest.error();
  protocol::Fields fields(call.body, code::bad_message);
  const bool is_virtual = fields.flag("virtual");
  if (fields.problem()) return *fields.problem();
  const auto begun = is_virtual
                         ? begin_sitting(call.audience(), call.context.catalog, *contest)
                         : contest::begin_homework(call.database, *contest, call.viewer, call.now);
  if (!begun) return begun.error();
  const contest::Contest shown = contest_for(call.audience(), *contest);
  return contest_json(View{call.audience(), call.context.catalog, shown});
}

Expected<Json> finish_contest(const Call& call) {
  const auto contest = contest::find_contest(call.database, call.variable("contest"));
  if (!contest) return contest.error();
  if (const auto done = finish_sitting(call.audience(), *contest); !done) return done.error();
  return contest_json(View{call.audience(), call.context.catalog, *contest});
}

Expected<Json> list_acts(const Call& call, const View& view) {
  if (const auto allowed = accounts::require_organiser(call.viewer); !allowed)
    return allowed.error();
  return Json{{"acts", contest::acts_json(call.database, view.contest.definition.id)}};
}

Expected<Json> perform_act(const Call& call) {
  const std::string& id = call.variable("contest");
  const auto done = contest::perform(call.database, id, call.viewer->username, call.body, call.now);
  if (!done) return done.error();
  spdlog::info("contest {}: {} {}", id, call.viewer->username, protocol::printable(*done));
  return Json{{"message", *done}};
}

Expected<Json> get_preview(const Call& call, const View& view) {
  auto json = contest::preview_json(view);
  if (json && json->at("state") == "judging")
    protocol::put_if(*json, "problem", call.context.uploads.previews().problem());
  return json;
}

Expected<net::Response> download_export(const Call& call, const View& view) {
  auto made = export_contest(view, call.variable("name"));
  if (!made) return made.error();
  return net::Response{
      .content_type = made->content_type,
      .body = std::move(made->bytes),
      .headers = {{"Content-Disposition", "attachment; filename=" + made->file_name}}};
}

}  // namespace

void add_contest_routes(const Api& api) {
  api.get("/contests", list_contests);
  api.post("/contests", for_organisers(add_contest));
  api.get("/contests/:contest", showing(contest::contest_json));
  api.get("/contests/:contest/standings", showing(contest::standings_json));
  api.get("/contests/:contest/status", showing(contest::status_json));
  api.get("/contests/:contest/reveal", showing(contest::reveal_json));
  api.get("/contests/:contest/rejudge", on_contest(get_preview));
  api.get("/contests/:contest/attempts", on_contest(list_attempts));
  api.get("/contests/:contest/messages", showing(list_messages));
  api.post("/contests/:contest/messages", on_contest(ask_question));
  api.post("/contests/:contest/begin", begin_contest);
  api.post("/contests/:contest/finish", finish_contest);
  api.get("/contests/:contest/acts", on_contest(list_acts));
  api.post("/contests/:contest/acts", for_organisers(perform_act));
  api.get("/contests/:contest/clocks", for_organisers(showing(list_clocks)));
  api.get("/contests/:contest/file", for_organisers(on_contest(get_contest_file)));
  api.post("/contests/:contest/copy", changing(contest::copy_contest));
  api.post("/contests/:contest/delete", changing(contest::delete_contest));
  api.download("/contests/:contest/export/:name", on_contest(download_export));
}

}  // namespace parley::api
