#include "client/sdk/tasks.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "client/sdk/detail/failures.hpp"
#include "client/sdk/http.hpp"
#include "protocol/report.hpp"

namespace parley::sdk {
namespace {

using protocol::Json;

template <class Read>
auto get(const Server& server, const std::string& path, Read read) {
  const HttpResponse response = send_request(server, {.path = path});
  const auto parsed = protocol::parse_json(response.body);
  const Json body = parsed ? *parsed : Json();
  try {
    if (response.status == 200) return read(body);
    throw Failure({body.at("code"), body.at("message")});
  } catch (const Json::exception&) {
    throw detail::unexpected_response(server.address, response.status);
  }
}

std::string encoded(std::string_view id) {
  return boost::urls::encode(id, boost::urls::unreserved_chars);
}

}  // namespace

std::vector<protocol::Manifest> tasks(const Server& server) {
  return get(server, "/api/v1/tasks", [](const Json& body) {
    return body.at("tasks").get<std::vector<protocol::Manifest>>();
  });
}

Task task(const Server& server, std::string_view id) {
  return get(server, "/api/v1/tasks/" + encoded(id),
             [](const Json& body) { return Task{body, body.at("statement")}; });
}

Json record(const Server& server, std::string_view id) {
  return get(server, "/api/v1/sessions/" + encoded(id), [](const Json& body) {
    body.get<protocol::CaseResult>();  // throws if it is no record
    return body;
  });
}

}  // namespace parley::sdk
