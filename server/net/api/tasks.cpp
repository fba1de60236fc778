#include "protocol/json.hpp"
#include "server/net/api/routes.hpp"

namespace parley::net::api {

using protocol::Json;

void add_task_routes(Router& router, const game::Catalog& catalog) {
  router.add("GET", "/api/v1/tasks", [&catalog](const Request&) {
    Json manifests = Json::array();
    for (const game::Task* task : catalog.tasks()) manifests.push_back(task->manifest());
    return json_response({{"tasks", std::move(manifests)}});
  });
  router.add("GET", "/api/v1/tasks/:id", [&catalog](const Request& request) {
    const auto task = catalog.find(request.variables.at("id"));
    if (!task) return error_response(task.error());
    Json json = (*task)->manifest();
    json["statement"] = (*task)->statement();
    return json_response(json);
  });
}

}  // namespace parley::net::api
