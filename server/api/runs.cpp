// Runs: starting one, following it and stopping it.
#include <utility>

#include "server/api/replays.hpp"
#include "server/api/routes.hpp"
#include "server/api/submissions.hpp"

namespace parley::api {
namespace {

Error no_run() { return {code::not_found, "the server no longer has this run; start it again"}; }

Expected<net::Response> start_run(const Context& context, const net::Request& request) {
  auto sent = read_submission(context, request);
  if (!sent) return sent.error();
  const accounts::Identity& author = sent->author;
  submissions::UploadRequest& upload = sent->upload;
  const auto plan = context.store.read([&](store::Database& database) {
    return contest::plan_run({database, author.account, context.clock(), context.is_offline},
                             context.catalog, upload.wanted);
  });
  if (!plan) return plan.error();
  const auto id = context.uploads.runs().start(
      author, *plan, {std::move(upload.files), upload.style, upload.language});
  if (!id) return id.error();
  return net::json_response({{"id", *id}, {"state", "queued"}}, 202);
}

// A record without a case has only a count of the cases that were tried, or a refusal, to tell.
void add_run_result(Json& json, const task::Catalog& catalog, submissions::RunState& run) {
  judge::JobResult& result = run.result.value();
  protocol::put_if(json, "compile_error", result.compile_error);
  json["compiler_output"] = result.compiler_output;
  for (task::SessionRecord& record : result.sessions) {
    Json whole_case = Json::parse(record.whole_case);
    if (whole_case.contains("tried")) json["tried"] = whole_case.at("tried");
    whole_case.erase("tried");
    if (whole_case.contains("refused")) json["problem"] = record.result.message;
    if (whole_case.empty() || whole_case.contains("refused")) continue;
    record.whole_case = protocol::dump(whole_case);
    record.user = run.user;
    add_replay(json["cases"].emplace_back(detail_json(record)), catalog, record);
  }
}

Expected<Json> get_run(const Call& call) {
  auto run = call.context.uploads.runs().find(call.viewer, call.variable("id"));
  if (!run) return no_run();
  if (const auto allowed = check_run(call.audience(), *run->task, run->kind); !allowed)
    return allowed.error();
  Json json = {{"id", call.variable("id")}, {"state", "done"}};
  if (run->result) {
    add_run_result(json, call.context.catalog, *run);
  } else if (run->problem) {
    json["problem"] = *run->problem;
  } else if (run->progress.is_judging) {
    json.update({{"state", "judging"}, {"progress", run->progress.share_done}});
  } else {
    json.update({{"state", "queued"}, {"ahead", run->progress.ahead}});
  }
  return json;
}

// It writes nothing, so it does not wait for the store's writer.
Expected<net::Response> stop_run(const Context& context, const net::Request& request) {
  const auto viewer =
      context.store.read([&](store::Database& database) { return viewer_of(database, request); });
  if (!viewer) return viewer.error();
  if (!context.uploads.runs().stop(*viewer, request.variables.at("id"))) return no_run();
  return net::json_response(Json::object());
}

}  // namespace

void add_run_routes(const Api& api) {
  api.add("POST", "/runs", std::bind_front(start_run, std::cref(api.context())),
          net::Router::Pace::quick, max_submission_bytes);
  api.get("/runs/:id", get_run);
  api.add("POST", "/runs/:id/stop", std::bind_front(stop_run, std::cref(api.context())));
}

}  // namespace parley::api
