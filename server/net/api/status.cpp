#include "server/net/api/api.hpp"
#include "server/net/api/routes.hpp"

namespace parley::net::api {

void add_status_routes(const Api& api) {
  Router& router = api.router();
  const Metrics& metrics = api.context().metrics;
  const store::Store& store = api.context().store;
  router.add("GET", "/healthz", [&store](const Request&) {
    return store.is_failing() ? error_response(not_stored()) : Response{.body = "ok\n"};
  });
  router.add("GET", "/metrics", [&metrics](const Request&) {
    return Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                    .body = prometheus_text(metrics)};
  });
  // A request to upgrade never reaches the router.
  router.add("GET", "/ws", [](const Request&) {
    Response response =
        error_response({protocol::code::bad_message,
                        "this address takes a WebSocket; a proxy must pass on the Upgrade header"});
    response.status = 426;
    response.headers.emplace_back("Upgrade", "websocket");
    return response;
  });
}

}  // namespace parley::net::api
