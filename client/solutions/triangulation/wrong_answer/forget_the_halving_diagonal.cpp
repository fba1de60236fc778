// Searches for the triangle at vertex 0 that spans the middle, but forgets that there is none when
// (0,n/2) is drawn.
// Expected: wrong_answer 60..90

int query(int x, int y);

int solve(int n) {
  int left = 1;
  int right = n - 1;
  for (int vertex = 2; vertex <= n - 2; vertex++) {
    if (2 * vertex == n || !query(0, vertex)) continue;
    if (2 * vertex < n) left = vertex;
    if (2 * vertex > n && vertex < right) right = vertex;
  }
  return right == left + 1 ? left : left * n + right;
}
