// If a diagonal from vertex 0 halves the polygon, nothing is closer. Otherwise one triangle (0,a,b)
// spans the middle, and its far side (a,b) hides every other diagonal from vertex 0. So search
// outwards from the middle for a and b, which takes at most n-3 queries.
// Expected: accepted 100..100

int query(int x, int y);

int solve(int n) {
  if (n % 2 == 0 && query(0, n / 2)) return n / 2;
  int a = (n - 1) / 2;
  while (a > 1 && !query(0, a)) a--;
  int b = n / 2 + 1;
  while (b < n - 1 && !query(0, b)) b++;
  if (b - a == 1) return a;  // (a,b) is a side of the polygon, so (0,a) is as close as any
  return a * n + b;
}
