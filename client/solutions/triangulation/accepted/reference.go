// The idea of reference.cpp: search outwards for the triangle at vertex 0 that spans the middle.
// Expected: accepted 100..100

package main

func solve(n int) int {
	if n%2 == 0 && query(0, n/2) == 1 {
		return n / 2
	}
	a, b := (n-1)/2, n/2+1
	for a > 1 && query(0, a) == 0 {
		a--
	}
	for b < n-1 && query(0, b) == 0 {
		b++
	}
	if b-a == 1 {
		return a
	}
	return a*n + b
}
