// Ask about the diagonals in order of distance, and stop at the first drawn one. An answer at
// distance d costs about d*d queries.
// Expected: partial 60..84

int query(int x, int y);

static bool is_drawn(int a, int b) { return b - a >= 2 && query(a, b); }

int solve(int n) {
  for (int d = 1;; d++) {
    // One end is d steps from vertex 0, and the other at most d steps the other way round.
    for (int near = 1; near <= d; near++) {
      if (is_drawn(d, n - near)) return d * n + n - near;
      if (near < d && is_drawn(near, n - d)) return near * n + n - d;
    }
    if (2 * d >= n) {
      if (query(0, d)) return d;
      if (query(0, n - d)) return n - d;
    }
  }
}
