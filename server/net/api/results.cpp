#include "protocol/json.hpp"
#include "server/net/api/routes.hpp"
#include "server/store/attempts.hpp"
#include "server/store/sessions.hpp"

namespace parley::net::api {
namespace {

using protocol::Json;
namespace code = protocol::code;

Response get_session(store::Database& database, const std::string& id) {
  const auto record = store::find_session(database, id);
  if (!record) return error_response({code::unknown_session, "no session with this id is stored"});
  return json_response(detail_json(*record));
}

Response get_attempt(store::Database& database, const std::string& id) {
  const auto attempt = store::find_attempt(database, id);
  if (!attempt) return error_response({code::not_found, "no attempt with this id is stored"});
  Json json = {{"id", id},
               {"user", attempt->user},
               {"task", attempt->task},
               {"state", name_of(attempt->state)},
               {"created_at", game::iso_time(attempt->created_at)}};
  if (const auto report = store::find_report(database, id)) json.update(*report);
  return json_response(json);
}

}  // namespace

void add_result_routes(Router& router, store::Store& store) {
  const auto by_id = [&store](auto get) {
    return [&store, get](const Request& request) {
      return store.read(
          [&](store::Database& database) { return get(database, request.variables.at("id")); });
    };
  };
  router.add("GET", "/api/v1/sessions/:id", by_id(get_session));
  router.add("GET", "/api/v1/attempts/:id", by_id(get_attempt));
}

}  // namespace parley::net::api
