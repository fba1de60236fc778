// Standings, worked out from the ranked attempts that an audience may count.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/contest/ranked.hpp"

namespace parley::contest {

// What may be counted.
struct StandingsFilter {
  bool visible_cases_only = true;
  std::optional<Time> frozen_at;    // of later attempts, only their number
  std::optional<Duration> elapsed;  // on each contestant's own clock; later attempts are left out
};

// One contestant's result on one task.
struct Cell {
  double score = 0;
  std::optional<int> queries;  // of the best attempt
  std::string best_attempt;    // empty while no attempt has a result
  int attempts = 0;            // that are charged
  int pending = 0;  // that have no result that may be counted, or whose result may still change
  int failed = 0;   // of the pending, uploads that the judge failed on, which need a rejudging
  std::optional<double> cost;  // the best attempt's score, where the lowest wins
};

struct StandingsRow {
  int rank = 0;
  accounts::Account account;
  double score = 0;
  std::vector<Cell> cells;  // in the order of the contest's tasks
  double cost = 0;          // of its cells together; it breaks a tie
  bool is_virtual = false;

  void add(Cell cell);
};

// The best attempt has the most points, then the lowest cost, then the fewest queries, then came
// first.
Cell cell_of(const Definition& definition, std::span<const RankedAttempt> newest_first,
             const StandingsFilter& filter);

// Puts the best first.
void assign_ranks(std::vector<StandingsRow>& rows, const Definition& definition);

// Best first.
std::vector<StandingsRow> standings_of(Database& database, const Contest& contest,
                                       const StandingsFilter& filter);

}  // namespace parley::contest
