// Standings, worked out from the ranked attempts that an audience may count.
#pragma once

#include <optional>
#include <span>
#include <string_view>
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

  // Under ICPC rules only. The times are on her own clock.
  int rejected = 0;  // before the solve, if there is one
  std::optional<Duration> solved_at;
  std::optional<Duration> pending_since;
  int penalty_minutes = 0;
  bool is_first = false;

  bool is_closed = false;  // in a reveal, which is still to open it

  bool operator==(const Cell&) const = default;
};

// An attempt, as far as a filter lets it count.
struct SeenAttempt {
  std::string_view id;
  Duration time{};                 // on her own clock
  const Points* points = nullptr;  // that it has so far, if they count
  bool is_charged = true;
  bool is_pending = false;
  bool has_failed = false;
};

struct StandingsRow {
  int rank = 0;
  accounts::Account account;
  double score = 0;
  std::vector<Cell> cells;  // in the order of the contest's tasks
  double cost = 0;          // of its cells together; it breaks a tie
  bool is_virtual = false;
  // Under ICPC rules only.
  int solved = 0;
  int penalty_minutes = 0;
  Duration last_solve{};

  void add(Cell cell);
};

// When it was sent, or for remote play, when that ended.
Time counts_from(const RankedAttempt& ranked);
// Of her own clock.
Time clock_start(const Contest& contest, const accounts::Viewer& viewer);

// The best attempt has the most points, then the lowest cost, then the fewest queries, then came
// first. Without her clock's `start`, the cell's times mean nothing.
Cell cell_of(const Definition& definition, std::span<const RankedAttempt> newest_first,
             const StandingsFilter& filter, Time start = {});

// Puts the best first.
void assign_ranks(std::vector<StandingsRow>& rows, const Definition& definition);

// Best first.
std::vector<StandingsRow> standings_of(Database& database, const Contest& contest,
                                       const StandingsFilter& filter);

}  // namespace parley::contest
