// Joins a solution that is compiled into Parley to its session: see client/adapter/binding.hpp.

void doSwap(int i, int j) { parley::adapter::tell("doSwap", {i, j}); }
int guess(int idx) { return parley::adapter::ask("guess", {idx}); }

std::optional<int> run_invocation(const parley::protocol::Invocation& invocation) {
  using parley::adapter::integer;
  if (invocation.role == "first") {
    std::vector<int> cards = parley::adapter::array(invocation, 0);
    swapCards(cards.data(), integer(invocation, 1), integer(invocation, 2));
  } else {
    guessCard(integer(invocation, 0), integer(invocation, 1), integer(invocation, 2));
  }
  return std::nullopt;
}
