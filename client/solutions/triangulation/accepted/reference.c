// The idea of reference.cpp: search outwards for the triangle at vertex 0 that spans the middle.
// Expected: accepted 100..100

#include "triangulation.h"

int solve(int n) {
  int low = (n - 1) / 2;
  int high = n / 2 + 1;
  if (n % 2 == 0 && query(0, n / 2)) return n / 2;
  while (low > 1 && !query(0, low)) low--;
  while (high < n - 1 && !query(0, high)) high++;
  return high - low == 1 ? low : low * n + high;
}
