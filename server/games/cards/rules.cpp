#include "server/games/cards/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/text.hpp"

namespace parley::games::cards {
namespace {

using task::Outcome;
using task::Verdict;

std::string swaps_text(int count) { return protocol::counted(count, "swap", "swaps"); }
std::string guesses_text(int count) { return protocol::counted(count, "guess", "guesses"); }

}  // namespace

bool is_winnable(Allowance allowance) {
  return (allowance.swaps + 1) * allowance.guesses >= deck_size;
}

std::vector<std::vector<int>> cycles(const Deck& deck) {
  std::vector<std::vector<int>> found;
  std::array<bool, deck_size> seen{};
  for (int start = 0; start < deck_size; ++start) {
    if (seen[start]) continue;
    std::vector<int>& cycle = found.emplace_back();
    for (int position = start; !seen[position]; position = deck[position]) {
      seen[position] = true;
      cycle.push_back(position);
    }
  }
  return found;
}

task::Turn Rules::begin() {
  const auto [swaps, guesses] = dealt_.allowance;
  return {0, {std::vector<int>(row_.begin(), row_.end()), swaps, guesses}};
}

std::variant<task::Reply, Outcome> Rules::call(std::string_view /*function*/,
                                               std::span<const int> args) {
  return is_guessing_ ? guess(args[0]) : swap(args[0], args[1]);
}

std::variant<task::Reply, Outcome> Rules::swap(int i, int j) {
  if (used_.swaps == dealt_.allowance.swaps) {
    return Outcome{Verdict::query_limit, 0,
                   fmt::format("S allows only {}{}", swaps_text(used_.swaps),
                               i == j ? "; swapping a position with itself counts too" : "")};
  }
  ++used_.swaps;
  std::swap(row_[i], row_[j]);
  return task::Reply{};
}

std::variant<task::Reply, Outcome> Rules::guess(int position) {
  if (used_.guesses == dealt_.allowance.guesses) {
    return Outcome{
        Verdict::query_limit, 0,
        fmt::format("T allows only {}; {}", guesses_text(used_.guesses), right_answer())};
  }
  ++used_.guesses;
  if (row_[position] != dealt_.target) return task::Reply{row_[position]};
  is_found_ = true;
  return Outcome{Verdict::accepted, 100,
                 fmt::format("found card {} with {} and {}", dealt_.target, swaps_text(used_.swaps),
                             guesses_text(used_.guesses))};
}

std::variant<task::Turn, Outcome> Rules::end_turn(std::int64_t /*value*/) {
  const auto [swaps, guesses] = dealt_.allowance;
  if (is_guessing_) {
    return Outcome{Verdict::wrong_answer, 0,
                   fmt::format("guessCard returned without turning the target, having used {} of "
                               "{}; {}",
                               used_.guesses, guesses_text(guesses), right_answer())};
  }
  is_guessing_ = true;
  return task::Turn{1, {swaps, guesses, dealt_.target}};
}

std::string Rules::right_answer() const {
  return fmt::format("card {} was at position {} after {}", dealt_.target,
                     std::ranges::find(row_, dealt_.target) - row_.begin(),
                     swaps_text(used_.swaps));
}

}  // namespace parley::games::cards
