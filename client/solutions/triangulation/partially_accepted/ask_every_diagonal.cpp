// Ask about every diagonal and keep the closest drawn one. Always right, but it uses up all the
// queries, which earns 10 points a case unless n is 5.
// Expected: partial 19..19

#include <algorithm>

int query(int x, int y);

int solve(int n) {
  int best = 0;
  int best_distance = n;
  for (int a = 0; a < n; a++) {
    for (int b = a + 2; b < n && b - a <= n - 2; b++) {
      const int distance = std::max(a == 0 ? b : a, n - b);
      if (query(a, b) && distance < best_distance) {
        best = a * n + b;
        best_distance = distance;
      }
    }
  }
  return best;
}
