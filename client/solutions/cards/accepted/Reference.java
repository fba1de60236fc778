// The idea of reference.cpp: cut every cycle into pieces of T cards, then follow the target's.
// Expected: accepted 100..100

public class Reference {
  static void swapCards(int[] cards, int S, int T) {
    int[] cycle = new int[52];
    for (int start = 0; start < 52; start++) {
      int length = 0;
      for (int at = start; length == 0 || at != start; at = cards[at]) cycle[length++] = at;
      int last = cycle[length - 1];
      for (int cut = T; cut < length; cut += T) {
        int end = cycle[cut - 1];
        doSwap(end, last);
        int card = cards[end];
        cards[end] = cards[last];
        cards[last] = card;
      }
    }
  }

  static void guessCard(int S, int T, int target) {
    // Turning the target ends the program.
    for (int position = target; ; ) position = guess(position);
  }
}
