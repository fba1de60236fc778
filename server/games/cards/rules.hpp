// The rules of `cards`: the first player swaps cards, so that the second can find any one of them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "server/task/game.hpp"

namespace parley::games::cards {

inline constexpr int deck_size = 52;
inline constexpr int max_swaps = 52;
inline constexpr int max_guesses = 51;

// The card at each position.
using Deck = std::array<int, deck_size>;

struct Allowance {
  int swaps = 0;    // S
  int guesses = 0;  // T
};

struct Case {
  Allowance allowance;
  Deck deck{};
  int target = 0;
};

// Whether some strategy wins with every deck and target.
bool is_winnable(Allowance allowance);

// The positions of each cycle, in the order in which "go to the position that this card names"
// visits them.
std::vector<std::vector<int>> cycles(const Deck& deck);

class Rules final : public task::Game {
 public:
  explicit Rules(const Case& dealt) : dealt_(dealt), row_(dealt.deck) {}

  task::Turn begin() override;
  std::variant<task::Reply, task::Outcome> call(std::string_view function,
                                                std::span<const int> args) override;
  std::variant<task::Turn, task::Outcome> end_turn(std::int64_t value) override;

  const Case& dealt() const { return dealt_; }
  // The cards after the swaps so far.
  const Deck& row() const { return row_; }
  // Every guess is used, and none has turned the target.
  bool is_lost() const { return !is_found_ && used_.guesses == dealt_.allowance.guesses; }
  // "card 1 was at position 0 after 1 swap".
  std::string right_answer() const;

 private:
  std::variant<task::Reply, task::Outcome> swap(int i, int j);
  std::variant<task::Reply, task::Outcome> guess(int position);

  Case dealt_;
  Deck row_;
  Allowance used_;
  bool is_guessing_ = false;
  bool is_found_ = false;
};

}  // namespace parley::games::cards
