// How a game of this task is shown to a person.
#pragma once

#include <memory>

#include "server/game/lens.hpp"
#include "server/tasks/dashed_line/rules.hpp"

namespace parley::tasks::dashed_line {

std::unique_ptr<game::Lens> lens_on(const Rules& rules);

}  // namespace parley::tasks::dashed_line
