// The task `cards`: its manifest, and its cases as JSON.
#pragma once

#include "server/game/task.hpp"

namespace parley::tasks::cards {

const game::Task& task();

}  // namespace parley::tasks::cards
