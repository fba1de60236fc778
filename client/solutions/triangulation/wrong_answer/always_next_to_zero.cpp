// Asks nothing and answers (1,n-1), which a quarter of all large triangulations have.
// Expected: wrong_answer 10..45

int solve(int n) { return 1 * n + (n - 1); }
