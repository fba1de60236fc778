// What the routes of tasks and of their files share.
#pragma once

#include "server/net/api/api.hpp"
#include "server/package/statement.hpp"

namespace parley::net::api {

// The one that the variable `id` names. A package is refused while its statement is closed.
Expected<const game::Task*> find_task(const Call& call, const game::Catalog& catalog);

Json handout_json(const package::Handout& handout);

}  // namespace parley::net::api
