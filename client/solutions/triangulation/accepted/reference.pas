// The idea of reference.cpp: search outwards for the triangle at vertex 0 that spans the middle.
// Expected: accepted 100..100

function solve(n: longint): longint;
var a, b: longint;
begin
  if (n mod 2 = 0) and (query(0, n div 2) = 1) then exit(n div 2);
  a := (n - 1) div 2;
  b := n div 2 + 1;
  while (a > 1) and (query(0, a) = 0) do dec(a);
  while (b < n - 1) and (query(0, b) = 0) do inc(b);
  if b - a = 1 then solve := a else solve := a * n + b;
end;
