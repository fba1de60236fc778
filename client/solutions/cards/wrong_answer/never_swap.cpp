// Follows the target's cycle without cutting any. That wins T/52 of random cases, and no subtask.
// Expected: wrong_answer 0..0

int guess(int idx);

void swapCards(int /*cards*/[], int /*S*/, int /*T*/) {}

void guessCard(int /*S*/, int T, int target) {
  while (T-- > 0) target = guess(target);
}
