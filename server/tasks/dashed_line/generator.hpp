// Lengths and headings for practice and for suites.
#pragma once

#include <optional>
#include <vector>

#include "server/game/random.hpp"
#include "server/tasks/dashed_line/picture.hpp"

namespace parley::tasks::dashed_line {

// What is not given is drawn.
Case draw_case(std::optional<int> length, std::optional<int> heading, game::Random& random);

// The cases of each subtask.
std::vector<std::vector<Case>> draw_subtasks(game::Random& random);

}  // namespace parley::tasks::dashed_line
