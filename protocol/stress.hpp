// The order in which a stress test meets its cases, whether a client runs it or a judge.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "protocol/client_messages.hpp"
#include "protocol/manifest.hpp"

namespace parley::protocol {

// The steps, smallest first, share the cases evenly. With fewer cases than steps, the lowest get
// one each.
inline std::size_t stress_step(std::size_t index, std::size_t cases, std::size_t steps) {
  return std::min(index, index * steps / cases);
}

// Of a task with a ladder. Played in order, the first that fails is among the smallest that do.
inline CaseChoice stress_choice(const Manifest& task, const std::string& seed, std::size_t index,
                                std::size_t cases) {
  CaseChoice choice;
  choice.seed = seed + '-' + std::to_string(index + 1);
  if (!task.ladder.empty())
    choice.params = task.ladder[stress_step(index, cases, task.ladder.size())];
  return choice;
}

}  // namespace parley::protocol
