// Seasons: their tables, a student's progress, and the coach's view of the tasks.
#include "server/api/downloads.hpp"
#include "server/api/routes.hpp"
#include "server/season/student.hpp"
#include "server/season/table.hpp"
#include "server/season/tasks.hpp"

namespace parley::api {
namespace {

Expected<Json> list_seasons(const Call& call) { return season::seasons_json(call.database); }

Expected<Json> get_season_table(const Call& call) {
  const net::Request::Texts& query = call.request.query;
  return season::table_json(call.audience(), call.variable("season"),
                            net::find_text(query, "group"), net::find_text(query, "best"));
}

Expected<net::Response> download_season_table(const Call& call) {
  return for_organisers(get_season_table)(call).map([](const Json& table) {
    return as_download({.body = season::table_csv(table)},
                       "season-" + table.at("id").get<std::string>() + ".csv",
                       "text/csv; charset=utf-8");
  });
}

Expected<Json> get_season_student(const Call& call) {
  return season::student_json(call.audience(), call.variable("season"), call.variable("username"));
}

Expected<Json> get_season_tasks(const Call& call) {
  const net::Request::Texts& query = call.request.query;
  return season::tasks_json(call.audience(), call.context.catalog, call.variable("season"),
                            {net::find_text(query, "group"), net::find_text(query, "contest")});
}

}  // namespace

void add_season_routes(const Api& api) {
  api.get("/seasons", list_seasons);
  api.get("/seasons/:season/standings", get_season_table);
  api.download("/seasons/:season/standings.csv", download_season_table);
  api.get("/seasons/:season/students/:username", get_season_student);
  api.get("/seasons/:season/tasks", get_season_tasks);
}

}  // namespace parley::api
