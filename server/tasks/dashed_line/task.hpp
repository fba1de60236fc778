// The task `dashed-line`: its manifest, and its cases as JSON.
#pragma once

#include "server/game/task.hpp"

namespace parley::tasks::dashed_line {

const game::Task& task();

}  // namespace parley::tasks::dashed_line
