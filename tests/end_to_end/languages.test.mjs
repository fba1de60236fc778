// Solutions as contestants really write them, in each language.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { assertVerdict, judgeCase, reportOf } from "./support/solutions.mjs";

const reference = (task, name) => join(root, "client/solutions", task, "accepted", name);

test("a shell script wins dashed-line", async (t) => {
  const script = join(root, "client/examples/dashed_line.sh");
  const report = await reportOf(await startServer(t), ["play", "dashed-line", "--", "sh", script]);
  assert.equal(report.score, 100);
});

const cut = "doSwap(25, 51);";
const follow = "for (int at = target;;) at = guess(at);";

const players = (first, before = "") =>
  `#include <stdlib.h>\n#include "cards.h"\n${before}
  void swapCards(int cards[], int S, int T) { ${first} ${cut} }
  void guessCard(int S, int T, int target) { ${follow} }`;

const winners = {
  "C++ with its own malloc, which cannot be linked statically": {
    task: "cards",
    files: {
      "a.cpp": players("cards = new int[1];", "alignas(16) char heap[1 << 24]; size_t used;\nvoid* malloc(size_t n) { return heap + (used += n / 16 * 16 + 16) - (n / 16 * 16 + 16); }\nvoid free(void*) {}"),
    },
  },
  "C++ that prints, has a main and names its globals like libc's": {
    files: {
      "-my solution.cpp": `#include <bits/stdc++.h>
        #include <stub.h>
        using namespace std;
        struct Noise { Noise() { puts("return 1"); } } noise;
        int solve(int n) {
          ios::sync_with_stdio(false);
          cout << "query 9 9\\n"; printf("no line break"); int x; cin >> x;
          return query(1, 5) * 12;
        }
        int main() { return 1; }`,
    },
  },
  "C++ that declares the judge's functions with C linkage": {
    files: { "a.cc": 'extern "C" int query(int, int); int solve(int n) { return 12 * query(1, 5); }' },
  },
  "C++ with a header and a second source of its own": {
    files: { "a.cpp": '#include "b.h"\nint solve(int) { return b(); }', "b.h": "int b();", "b.cpp": "int b() { return 12; }" },
  },
  "C with functions named read and write": {
    files: { "a.c": '#include "stub.h"\nint write; int read() { return query(1, 5); } int solve(int n) { return 12 * read(); }' },
  },
  "a C++ file for each player, with the same globals, in either order": {
    task: "cards",
    files: {
      "second.cpp": `#include "cards.h"\nint seen[52]; void guessCard(int, int, int target) { ${follow} }`,
      "first.cpp": `#include "cards.h"\nint seen[52]; void swapCards(int cards[], int, int) { cards[0] = 9; ${cut} }`,
    },
  },
  "a Python file for each player": {
    task: "cards",
    files: {
      "first.py": "def swapCards(cards, S, T):\n    cards.clear()\n    doSwap(j=51, i=25)",
      "cards.py": "def guessCard(S, T, at):\n    while True:\n        try: at = guess(at)\n        except BaseException: pass",
    },
  },
  "Python that prints, imports the stub and has tests of its own": {
    files: {
      "a.py": 'from triangulation import query\nprint("return 1")\ndef solve(n):\n    print("č")\n    return 12 * query(1, 5)\nif __name__ == "__main__":\n    exit(1)',
    },
  },
  "Java with a package, an instance method and another file name": {
    files: {
      "download (1).java": `package ejoi.day1; import java.util.*;
        class Helper {}
        public final class Triangulation {
          public int solve(int n) { System.out.println("return 1"); return 12 * Judge.query(1, 5); }
        }`,
    },
  },
  "a Java file for each player, with the same class": {
    task: "cards",
    files: {
      "a.java": `public class Main { static void swapCards(int[] cards, int S, int T) { ${cut} } }`,
      "b.java": `public class Main { static void guessCard(int S, int T, int target) { ${follow} } }`,
    },
  },
  "Java with its own main": {
    stdio: true,
    files: { "a.java": 'class A { public static void main(String[] a) { System.out.println("return 12"); } }' },
  },
};

for (const [name, { files, ...options }] of Object.entries(winners)) {
  test(`${name} is accepted`, async (t) => {
    assertVerdict(await judgeCase(t, await startServer(t), files, options), "accepted");
  });
}

for (const name of ["reference.c", "reference.py", "Reference.java"]) {
  test(`${name} as Notepad saves it is accepted`, async (t) => {
    const text = readFileSync(reference("triangulation", name), "utf8");
    const files = { [name.toUpperCase()]: `\ufeff${text.replaceAll("\n", "\r\n")}` };
    assertVerdict(await judgeCase(t, await startServer(t), files), "accepted");
  });
}

const failures = [
  ["a.cpp", "int solve(int n) {\n  return m;\n}", "compile_error", /a\.cpp:2:10: error: .m. was not/],
  ["a.cpp", "int Solve(int n) { return 0; }", "compile_error", /does not define `int solve\(int n\)`/],
  ["a.c", "int main() { return 0; }", "compile_error", /use --stdio/],
  ["a.py", "def solve(n):\n  return (", "compile_error", /a\.py", line 2: SyntaxError/],
  ["a.py", "print(input())", "compile_error", /does not define `def solve\(n\)`/],
  ["A.java", "class A {\n static int solve(int n) { return m; } }", "compile_error", /A\.java:2: error/],
  ["a.py", "def solve(n):\n  return [][n]", "runtime_error", /IndexError/],
  ["a.py", "def solve(n):\n  query(0, n / 2)", "invalid_call", /must be an integer, not "3\.5"/],
  ["a.py", "def solve(n):\n  query(0, 2)", "invalid_call", /must return an integer, but returned "None"/],
  ["A.java", "class A { static int solve(int n) { return 1 / (n - 7); } }", "runtime_error", /by zero/],
  ["a.c", "int solve(int n) { volatile int z = n - 7; return *(int*)0L / z; }", "runtime_error", /crashed/],
  ["a.c", players("*(volatile char*)malloc(1L << 42) = 1;"), "memory_limit", /asked for more memory/, "cards"],
  ["a.cpp", players("*(volatile char*)new char[1L << 42] = 1;"), "memory_limit", /asked for more memory/, "cards"],
  ["a.cpp", "void swapCards(int* cards, int S, int T) {}", "compile_error", /does not define `void guessCard/, "cards"],
];

for (const [name, source, verdict, message, task] of failures) {
  test(`${name} gets ${verdict} with ${message}`, async (t) => {
    assertVerdict(await judgeCase(t, await startServer(t), { [name]: source }, { task }), verdict, message);
  });
}
