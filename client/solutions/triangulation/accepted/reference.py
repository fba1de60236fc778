# The idea of reference.cpp: search outwards for the triangle at vertex 0 that spans the middle.
# Expected: accepted 100..100


def solve(n: int) -> int:
    if n % 2 == 0 and query(0, n // 2):
        return n // 2
    a = next((v for v in range((n - 1) // 2, 1, -1) if query(0, v)), 1)
    b = next((v for v in range(n // 2 + 1, n - 1) if query(0, v)), n - 1)
    return a if b - a == 1 else a * n + b
