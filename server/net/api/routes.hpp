// The HTTP routes, by subject. Whatever they are given must outlive the router.
#pragma once

#include "server/game/catalog.hpp"
#include "server/net/metrics.hpp"
#include "server/net/router.hpp"
#include "server/store/store.hpp"

namespace parley::net {
class Uploads;
struct PlayContext;
}  // namespace parley::net

namespace parley::net::api {

void add_status_routes(Router& router, const Metrics& metrics, const store::Store& store);
void add_task_routes(Router& router, const game::Catalog& catalog);
void add_result_routes(Router& router, store::Store& store, const Uploads& uploads);
void add_submission_routes(Router& router, const PlayContext& context, Uploads& uploads);

}  // namespace parley::net::api
