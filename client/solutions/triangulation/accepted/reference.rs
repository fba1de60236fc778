// The idea of reference.cpp: search outwards for the triangle at vertex 0 that spans the middle.
// Expected: accepted 100..100

fn solve(n: i32) -> i32 {
    if n % 2 == 0 && query(0, n / 2) == 1 {
        return n / 2;
    }
    let a = (2..=(n - 1) / 2).rev().find(|&v| query(0, v) == 1).unwrap_or(1);
    let b = (n / 2 + 1..n - 1).find(|&v| query(0, v) == 1).unwrap_or(n - 1);
    if b - a == 1 { a } else { a * n + b }
}
