// What a replay adds to a record, whether that is stored or a run's.
#pragma once

#include "server/api/api.hpp"
#include "server/task/replay.hpp"

namespace parley::api {

// With the version of the task that the record names.
Expected<task::Replay> replay_of(const task::Catalog& catalog, const task::SessionRecord& record);

// Adds nothing if the rules cannot play it again, as when its task has changed or gone.
void add_replay(Json& json, const task::Catalog& catalog, const task::SessionRecord& record);

}  // namespace parley::api
