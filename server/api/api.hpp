// An Api adds routes whose handlers are given the database and the viewer, and give back JSON or a
// refusal. A token that is sent must be good, even where none is needed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields.hpp"
#include "protocol/json.hpp"
#include "server/contest/disclosure.hpp"
#include "server/library/jobs.hpp"
#include "server/net/router.hpp"
#include "server/play/metrics.hpp"
#include "server/submissions/uploads.hpp"

namespace parley::api {

using protocol::Error;
using protocol::Expected;
using protocol::Json;
namespace code = protocol::code;

// What the routes answer from. All of it outlives them.
struct Context {
  store::Store& store;
  const task::Catalog& catalog;
  library::Library& library;
  library::Jobs& library_jobs;
  submissions::Uploads& uploads;
  const play::Metrics& metrics;
  std::function<Json()> workers;  // see cluster/overview.hpp
  base::Clock clock;
  base::Clock steady_clock;
  std::size_t max_name_characters = 0;
  std::size_t max_seed_bytes = 0;
  bool is_offline = false;  // the one client started the server, and has the packages' files
  std::vector<std::string> classroom_urls;
  std::optional<std::string> fingerprint;  // if the server speaks TLS
};

struct Call {
  const net::Request& request;
  const Json& body;  // an empty object if there is none
  store::Database& database;
  const accounts::Viewer& viewer;
  base::Time now;
  const Context& context;

  const std::string& variable(const char* name) const { return request.variables.at(name); }
  contest::Audience audience() const { return {database, viewer, now, context.is_offline}; }
};

using Handler = std::function<Expected<Json>(const Call&)>;

struct SlowCall {
  const net::Request& request;
  const Json& body;
  store::Store& store;
  base::Time now;
};

using SlowHandler = std::function<Expected<Json>(const SlowCall&)>;

class Api {
 public:
  Api(net::Router& router, const Context& context) : router_(router), context_(context) {}

  net::Router& router() const { return router_; }
  const Context& context() const { return context_; }

  // Patterns are below /api/v1. This handler is given only the request, and no token is checked.
  void add(std::string method, std::string_view pattern,
           const std::function<Expected<net::Response>(const net::Request&)>& handler,
           net::Router::Pace pace = net::Router::Pace::quick,
           std::size_t max_body_bytes = net::usual_max_body_bytes) const;

  // The handler reads one snapshot.
  void get(std::string_view pattern, const Handler& handler) const;
  // For a body that is not JSON.
  void download(std::string_view pattern,
                const std::function<Expected<net::Response>(const Call&)>& handler) const;
  // The handler runs in a transaction on the one writing thread, so it must be quick, and must
  // refuse before it changes anything.
  void post(std::string_view pattern, const Handler& handler) const;

  // For hashing passwords. The handler opens its own transactions, and checks the token itself.
  void slow_post(std::string_view pattern, const SlowHandler& handler) const;
  // For a body that goes to the disk. The receiver checks the token itself.
  void streamed_post(std::string_view pattern, net::Router::Receiver receiver) const;

 private:
  net::Router& router_;
  const Context& context_;
};

// Refuses anyone else before the handler runs.
Handler for_organisers(const Handler& handler);

// From "Authorization: Bearer TOKEN".
std::optional<std::string> token_of(const net::Request& request);
Expected<accounts::Viewer> viewer_of(store::Database& database, const net::Request& request);

// From the field "text" or, for bytes in any encoding, "base64".
std::string content_of(protocol::Fields& file);
std::string base64_of(std::string_view bytes);

}  // namespace parley::api
