// The tasks that are compiled into the server. They live as long as the program.
#pragma once

#include <span>
#include <string_view>

#include "server/game/task.hpp"

namespace parley::tasks {

std::span<const game::Task* const> built_in();

// Null if there is none with that id.
const game::Task* find_built_in(std::string_view id);

}  // namespace parley::tasks
