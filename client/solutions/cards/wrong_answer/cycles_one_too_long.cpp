// Cuts the cycles, but counts the steps between cards instead of the cards, and so leaves pieces of
// T+1.
// Expected: wrong_answer 0..0

#include <utility>

void doSwap(int i, int j);
int guess(int idx);

void swapCards(int cards[], int /*S*/, int T) {
  for (int start = 0; start < 52; start++) {
    int end = start;
    for (int step = 0; step < T && cards[end] != start; step++) end = cards[end];
    if (cards[end] == start) continue;
    int last = end;
    while (cards[last] != start) last = cards[last];
    doSwap(end, last);
    std::swap(cards[end], cards[last]);
  }
}

void guessCard(int /*S*/, int T, int target) {
  while (T-- > 0) target = guess(target);
}
