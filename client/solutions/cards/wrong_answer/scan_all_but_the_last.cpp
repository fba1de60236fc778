// Sorts S cards and scans the other places, but stops one short of the last. With S=1 and T=51 it
// misses a single card, which only a deck that is played with every target is sure to show.
// Expected: wrong_answer 16..16

void doSwap(int i, int j);
int guess(int idx);

void swapCards(int cards[], int S, int /*T*/) {
  for (int place = 0; place < S; place++) {
    int from = place;
    while (cards[from] != place) from++;
    doSwap(place, from);
    cards[from] = cards[place];
  }
}

void guessCard(int S, int T, int target) {
  if (target < S) guess(target);
  for (int place = S; place < 51 && place < S + T; place++) guess(place);
}
