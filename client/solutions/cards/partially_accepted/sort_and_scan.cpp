// Put the cards 0..S-1 in their places, and scan the other places for any other card. That is
// enough when S+T >= 52.
// Expected: wrong_answer 36..36

#include <algorithm>

void doSwap(int i, int j);
int guess(int idx);

void swapCards(int cards[], int S, int /*T*/) {
  for (int card = 0; card < S; card++) {
    const int position = static_cast<int>(std::find(cards, cards + 52, card) - cards);
    doSwap(card, position);
    std::swap(cards[card], cards[position]);
  }
}

void guessCard(int S, int T, int target) {
  const int first = std::min(target, S);
  for (int position = first; position < std::min(first + T, 52); position++) guess(position);
}
