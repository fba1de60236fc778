// The rules of `triangulation`: find a diagonal closest to vertex 0 with few queries.
#pragma once

#include <algorithm>
#include <string>
#include <variant>

#include "server/games/triangulation/adversary.hpp"
#include "server/games/triangulation/polygon.hpp"
#include "server/task/game.hpp"

namespace parley::games::triangulation {

inline int full_marks_queries(int n) { return n; }

// Of a right answer. `partial_range` is the points that lie between n queries and the most allowed.
double score(int n, int queries, int partial_range);

// "(1,5) at distance 2, returned as 12".
std::string right_answer(const Triangulation& drawing);

class Rules final : public task::Game {
 public:
  using Secret = std::variant<Triangulation, Adversary>;

  Rules(Secret secret, int partial_range);

  task::Turn begin() override;
  std::variant<task::Reply, task::Outcome> call(std::string_view function,
                                                std::span<const int> args) override;
  std::variant<task::Turn, task::Outcome> end_turn(std::int64_t value) override;

  // Agrees with every answer so far.
  const Triangulation& drawing() const;
  // Of a right answer now.
  double score_if_right() const;
  int queries_left() const { return std::max(0, count_diagonals(drawing().n) - queries_); }

 private:
  bool answer_query(Chord chord);
  // Empty if the returned value names a closest diagonal.
  std::optional<std::string> find_mistake(std::int64_t value);

  Secret secret_;
  int partial_range_;
  int queries_ = 0;
};

}  // namespace parley::games::triangulation
