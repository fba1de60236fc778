// Stored attempts and sessions: listing, reading, replaying and sharing them. A handler is reached
// only with a record that the viewer may know of; any other is answered like one that does not
// exist.
#include <type_traits>

#include "server/api/case_files.hpp"
#include "server/api/replays.hpp"
#include "server/api/routes.hpp"
#include "server/base/text.hpp"
#include "server/contest/history.hpp"
#include "server/contest/redaction.hpp"
#include "server/store/outputs.hpp"
#include "server/store/sessions.hpp"
#include "server/store/shares.hpp"

namespace parley::api {
namespace {

using contest::Access;
using contest::Permission;
using store::Attempt;
using task::SessionRecord;

Error no_session() { return {code::unknown_session, "no session that you may see has this id"}; }

Error no_attempt() { return {code::not_found, "no attempt that you may see has this id"}; }

template <class Find, class Show>
auto on_record(Find find, const Error& unknown, Show show) {
  using Record = typename std::invoke_result_t<Find, store::Database&, std::string>::value_type;
  return [=](const Call& call) -> std::invoke_result_t<Show, const Call&, Record, Permission> {
    const auto record = find(call.database, call.variable("id"));
    if (!record) return unknown;
    const Permission permission = contest::decide(call.audience(), {call.context.catalog, *record});
    if (permission.access == Access::none) return unknown;
    return show(call, *record, permission);
  };
}

Expected<Json> get_session(const Call& call, const SessionRecord& record,
                           const Permission& permission) {
  auto json = disclose(record, permission);
  if (!json) return no_session();
  if (permission.is_package) (*json)["downloads"] = downloads_of(call, record, permission);
  return std::move(*json);
}

Expected<Json> get_attempt(const Call& call, const Attempt& attempt, const Permission& permission) {
  const submissions::Uploads& uploads = call.context.uploads;
  Json json = disclose(call.database, attempt, permission);
  protocol::put_if(json, "problem", uploads.problem_of(attempt));
  if (const int version = store::task_version_of(call.database, attempt.id);
      version != 0 && json.contains("verdict"))
    json["task_version"] = version;
  if (attempt.state != store::AttemptState::queued) return json;
  if (const auto progress = uploads.progress_of(attempt)) {
    json.update(progress->is_judging
                    ? Json{{"state", "judging"}, {"progress", progress->share_done}}
                    : Json{{"ahead", progress->ahead}});
  }
  return json;
}

Expected<Json> get_source(const Call& call, const Attempt& attempt,
                          const Permission& /*permission*/) {
  const auto upload = store::find_upload(call.database, attempt.id);
  if (!upload) return no_attempt();
  Json files = Json::array();
  for (const base::SourceFile& file : upload->files) {
    Json& json = files.emplace_back(Json{{"name", file.name}, {"text", file.text}});
    // JSON's text holds only UTF-8.
    if (!base::is_utf8(file.text)) json["base64"] = base64_of(file.text);
  }
  Json json = {{"files", std::move(files)}, {"stdio", upload->style == base::Style::stdio}};
  for (const store::Output& output : store::outputs_of(call.database, attempt.id))
    json["outputs"].push_back({{"name", output.name}, {"size_bytes", output.size_bytes}});
  return json;
}

Expected<net::Response> get_output(const Call& call, const Attempt& attempt,
                                   const Permission& /*permission*/) {
  for (const store::Output& output : store::outputs_of(call.database, attempt.id)) {
    if (output.name != net::find_text(call.request.query, "name")) continue;
    return net::Response{.content_type = "application/octet-stream",
                         .body = store::content_of(call.database, output),
                         .headers = {{"Content-Disposition", "attachment"}}};
  }
  return Error{code::not_found, "this attempt has no output of that name"};
}

Expected<Json> get_replay(const Call& call, const SessionRecord& record,
                          const Permission& permission) {
  auto json = get_session(call, record, permission);
  if (!json) return json;
  if (permission.access != Access::full)
    return Error{code::forbidden, "this replay opens when the contest has ended"};
  add_replay(*json, call.context.catalog, record);
  return json;
}

// The sizes are a part of the cases, so a sealed attempt has no points.
Expected<Json> get_plot(const Call& call, const Attempt& attempt, const Permission& permission) {
  Json points = Json::array();
  const auto judgings = store::judgings_of(call.database, attempt.id);
  if (permission.access != Access::full || judgings.empty()) return Json{{"points", points}};
  const protocol::Report report = Json::parse(judgings[contest::counting_judging(judgings)].report);
  for (const protocol::CaseResult& result : report.cases) {
    auto record = store::find_session(call.database, result.id);
    if (!record) continue;
    record->transcript = "[]";  // the case alone decides its place in the plot
    const auto replayed = replay_of(call.context.catalog, *record);
    const Json scene = replayed ? Json::parse(replayed->scene) : Json();
    if (!scene.contains("plot")) break;
    Json& point = points.emplace_back(scene.at("plot"));
    point.update(
        {{"id", result.id}, {"verdict", name_of(result.verdict)}, {"queries", result.queries}});
  }
  return Json{{"points", std::move(points)}};
}

Expected<> check_sharer(bool is_of_an_account, bool is_entitled) {
  if (!is_of_an_account)
    return Error{code::conflict, "a guest's record is always open to whoever has its id"};
  if (is_entitled) return {};
  return Error{code::forbidden, "only its author shares a record; an organiser may unshare it"};
}

// An account opens one of her records to whoever has its id.
template <class Record>
Expected<Json> share(const Call& call, const Record& record, const Permission& permission) {
  if (const auto allowed = check_sharer(record.by_account, permission.is_author); !allowed)
    return allowed.error();
  if (!permission.can_be_shared && record.contest.empty())
    return Error{code::forbidden, "it can be shared once no unfinished contest uses its task"};
  if (!permission.can_be_shared)
    return Error{code::forbidden, "a ranked attempt can be shared once its contest has ended"};
  store::share(call.database, call.variable("id"));
  return Json{{"shared", true}};
}

template <class Record>
Expected<Json> unshare(const Call& call, const Record& record, const Permission& permission) {
  if constexpr (std::is_same_v<Record, SessionRecord>) {
    if (store::is_shared(call.database, record.attempt)) {
      return Error{code::conflict, "this case is shared with its whole attempt, " + record.attempt +
                                       "; unshare that"};
    }
  }
  const bool is_entitled = permission.is_author || accounts::is_organiser(call.viewer);
  if (const auto allowed = check_sharer(record.by_account, is_entitled); !allowed)
    return allowed.error();
  store::unshare(call.database, call.variable("id"));
  return Json{{"shared", false}};
}

Expected<Json> get_history(const Call& call) {
  const net::Request::Texts& query = call.request.query;
  return contest::history_json(call.audience(), call.context.catalog,
                               {net::find_text(query, "user"), net::find_text(query, "task"),
                                net::find_text(query, "before")});
}

Handler logged_in(const Handler& handler) {
  return [handler](const Call& call) -> Expected<Json> {
    if (call.viewer) return handler(call);
    return Error{code::unauthorized, "log in as its author to share or unshare a record"};
  };
}

}  // namespace

void add_result_routes(const Api& api) {
  const auto on_session = [](auto show) {
    return on_record(store::find_session, no_session(), show);
  };
  const auto on_attempt = [](auto show) {
    return on_record(store::find_attempt, no_attempt(), show);
  };
  api.get("/history", get_history);
  api.get("/sessions/:id", on_session(get_session));
  api.get("/sessions/:id/replay", on_session(get_replay));
  api.post("/sessions/:id/share", logged_in(on_session(share<SessionRecord>)));
  api.post("/sessions/:id/unshare", logged_in(on_session(unshare<SessionRecord>)));
  api.get("/attempts/:id", on_attempt(get_attempt));
  api.get("/attempts/:id/source", on_attempt(get_source));
  api.download("/attempts/:id/output", on_attempt(get_output));
  api.get("/attempts/:id/plot", on_attempt(get_plot));
  api.post("/attempts/:id/share", logged_in(on_attempt(share<Attempt>)));
  api.post("/attempts/:id/unshare", logged_in(on_attempt(unshare<Attempt>)));
}

}  // namespace parley::api
