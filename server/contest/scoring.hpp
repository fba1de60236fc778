// A ContestScoring is a contest's rule for turning attempts into scores and ranks. Which attempts
// may be counted is decided before it is asked. A new rule is a row of the list in scoring.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/contest/standings.hpp"

namespace parley::contest {

struct ContestScoring {
  std::string_view name;  // in the contest file
  // One contestant's score on one task. `counted` is oldest first, and has `best` in it.
  double (*score)(std::span<const Points* const> counted, const Points& best);
  // Two rows of which neither is ahead share a rank.
  bool (*is_ahead)(const StandingsRow& one, const StandingsRow& other);
  // A task is solved or not, and time counts: see icpc.hpp. No case is hidden, so that no verdict
  // is taken back at the end.
  bool is_pass_fail = false;
};

// The first is the default.
std::span<const ContestScoring> contest_scorings();

// The default, by_task, leaves the rule to each task. Where all agree, this gives their rule's
// name.
std::string plainest_scoring(std::string_view name, const std::vector<ContestTask>& tasks);

// Of the whole contest, or of one of its tasks.
const ContestScoring& scoring_of(const Definition& definition, std::string_view task = {});
bool is_pass_fail(const Definition& definition);

// By rank, and within one by username.
bool is_listed_above(const StandingsRow& one, const StandingsRow& other,
                     const ContestScoring& scoring);

}  // namespace parley::contest
