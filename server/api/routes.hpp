// The HTTP routes. Each resource has a file, which defines one of the functions below.
#pragma once

#include "server/api/api.hpp"

namespace parley::api {

void add_status_routes(const Api& api);
void add_metrics_route(const Api& api);
void add_account_routes(const Api& api);
void add_task_routes(const Api& api);
void add_result_routes(const Api& api);
void add_case_file_routes(const Api& api);
void add_submission_routes(const Api& api);
void add_run_routes(const Api& api);
void add_contest_routes(const Api& api);
void add_season_routes(const Api& api);
void add_similar_routes(const Api& api);
void add_library_routes(const Api& api);
void add_page_routes(const Api& api);

inline net::Router make_router(const Context& context) {
  net::Router router;
  for (const auto add : {add_status_routes, add_metrics_route, add_account_routes, add_task_routes,
                         add_result_routes, add_case_file_routes, add_submission_routes,
                         add_run_routes, add_contest_routes, add_season_routes, add_similar_routes,
                         add_library_routes, add_page_routes}) {
    add(Api(router, context));
  }
  return router;
}

}  // namespace parley::api
