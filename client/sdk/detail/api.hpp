// Requests to the JSON routes of a server. A refusal, or an answer of another shape, is a Failure.
#pragma once

#include <string>
#include <string_view>

#include "client/sdk/detail/failures.hpp"
#include "client/sdk/http.hpp"
#include "protocol/json.hpp"

namespace parley::sdk::detail {

// As one segment of a path.
std::string encoded(std::string_view id);

// Gives what `read` makes of the body.
template <class Read>
auto call_api(const Server& server, const HttpRequest& request, Read read) {
  const HttpResponse response = send_request(server, request);
  const auto parsed = protocol::parse_json(response.body);
  const protocol::Json body = parsed ? *parsed : protocol::Json();
  try {
    if (response.status / 100 == 2) return read(body);
    throw Failure({body.at("code"), body.at("message")});
  } catch (const protocol::Json::exception&) {
    throw unexpected_response(server.address, response.status);
  }
}

}  // namespace parley::sdk::detail
