#include "server/tasks/registry.hpp"

#include <array>

#include "server/tasks/cards/task.hpp"
#include "server/tasks/dashed_line/task.hpp"
#include "server/tasks/triangulation/task.hpp"

namespace parley::tasks {

std::span<const game::Task* const> built_in() {
  static const std::array tasks{
      &triangulation::task(),
      &cards::task(),
      &dashed_line::task(),
  };
  return tasks;
}

const game::Task* find_built_in(std::string_view id) {
  for (const game::Task* task : built_in()) {
    if (task->manifest().id == id) return task;
  }
  return nullptr;
}

}  // namespace parley::tasks
