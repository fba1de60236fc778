// The task `triangulation`: its manifest, and its cases as JSON.
#pragma once

#include "server/game/task.hpp"

namespace parley::tasks::triangulation {

const game::Task& task();

}  // namespace parley::tasks::triangulation
