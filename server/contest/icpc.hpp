// The ICPC's rules, as the CLICS requirements for a contest system state them. A task is solved by
// its first accepted attempt, and nothing after that counts. Rows rank by the tasks solved, then by
// penalty time, then by the minute of the last solve.
#pragma once

#include <chrono>
#include <span>
#include <vector>

#include "server/contest/standings.hpp"

namespace parley::contest {

// A solved task's score, so that a season can add it to those of other contests.
inline constexpr double points_for_solving = 100;

// Partial points solve nothing.
bool is_solving(const Points& points);
// Of a charged attempt: whether it adds to the penalty time of a later solve.
bool is_rejection(const Points& points);

// Rounded down.
int whole_minutes(Duration time);

double score_if_solved(std::span<const Points* const> counted, const Points& best);
// For a cell that has its score. Leaves the attempts after a solve out of its pending ones.
void add_penalty(Cell& cell, std::vector<SeenAttempt> attempts, Duration for_each_rejection);
bool has_solved_more(const StandingsRow& one, const StandingsRow& other);

// Marks each task's earliest solve by the contestants' own clocks, unless a pending attempt may yet
// turn out to be earlier.
void mark_first_solves(std::vector<StandingsRow>& rows);

}  // namespace parley::contest
