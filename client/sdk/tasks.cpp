#include "client/sdk/tasks.hpp"

#include "client/sdk/detail/api.hpp"
#include "protocol/report.hpp"

namespace parley::sdk {

using detail::call_api;
using detail::encoded;
using protocol::Json;

std::vector<protocol::Manifest> tasks(const Server& server) {
  return call_api(server, {.path = "/api/v1/tasks"}, [](const Json& body) {
    return body.at("tasks").get<std::vector<protocol::Manifest>>();
  });
}

Task task(const Server& server, std::string_view id) {
  return call_api(server, {.path = "/api/v1/tasks/" + encoded(id)}, [](const Json& body) {
    return Task{body, body.at("statement"), body.value("statement_closed", false)};
  });
}

Json record(const Server& server, std::string_view id) {
  return call_api(server, {.path = "/api/v1/sessions/" + encoded(id)}, [](const Json& body) {
    body.get<protocol::CaseResult>();  // throws if it is no record
    return body;
  });
}

}  // namespace parley::sdk
