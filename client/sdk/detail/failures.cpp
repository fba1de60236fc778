#include "client/sdk/detail/failures.hpp"

#include <fmt/core.h>

namespace parley::sdk::detail {

Failure unreachable(const Address& address, std::string_view reason) {
  return Failure(
      {code::unreachable,
       fmt::format("cannot reach {} ({}); check the address and that the server is running",
                   to_string(address), reason)});
}

Failure no_answer(const Server& server) {
  const std::chrono::duration<double> seconds = server.timeout;
  return unreachable(server.address, fmt::format("no answer in {:g} s", seconds.count()));
}

Failure bad_certificate(const Address& address, std::string_view reason) {
  return Failure({code::bad_certificate, fmt::format("cannot trust the certificate of {}: {}",
                                                     to_string(address), reason)});
}

Failure not_parley(const Address& address, std::string_view reason) {
  return Failure(
      {code::not_parley, fmt::format("{} is not a Parley server: {}", to_string(address), reason)});
}

Failure unexpected_response(const Address& address, int http_status) {
  // A proxy answers so when the server behind it is down.
  if (http_status >= 500) return unreachable(address, fmt::format("HTTP status {}", http_status));
  return not_parley(address,
                    fmt::format("it answers with something else (HTTP status {})", http_status));
}

Failure connection_lost(const Address& address, std::string_view reason) {
  return Failure({code::connection_lost,
                  fmt::format("the connection to {} was lost: {}", to_string(address), reason)});
}

}  // namespace parley::sdk::detail
