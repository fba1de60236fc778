// The reveal leads from the frozen standings to the final ones, as the ICPC's resolver does: from
// the bottom row upwards, a row's closed cells open from the left, and after each the row moves to
// its new place. It knows a scoring only by its order of rows, and changes nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "server/contest/views.hpp"

namespace parley::contest {

// Positions count from 0 at the top.
struct RevealStep {
  struct Opening {
    std::size_t task = 0;
    Cell cell;
    StandingsRow totals;  // with no account and no cells
  };
  // The row is taken out. Of the rest, those from `first` and before `last` have `by` added to
  // their rank. Then it is put in at `to`.
  struct Move {
    std::size_t to = 0;
    int rank = 0;
    std::size_t first = 0;
    std::size_t last = 0;
    int by = 0;
  };

  std::optional<std::size_t> at;  // the row whose turn it is; empty in the last step
  std::optional<Opening> opening;
  std::optional<Move> move;
};

struct Reveal {
  std::vector<StandingsRow> rows;  // at the start, with their closed cells marked
  std::vector<RevealStep> steps;
};

// Both are ranked rows of the same accounts. A cell is closed if it is pending, differs at the end,
// or is marked so in `start`.
Reveal plan_reveal(const Definition& definition, std::vector<StandingsRow> start,
                   const std::vector<StandingsRow>& end);

// The schema's `reveal`, for organisers only. Fails with `conflict` until the results are final.
Expected<Json> reveal_json(const View& view);

}  // namespace parley::contest
