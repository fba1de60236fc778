// The idea of reference.cpp: search outwards for the triangle at vertex 0 that spans the middle.
// Expected: accepted 100..100

public class Reference {
  static int solve(int n) {
    if (n % 2 == 0 && query(0, n / 2) == 1) return n / 2;
    int a = (n - 1) / 2, b = n / 2 + 1;
    while (a > 1 && query(0, a) == 0) a--;
    while (b < n - 1 && query(0, b) == 0) b++;
    return b - a == 1 ? a : a * n + b;
  }
}
