// The idea of reference.cpp: search outwards for the triangle at vertex 0 that spans the middle.
// Expected: accepted 100..100

fun solve(n: Int): Int {
    if (n % 2 == 0 && query(0, n / 2) == 1) return n / 2
    val a = ((n - 1) / 2 downTo 2).find { query(0, it) == 1 } ?: 1
    val b = (n / 2 + 1 until n - 1).find { query(0, it) == 1 } ?: (n - 1)
    return if (b - a == 1) a else a * n + b
}
