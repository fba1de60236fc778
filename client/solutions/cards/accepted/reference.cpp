// Read each card as the position to look at next. Starting at position `target`, this walk goes
// round a cycle and turns the target last. One swap cuts a cycle in two, so the first player cuts
// off pieces of T cards until no cycle is longer. That takes at most S swaps when (S+1)*T >= 52.
// Expected: accepted 100..100

#include <utility>
#include <vector>

void doSwap(int i, int j);
int guess(int idx);

void swapCards(int cards[], int /*S*/, int T) {
  for (int start = 0; start < 52; start++) {
    std::vector<int> cycle = {start};
    while (cards[cycle.back()] != start) cycle.push_back(cards[cycle.back()]);
    const int length = static_cast<int>(cycle.size());
    for (int cut = T; cut < length; cut += T) {
      doSwap(cycle[cut - 1], cycle.back());
      std::swap(cards[cycle[cut - 1]], cards[cycle.back()]);
    }
  }
}

void guessCard(int /*S*/, int T, int target) {
  int position = target;
  for (int turn = 0; turn < T; turn++) position = guess(position);
}
