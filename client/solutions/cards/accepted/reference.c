// The idea of reference.cpp: cut every cycle into pieces of T cards, then follow the target's.
// Expected: accepted 100..100

#include "cards.h"

void swapCards(int cards[], int S, int T) {
  for (int start = 0; start < 52; start++) {
    // Walk T cards from `start`. If the cycle has not closed by then, close it there.
    int last = start;
    for (int length = 1; length < T && cards[last] != start; length++) last = cards[last];
    if (cards[last] == start) continue;
    int before = last;
    while (cards[before] != start) before = cards[before];
    doSwap(last, before);
    cards[before] = cards[last];
    cards[last] = start;
  }
}

void guessCard(int S, int T, int target) {
  // Turning the target ends the program.
  for (int position = target;;) position = guess(position);
}
