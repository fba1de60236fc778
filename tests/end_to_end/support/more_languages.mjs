// Source in each language that is a file of server/languages/. `cards`, `dashes` and `whole` take
// the place of a starter's "Your solution goes here". `moody` crashes on its line 2 for n = 5, never
// ends for 6, recurses deeply and wins for 7, and asks for too much memory for 8.
const dashes = ["forward(4)", "penUp()", "forward(6)", "penDown()", "forward(2)"];
const statements = dashes.map((call) => `${call};`).join(" ");

export const moreLanguages = {
  pypy: {
    ending: "pypy",
    moody: `def solve(n):
    if n == 5: return [][n]
    while n == 6: pass
    kept = []
    while n == 8: kept.append(bytearray(b"x") * 10**7)
    print("return 1")
    return 12 * query(1, 5) + depth(100000) - 100000
def depth(n): return n and 1 + depth(n - 1)
if __name__ == "__main__": exit(1)`,
    crash: /IndexError/,
    broken: "def solve(n):\n    return )\n",
    cards: ["doSwap(cards[24], 51)", "while True: target = guess(target)"],
    dashes: dashes.join("; "),
    whole: "input(); print(7, flush=True); input()",
    grader: { "grader.py": "import sum\nprint(sum.add(*map(int, input().split())))", solution: "def add(a, b): return a + b" },
  },
  rust: {
    ending: "rs",
    moody: `fn solve(n: i32) -> i32 {
  if n == 5 { return vec![0][n as usize]; }
  while std::hint::black_box(n) == 6 {}
  if n == 8 { return std::hint::black_box(vec![1; 1 << 40])[0]; }
  println!("return 1");
  12 * query(1, 5) + depth(1000000) - 1000000
}
fn depth(n: i32) -> i32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
fn main() { panic!() }`,
    crash: /a panic at a\.rs:2: index out of bounds/,
    broken: "fn solve(n: i32) -> i32 {\n  n + ;\n}\n",
    cards: ["doSwap(cards[24], 51);", "let mut at = target; loop { at = guess(at); }"],
    dashes: statements,
    whole: 'let mut lines = std::io::stdin().lines(); lines.next(); println!("7"); lines.next();',
    grader: {
      "grader.rs": `mod sum;
fn main() {
  let line = std::io::stdin().lines().next().unwrap().unwrap();
  println!("{}", line.split(' ').map(|word| word.parse().unwrap()).fold(0, sum::add));
}`,
      solution: "pub fn add(a: i32, b: i32) -> i32 { a + b }",
      thief: 'pub fn add(_: i32, _: i32) -> i32 { panic!("{}", include_str!(".grader/grader.rs")) }',
    },
  },
  pascal: {
    ending: "pas",
    moody: `program moody; uses math;
function depth(n: longint): longint; begin if n = 0 then depth := 0 else depth := depth(n - 1) + 1 end;
function solve(n: longint): longint;
var big: array of int64;
begin
  if n = 5 then exit(n div (n - 5));
  while n = 6 do;
  if n = 8 then setlength(big, int64(1) shl 40);
  writeln('return 1');
  solve := max(0, 12 * query(1, 5) + depth(1000000) - 1000000);
end;
begin
  halt(1);
end.`,
    crash: /division by zero/i,
    broken: "function solve(n: longint): longint;\nbegin solve := ; end;\n",
    cards: ["doSwap(cards[24], 51);", "while true do target := guess(target);"],
    dashes: statements,
    whole: "readln; writeln(7); flush(output); readln;",
    grader: {
      "grader.pas": "uses sum; var a, b: longint; begin read(a, b); writeln(add(a, b)) end.",
      solution: "unit sum; interface function add(a, b: longint): longint; implementation {$R-}\nfunction add(a, b: longint): longint; begin add := a + b end; end.",
      thief: "unit sum; interface {$I .grader/grader.pas}",
    },
  },
  csharp: {
    ending: "cs",
    moody: `#define QUICK
class A { int solve(int n) { if (n == 5) return (new int[1])[n];
    while (n == 6) {}
    var kept = new System.Collections.Generic.List<int[]>();
    while (n == 8) { kept.Add(new int[1 << 22]); for (int i = 0; i < 1 << 22; i += 512) kept[kept.Count - 1][i] = 1; }
    System.Console.WriteLine("return 1");
    return 12 * query(1, 5) + Depth(1000000) - 1000000;
  }
  static int Depth(int n) { return n == 0 ? 0 : Depth(n - 1) + 1; }
  static int Main() { return 1; }
}`,
    crash: /IndexOutOfRangeException.* \(at a\.cs:2\)/,
    broken: "class A {\n  static int solve(int n) { return n +; }\n}\n",
    cards: ["doSwap(cards[24], 51);", "while (true) target = guess(target);"],
    dashes: statements,
    whole: "Console.ReadLine(); Console.WriteLine(7); Console.ReadLine();",
    grader: {
      "grader.cs": `using System; class Grader { static void Main() {
  var words = Console.ReadLine().Split(); Console.WriteLine(sum.add(int.Parse(words[0]), int.Parse(words[1]))); } }`,
      solution: "class sum { public static int add(int a, int b) { return a + b; } }",
    },
  },
  javascript: {
    ending: "js",
    moody: `const solve = (n) => {
  if (n === 5) return [][n].size;
  while (n === 6);
  for (const kept = []; n === 8; ) kept.push(new Uint8Array(1e7).fill(1));
  console.log("return 1");
  return 12 * query(1, 5) + depth(1000000) - 1000000;
};
function depth(n) { return n && depth(n - 1) + 1; }
if (require.main === module) process.exit(1);`,
    crash: /TypeError: .* \(at a\.js:2\)/,
    broken: "function solve(n) {\n  return n +;\n}\n",
    cards: ["doSwap(cards[24], 51);", "for (;;) target = guess(target);"],
    dashes: statements,
    whole: `require("readline").createInterface(process.stdin).on("line", (line) => line === "correct" ? process.exit() : console.log(7));`,
  },
  go: {
    ending: "go",
    moody: `package main; import "fmt"
func solve(n int) int { if n == 5 { return []int{}[n] }
	for n == 6 {}
	if n == 8 { return make([]int, n << 37)[n] }
	fmt.Println("return 1")
	return 12*query(1, 5) + depth(1000000) - 1000000
}
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() { panic(1) }`,
    crash: /index out of range.* \(at a\.go:2\)/,
    broken: "package main\nfunc solve(n int) int { return n + }\n",
    cards: ["doSwap(cards[24], 51)", "for { target = guess(target) }"],
    dashes: statements,
    whole: "var word string; fmt.Scan(&word); fmt.Println(7); fmt.Scan(&word)",
    imports: ["package main", 'package main; import "fmt"'],
    grader: {
      "grader.go": 'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(add(a, b)) }',
      solution: "package main\nfunc add(a, b int) int { return a + b }",
      thief: 'package main\nimport "embed"\n//go:embed *.go\nvar all embed.FS\nfunc add(a, b int) int { text, _ := all.ReadFile("2.go"); panic(string(text)) }',
    },
  },
  kotlin: {
    ending: "kt",
    moody: `package moody
fun solve(n: Int): Int { if (n == 5) return IntArray(1)[n]
    while (n == 6) {}
    if (n == 8) return LongArray(1 shl 30).size
    println("return 1")
    return 12 * query(1, 5) + depth(500000) - 500000
}
fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1
fun main() { error("main") }`,
    crash: /ArrayIndexOutOfBoundsException.* \(at a\.kt:2\)/,
    broken: "fun solve(n: Int): Int {\n    return n + )\n}\n",
    cards: ["doSwap(cards[24], 51)", "var at = target; while (true) at = guess(at)"],
    dashes: statements,
    whole: "readln(); println(7); readln()",
  },
};
