// GET /metrics, in Prometheus's text format.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "server/api/routes.hpp"
#include "server/net/clear_text.hpp"

namespace parley::api {
namespace {

class MetricsText {
 public:
  // A name that ends in _total is a counter's.
  void describe(std::string_view name, const char* help) {
    name_ = name;
    text_ += fmt::format("# HELP parley_{0} {2}\n# TYPE parley_{0} {1}\n", name,
                         name.ends_with("_total") ? "counter" : "gauge", help);
  }
  // Of the figure that was described last. Null is left out.
  void sample(const std::string& labels, const Json& value) {
    if (!value.is_null()) text_ += fmt::format("parley_{}{} {}\n", name_, labels, value.dump());
  }
  void add(std::string_view name, const char* help, const Json& value) {
    describe(name, help);
    sample("", value);
  }
  const std::string& text() const { return text_; }

 private:
  std::string name_;
  std::string text_;
};

// It is printable, so it has no line break.
std::string label_value(std::string text) {
  boost::replace_all(text, "\\", "\\\\");
  boost::replace_all(text, "\"", "\\\"");
  return text;
}

void add_play_figures(MetricsText& text, const play::Metrics& metrics) {
  text.add("connections", "Open HTTP and WebSocket connections.", metrics.connections.load());
  text.add("open_sessions", "Sessions that are being played.", metrics.open_sessions.load());
  text.add("refused_messages_total", "Messages that were answered with an error.",
           metrics.refused_messages.load());
  text.add("queries_total", "Calls in stored practice sessions.", metrics.queries.load());
  text.describe("sessions_total", "Stored practice sessions.");
  for (std::size_t i = 0; i < metrics.sessions_by_verdict.size(); ++i) {
    text.sample(fmt::format("{{verdict=\"{}\"}}", name_of(static_cast<protocol::Verdict>(i))),
                metrics.sessions_by_verdict[i].load());
  }
}

void add_judging_figures(MetricsText& text, Json overview, bool is_for_organiser) {
  Json& workers = overview.at("workers");
  for (Json& worker : workers) worker["takes_ranked"] = worker.at("takes") == "all" ? 1 : 0;
  const auto add_of_each = [&](const char* name, const char* help, const char* key) {
    text.describe(name, help);
    for (const Json& worker : workers) {
      text.sample(fmt::format(R"({{worker="{}",id="{}"}})", label_value(worker.at("name")),
                              label_value(worker.at("id"))),
                  worker.at(key));
    }
  };
  text.add("queued_jobs", "Jobs that wait or are being judged, but for hidden cases.",
           overview.at("queued"));
  if (overview.contains("reference"))
    text.add("queue_up", "Whether NATS can be reached.", overview.contains("problem") ? 0 : 1);
  text.add("workers", "Machines that judge, the server's own too.", workers.size());
  add_of_each("worker_judges", "Jobs that it can judge at once.", "judges");
  add_of_each("worker_takes_ranked", "Whether it gets ranked jobs.", "takes_ranked");
  add_of_each("worker_speed_ratio", "Its speed over the reference machine's.", "speed");
  // How long hidden cases keep a judge busy tells how they went.
  if (!is_for_organiser) return;
  text.add("queued_hidden_jobs", "Jobs of hidden cases that wait or are being judged.",
           overview.at("hidden_queued"));
  text.add("expected_wait_seconds", "Until a new job gets a judge.", overview.at("wait_seconds"));
  add_of_each("worker_busy_judges", "Its judges that have a job.", "busy");
  add_of_each("worker_jobs_total", "Jobs that it has finished.", "finished");
}

// A proxy on this machine connects over loopback too, for anyone.
bool is_from_this_machine(const net::Request& request) {
  constexpr std::array marks_of_a_proxy = {
      "forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via"};
  const auto is_there = [&](const char* name) { return request.headers.contains(name); };
  return request.is_from_loopback && std::ranges::none_of(marks_of_a_proxy, is_there) &&
         !net::was_sent_in_the_clear(request);  // so its Host is loopback too
}

Expected<net::Response> metrics_for(const Context& context, const net::Request& request) {
  accounts::Viewer viewer;
  if (token_of(request)) {
    const auto found =
        context.store.read([&](store::Database& database) { return viewer_of(database, request); });
    if (!found) return found.error();
    viewer = *found;
  }
  if (!accounts::is_organiser(viewer) && !is_from_this_machine(request)) {
    return Error{viewer ? code::forbidden : code::unauthorized,
                 "/metrics is for organisers; send an organiser's token, or ask on the server's "
                 "own machine at 127.0.0.1"};
  }
  MetricsText text;
  add_play_figures(text, context.metrics);
  add_judging_figures(text, context.workers(), accounts::is_organiser(viewer));
  return net::Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                       .body = text.text()};
}

}  // namespace

void add_metrics_route(const Api& api) {
  api.router().add("GET", "/metrics", [&context = api.context()](const net::Request& request) {
    auto response = metrics_for(context, request);
    return response ? std::move(*response) : net::error_response(response.error());
  });
}

}  // namespace parley::api
