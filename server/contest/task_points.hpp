// What a task's points in a contest mean: how many are full, and whether some are held back.
#pragma once

#include <optional>

#include "server/contest/contest.hpp"
#include "server/task/task.hpp"

namespace parley::contest {

// Of a task where the lowest score wins, for any attempt that has one.
inline constexpr double points_for_any_cost = 100;

// Empty if a higher score is always better.
std::optional<double> full_points_of(const task::Task& task);

// Whether its scores leave out some cases while this contest is sealed.
bool has_hidden_cases(const task::Task& task, const Definition& definition);

}  // namespace parley::contest
