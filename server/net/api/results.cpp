#include "protocol/json.hpp"
#include "server/net/api/routes.hpp"
#include "server/net/uploads.hpp"
#include "server/store/sessions.hpp"

namespace parley::net::api {
namespace {

using protocol::Json;
using store::Database;
namespace code = protocol::code;

Response get_session(Database& database, const std::string& id) {
  const auto record = store::find_session(database, id);
  if (!record) return error_response({code::unknown_session, "no session with this id is stored"});
  return json_response(detail_json(*record));
}

Response get_attempt(Database& database, const Uploads& uploads, const std::string& id) {
  const auto attempt = store::find_attempt(database, id);
  if (!attempt) return error_response({code::not_found, "no attempt with this id is stored"});
  Json json = attempt_json(*attempt);
  if (attempt->state == store::AttemptState::done) {
    json.update(store::find_report(database, id).value());
  } else if (const auto progress = uploads.progress_of(*attempt)) {
    json.update(progress->is_judging
                    ? Json{{"state", "judging"}, {"progress", progress->share_done}}
                    : Json{{"ahead", progress->ahead}});
  }
  return json_response(json);
}

}  // namespace

void add_result_routes(Router& router, store::Store& store, const Uploads& uploads) {
  router.add("GET", "/api/v1/sessions/:id", [&](const Request& request) {
    return store.read(
        [&](Database& database) { return get_session(database, request.variables.at("id")); });
  });
  router.add("GET", "/api/v1/attempts/:id", [&](const Request& request) {
    return store.read([&](Database& database) {
      return get_attempt(database, uploads, request.variables.at("id"));
    });
  });
}

}  // namespace parley::net::api
