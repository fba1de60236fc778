#include "runner/language.hpp"
#include "server/net/api/api.hpp"
#include "server/net/api/routes.hpp"

namespace parley::net::api {

void add_task_routes(const Api& api) {
  const game::Catalog& catalog = api.context().catalog;
  api.get("/tasks", [&catalog](const Call&) {
    Json manifests = Json::array();
    for (const game::Task* task : catalog.tasks()) manifests.push_back(task->manifest());
    return Json{{"tasks", std::move(manifests)}};
  });
  api.get("/tasks/:id", [&catalog](const Call& call) -> Expected<Json> {
    const auto task = catalog.find(call.variable("id"));
    if (!task) return task.error();
    const bool is_closed =
        contest::is_statement_closed(call.database, call.variable("id"), call.viewer, call.now);
    Json json = (*task)->manifest();
    json["statement"] =
        is_closed ? "The statement is closed until its contest starts.\n" : (*task)->statement();
    json["statement_closed"] = is_closed;
    return json;
  });
  api.get("/tasks/:id/starters", [&catalog](const Call& call) -> Expected<Json> {
    const auto task = catalog.find(call.variable("id"));
    if (!task) return task.error();
    Json starters = Json::array();
    for (const runner::Language& language : runner::languages()) {
      if ((*task)->manifest().speaks_text) break;
      const runner::SourceFile file = language.starter((*task)->manifest());
      starters.push_back({{"language", language.id},
                          {"title", language.title},
                          {"name", file.name},
                          {"text", file.text}});
    }
    return Json{{"starters", std::move(starters)}};
  });
}

}  // namespace parley::net::api
