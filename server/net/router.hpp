// The Router finds the handler of a request. Handlers run on worker threads, several at once, and
// may wait for the database. A handler that throws gets a response all the same.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/http.hpp"

namespace parley::net {

class Router {
 public:
  using Handler = std::function<Response(const Request&)>;

  // Slow requests have workers of their own, so that a flood of them delays no others.
  enum class Pace : std::uint8_t { quick, slow };

  // In a pattern such as "/api/v1/tasks/:id", a segment with a colon is a variable.
  void add(std::string method, std::string_view pattern, Handler handler, Pace pace = Pace::quick);

  bool is_slow(const Request& request) const;

  Response respond(Request request) const;

 private:
  struct Route {
    std::string method;
    std::vector<std::string> pattern;
    Handler handler;
    Pace pace;
  };

  std::vector<Route> routes_;
};

}  // namespace parley::net
