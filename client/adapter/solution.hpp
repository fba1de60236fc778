// A Solution is a contest-style source file of client/solutions/, compiled into this program as it
// is. Its calls of the judge's functions block on a Referee.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "protocol/referee.hpp"

namespace parley::adapter {

struct Solution {
  std::string_view task;
  std::string_view path;  // within the task's folder: accepted/reference.cpp
  std::string_view source;
  // Runs the invoked function, and gives its value unless it is void.
  std::optional<int> (*run)(const protocol::Invocation&) = nullptr;
};

// Plays until the session ends, and unwinds the solution if that happens within a call. Threads may
// each play a session at once. An exception of the referee's passes through.
void play(const Solution& solution, protocol::Referee& referee);

// One for each built-in task.
std::span<const Solution> references();

// Null if the task has none.
const Solution* find_reference(std::string_view task);

}  // namespace parley::adapter
