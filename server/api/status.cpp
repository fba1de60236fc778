// What the server tells of itself.
#include "server/api/routes.hpp"
#include "server/net/clear_text.hpp"
#include "server/play/recorder.hpp"

namespace parley::api {
namespace {

// What organisers print on login slips.
Expected<Json> show_server(const Call& call) {
  Json json = {{"addresses", Json::array()}, {"fingerprint", nullptr}};
  // A proxy has an address and a certificate of its own, and so has a container's host.
  if (net::came_through_https_proxy(call.request)) return json;
  if (call.request.is_from_loopback) json["addresses"] = call.context.classroom_urls;
  protocol::put_if(json, "fingerprint", call.context.fingerprint);
  return json;
}

Json finding_json(const judge::Problem& problem) {
  Json json = {{"works", !problem}};
  protocol::put_if(json, "problem", problem);
  return json;
}

Json judges_json(const submissions::Judges& judges) {
  Json languages = Json::array();
  for (const languages::Language& language : languages::languages()) {
    if (!judges.is_offered(language)) continue;
    Json& json = languages.emplace_back(finding_json(judges.known_problem(language)));
    json.update(
        {{"id", language.id}, {"title", language.title}, {"extensions", language.extensions}});
    if (const auto like = languages::language_named(language.like)) {
      json["like"] = language.like;
      for (const std::string& extension : (*like)->extensions)
        json["extensions"].push_back(extension);
    }
  }
  return {
      {"sandbox", finding_json(judges.has_workers ? judge::Problem() : judges.problem(nullptr))},
      {"languages", std::move(languages)},
      {"queued", judges.queue.size()}};
}

// A request to upgrade never reaches the router.
net::Response ask_for_upgrade(const net::Request& /*request*/) {
  net::Response response = net::error_response(
      {protocol::code::bad_message,
       "this address takes a WebSocket; a proxy must pass on the Upgrade header"});
  response.status = 426;
  response.headers.emplace_back("Upgrade", "websocket");
  return response;
}

}  // namespace

void add_status_routes(const Api& api) {
  const Context& context = api.context();
  api.get("/server", for_organisers(show_server));
  api.get("/workers", for_organisers([](const Call& call) { return call.context.workers(); }));
  api.add("GET", "/judge", [&context](const net::Request&) {
    return net::json_response(judges_json(context.uploads.judges()));
  });
  api.router().add("GET", "/healthz", [&context](const net::Request&) {
    return context.store.is_failing() ? net::error_response(play::not_stored())
                                      : net::Response{.body = "ok\n"};
  });
  api.router().add("GET", "/ws", ask_for_upgrade);
}

}  // namespace parley::api
