// Decks for practice and for suites. Luck is large in this task, so each subtask plays one deck
// with every target: a strategy that misses a single card loses every time.
#pragma once

#include <optional>
#include <vector>

#include "server/game/random.hpp"
#include "server/tasks/cards/rules.hpp"

namespace parley::tasks::cards {

// The winnable allowances that can spare neither a swap nor a guess, by rising number of guesses.
std::vector<Allowance> tight_allowances();

// What is not given is drawn so that the case is winnable.
Case draw_case(std::optional<int> swaps, std::optional<int> guesses, game::Random& random);

// The cases of each subtask.
std::vector<std::vector<Case>> draw_subtasks(game::Random& random);

}  // namespace parley::tasks::cards
