// What the server tells of itself.
#include <fmt/core.h>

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
    if (!is_installed(language)) continue;
    Json& json = languages.emplace_back(finding_json(judges.known_problem(language)));
    json.update(
        {{"id", language.id}, {"title", language.title}, {"extensions", language.extensions}});
    if (const auto like = languages::language_named(language.like)) {
      json["like"] = language.like;
      for (const std::string& extension : (*like)->extensions)
        json["extensions"].push_back(extension);
    }
  }
  return {{"sandbox", finding_json(judges.problem(nullptr))},
          {"languages", std::move(languages)},
          {"queued", judges.queue.size()}};
}

std::string prometheus_text(const play::Metrics& metrics) {
  std::string text;
  const auto describe = [&](const char* name, const char* type, const char* help) {
    text += fmt::format("# HELP parley_{0} {2}\n# TYPE parley_{0} {1}\n", name, type, help);
  };
  const auto add = [&](const char* name, const char* type, const char* help, std::int64_t value) {
    describe(name, type, help);
    text += fmt::format("parley_{} {}\n", name, value);
  };
  add("connections", "gauge", "Open HTTP and WebSocket connections.", metrics.connections);
  add("open_sessions", "gauge", "Sessions that are being played.", metrics.open_sessions);
  add("refused_messages_total", "counter", "Messages that were answered with an error.",
      metrics.refused_messages);
  add("queries_total", "counter", "Calls in stored practice sessions.", metrics.queries);
  describe("sessions_total", "counter", "Stored practice sessions.");
  for (std::size_t i = 0; i < metrics.sessions_by_verdict.size(); ++i) {
    text += fmt::format("parley_sessions_total{{verdict=\"{}\"}} {}\n",
                        name_of(static_cast<protocol::Verdict>(i)),
                        metrics.sessions_by_verdict[i].load());
  }
  return text;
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
  api.add("GET", "/judge", [&context](const net::Request&) {
    return net::json_response(judges_json(context.uploads.judges()));
  });
  api.router().add("GET", "/healthz", [&context](const net::Request&) {
    return context.store.is_failing() ? net::error_response(play::not_stored())
                                      : net::Response{.body = "ok\n"};
  });
  api.router().add("GET", "/metrics", [&context](const net::Request&) {
    return net::Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                         .body = prometheus_text(context.metrics)};
  });
  api.router().add("GET", "/ws", ask_for_upgrade);
}

}  // namespace parley::api
