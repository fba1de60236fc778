// Programs that pass on other judges pass here, and those that fail are told the true cause. Each
// gets the same verdict whether it is played or uploaded.
import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { Desk } from "./support/desk.mjs";
import { assertJudged, checkPackage, judgedOn, noSolutions } from "./support/package_judging.mjs";
import { interactivePackage, plainPackage, problemYaml, testData, writePackage } from "./support/packages.mjs";
import { statusOf } from "./support/processes.mjs";
import { notUnderSanitizer, root } from "./support/programs.mjs";
import { guardsOf } from "./support/sandbox.mjs";
import { startServer } from "./support/server.mjs";
import { assertVerdict, judgeCase, reportOf, writeFiles } from "./support/solutions.mjs";

const filed = (name) => join(root, "tests/end_to_end/cases", name);
const ordinary = (path) => ({ [path.split("/").at(-1)]: readFileSync(filed(`ordinary-programs/submissions/${path}`)) });

const sumPackage = (changes) => ({
  "problem.yaml": `${problemYaml("Sum", "pass-fail").replace("time_limit: 2", "time_limit: 5")}  memory: 256\n`,
  "statement/problem.en.md": "Add.\n",
  ...testData({ "sample/1": ["1 2", 3] }),
  "data/secret/1.in": { link: "../sample/1.in" },
  "data/secret/1.ans": { link: "../sample/1.ans" },
  ...changes,
});

const headers = "fcntl.h signal.h stdio.h stdlib.h sys/mman.h sys/resource.h sys/socket.h sys/wait.h time.h unistd.h";
const c = (body, before = "", name = "a.c") => ({
  [name]: `${headers.replace(/(\S+) ?/g, "#include <$1>\n")}${before}\nint main() { ${body} puts("3"); }`,
});
const cpp = (body, before) => c(body, before, "a.cpp");
const java = (body) => ({ "A.java": `public class A { public static void main(String[] x) throws Exception { ${body} } }` });
const latin = (text) => Buffer.from(text, "latin1");
const javaMain = (body) => `public static void main(String[] x) { ${body} }`;

// Each of `count` processes fills as many of these as it may open.
const hoard = (make, count, bytes) => c(`
  static char block[${bytes}];
  for (int i = 0; i < ${count}; i++) {
    if (fork() != 0) continue;
    for (int j = 0, ends[2]; j < 240 && ${make} == 0; j++) {
      fcntl(ends[1], F_SETFL, O_NONBLOCK);
      while (write(ends[1], block, sizeof block) > 0) {}
      close(ends[1]);
    }
    pause();
  }
  sleep(${bytes === 0 ? 1 : 10});`);

// [name, files, verdict, message]
const programs = [
  ["sizes its input with fstat", ordinary("accepted/fstat.py")],
  ["maps its input", ordinary("accepted/mmap.c")],
  ["advises on its mapped input", { "a.py": `from mmap import *
for advice in MADV_WILLNEED, MADV_SEQUENTIAL, MADV_RANDOM, MADV_NORMAL: mmap(0, 0, prot=PROT_READ).madvise(advice)
print(3)` }],
  ["reopens its standard files", c('if (!freopen(NULL, "rb", stdin) || getchar() != 49 || !freopen(NULL, "wb", stdout)) return 1;')],
  ["reads its input twice", { "a.py": "import sys\ninput()\nsys.stdin.seek(0)\nprint(sum(map(int, input().split())))" }],
  ["uses the files of /dev", { "a.py": `
assert open("/dev/zero", "rb").read(2) == bytes(2) and open("/dev/random", "rb").read(1) and open("/dev/full")
assert open("/dev/fd/0").read() == "1 2\\n"
print("noise", file=open("/dev/stderr", "w"))
print(sum(map(int, open("/dev/stdin").read().split())), file=open("/dev/stdout", "w"))` }],
  ["recurses through 150 MB", ordinary("accepted/stack150.c")],
  ["asks for an endless stack", ordinary("accepted/setrlimit.py")],
  ["looks for EVAL and ONLINE_JUDGE in C", c("", "#if !EVAL || !defined ONLINE_JUDGE\n#error\n#endif")],
  ["has its own use for the name EVAL", cpp("", "enum { EVAL };")],
  ["looks for ONLINE_JUDGE in Python", { "a.py": "import os\nprint(3 if 'ONLINE_JUDGE' in os.environ else 0)" }],
  ["looks for ONLINE_JUDGE in Java", java('System.out.println(System.getProperty("ONLINE_JUDGE") == null ? 0 : 3);')],
  ["is C++ in a .C file", ordinary("accepted/upper.C")],
  ["has a later class with a method named main", ordinary("accepted/Start.java")],
  ["has a main in two classes", { "a.java": `class T { ${javaMain("")} } public class B { ${javaMain("System.out.println(3);")} } class U { ${javaMain("")} }` }],
  ["has a test in the main of its first file", {
    "Adder.java": `class Adder { static int three = 3; ${javaMain("")} }`,
    "Start.java": `class Start { static class In { ${javaMain("System.out.println(Adder.three);")} } }`,
  }],
  ["imports its first file", { "aaa.py": "def main(): pass\nthree = int('3')", "z.py": "import os, aaa\nprint(aaa.three)" }],
  ["has no main in Java", { "A.java": "class A { void main() {} }" }, "compile_error", /no main.*public static void main/],
  ["has one Java array of nearly all its memory", java("byte[] v = new byte[240 << 20]; System.out.println(3 + v[9]);")],
  ["has one Java array of too much", java("byte[] v = new byte[300 << 20];"), "memory_limit"],
  ["runs out in a Java thread", java("new Thread(() -> { byte[] v = new byte[1 << 30]; }).start();"), "memory_limit"],
  ["speaks of memory in Python", ordinary("run_time_error/not_memory.py"), "runtime_error", /ZeroDivision/],
  ["speaks of memory in C++", cpp('fputs("std::bad_alloc\\n", stderr); abort();'), "runtime_error"],
  ["speaks of memory in Java", java('throw new Error("java.lang.OutOfMemoryError");'), "runtime_error"],
  ["is refused memory in Python", { "a.py": "v = [0] * 10 ** 12" }, "memory_limit"],
  ["is refused memory and prints at exit", { "a.py": "import atexit, sys\natexit.register(print, 'bye', file=sys.stderr)\n[0] * 10 ** 12" }, "memory_limit"],
  ["raises its own NoMemoryError", { "a.py": "class NoMemoryError(Exception): pass\nraise NoMemoryError()" }, "runtime_error"],
  ["survives a refusal and divides by zero", c("void* volatile p = malloc(1L << 42); volatile int z = 0; if (!p) return 5 / z;"), "runtime_error"],
  ["is refused memory in C", c("*(volatile char*)malloc(1L << 42) = 1;"), "memory_limit"],
  ["is refused memory in C++", cpp("*(volatile char*)new char[1L << 42] = 1;"), "memory_limit"],
  ["has a 40 GB global", ordinary("rejected/huge_array.cpp"), "memory_limit", /global arrays take 38\d{3} MiB/],
  ["has two 40 GB globals", c("a[getpid()] = b[getpid()];", "volatile int a[10000000000], b[10000000000];"), "memory_limit"],
  ["crashes beside a large global that it never fills", c("a[1] = *(volatile int*)0;", "volatile int a[100000000];"), "runtime_error"],
  ["recurses without end", c("f(1);", "int f(int n) { volatile char b[999]; b[0] = n; return f(n + 1) + b[0]; }"), "memory_limit", /recursion/],
  ["has a local array of 400 MB", cpp("volatile int v[100000000]; v[0] = 1; v[99999999] = 2;"), "memory_limit", /large array/],
  ["has a local array of 1 GB and variable length", c("volatile long n = 1L << 30; volatile char v[n]; v[0] = 1;"), "memory_limit"],
  ["indexes far below a local array", c("volatile int v[9], i = -100000000; v[i] = 1;"), "runtime_error", /SIGSEGV/],
  ["crashes beside a local array that fits", c("volatile char v[200 << 20]; v[(200 << 20) - 1] = *(volatile char*)8;"), "runtime_error", /SIGSEGV/],
  ["crashes in a thread", c("pthread_t t; pthread_create(&t, 0, f, 0); pthread_join(t, 0);", "#include <pthread.h>\nvoid* f(void* p) { return *(void**)p; }"), "runtime_error", /SIGSEGV/],
  ["raises SIGSEGV", c("raise(SIGSEGV);"), "runtime_error", /SIGSEGV/],
  ["hoards memory in sockets", hoard("socketpair(AF_UNIX, SOCK_STREAM, 0, ends)", 8, 65536), "memory_limit"],
  ["opens many empty pipes", hoard("pipe(ends)", 20, 0)],
  ["has a Windows-1250 comment in Python", ordinary("rejected/windows_1250.py"), "compile_error", /\.py:1: .*save the file as UTF-8/],
  ["declares Windows-1250 in Python", { "a.py": latin("# coding: cp1250\nprint(3)  # \x9a") }],
  ["has a Windows-1250 comment in C", { "a.c": latin(`${c("")["a.c"]} // \x9a`) }],
  ["has an initialised array of 400 MB", cpp("", "int v[100000000] = {1};"), "compile_error", /limit of 256 MiB: .*initial values/],
  ["stops and continues its child", c(`
    int child = fork(), status;
    if (child == 0) raise(SIGSTOP), _exit(7);
    if (waitpid(child, &status, WUNTRACED) < 0 || !WIFSTOPPED(status)) return 1;
    kill(child, SIGCONT);
    if (wait(&status) < 0 || WEXITSTATUS(status) != 7) return 2;`)],
];

// [name, files, verdict, message], on a built-in task.
const functions = [
  ["recurses without end in Python", { "a.py": "def solve(n):\n  return solve(n)" }, "runtime_error", /RecursionError/],
  ["has a 40 GB global", { "a.cpp": "int v[100000][100000];\nint solve(int n) { return ++v[n][n]; }" }, "memory_limit"],
  ["has a local array of 2 GB", { "a.cpp": "int solve(int n) { int v[500000000]; int* volatile p = v; return p[n] = n; }" }, "memory_limit"],
  ["prints to /dev/stdout", { "a.py": "def solve(n):\n  print(open('/dev/stdin').read(), file=open('/dev/stdout', 'w'))\n  return 12" }],
  ["works in brief children and ignores SIGCHLD", c("", `int solve(int n) {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 600; i++) { if (fork() == 0) { while (clock() < 2000) {} _exit(0); } wait(0); }
    return 12; }`), "time_limit", /CPU time/],
];

for (const command of ["play", "submit"]) {
  test(`under ${command}, a program that`, async (t) => {
    const server = await startServer(t, { judges: 1, args: ["--task", writePackage(t, sumPackage(), "sum")] });
    for (const [name, files, verdict = "accepted", message] of programs) {
      await t.test(`${name}: ${verdict}`, async (t) => {
        const report = await reportOf(server, [command, "sum", ...writeFiles(t, files)]);
        assertVerdict(report.cases[0] ?? report, verdict, message);
        assert.doesNotMatch(JSON.stringify(report), /internal compiler error/);
      });
    }
    for (const [name, files, verdict = "accepted", message] of functions) {
      await t.test(`solves a built-in task and ${name}: ${verdict}`, async (t) => {
        assertVerdict(await judgeCase(t, server, files, { command }), verdict, message);
      });
    }
  });
}

for (const name of ["include-driver", "validator-reads-dev-stdin"]) {
  test(`the solutions of ${name} get their verdicts`, async (t) => {
    const report = await checkPackage(t, filed(name));
    assert(report.ok && report.submissions.length > 0, JSON.stringify(report.submissions, null, 1));
  });
}

test("the last line of play on a package's samples says that it does not count", async (t) => {
  const server = await startServer(t, { judges: 1, args: ["--task", writePackage(t, sumPackage(), "sum")] });
  const { stdout, stderr } = await new Desk(t, { "a.py": "print(3)" }).parley(["play", "sum", "a.py", "--server", server.url]);
  assert.match(stdout, /: accepted \(on the samples only; it does not count\)\n$/, stderr);
});

test("one read gets all of an input that is larger than a pipe", async (t) => {
  const files = sumPackage({
    ...testData({ "sample/1": ["1".repeat(199_999), 200_000] }),
    "submissions/accepted/a.py": "import os\nprint(len(os.read(0, 1 << 22)))\n",
  });
  await assertJudged(t, files, { "accepted/a.py": "accepted 100" });
});

test("a task's driver runs whatever it and the upload are named, and its library does not", async (t) => {
  const files = sumPackage({
    "include/java/Grader.java": `public class Grader { ${javaMain("System.out.println(Main.three());")} }`,
    "include/python3/library.py": "three = 3\nif __name__ == '__main__':\n  print('a test')\n",
    "submissions/accepted/Main.java": `class Main { static int three() { return 3; } ${javaMain("")} }`,
    "submissions/accepted/z.py": "import library\nprint(library.three)\n",
    "submissions/compile_error/a.java": `// @EXPECTED_RESULTS@: COMPILER-ERROR\npublic class Grader { ${javaMain("System.out.println(3);")} }`,
  });
  const expected = { "accepted/Main.java": "accepted 100", "accepted/z.py": "accepted 100", "compile_error/a.java": "compile_error 0" };
  await assertJudged(t, files, expected);
});

test("the standard files of the sandbox", async (t) => {
  const late = interactivePackage({
    ...noSolutions,
    "output_validator/validator.py": "import os, sys\nprint(3, flush=True)\nos.close(1)\nsys.exit(42 if open('/dev/stdin').read() == '3\\n' else 43)\n",
  });
  const folders = [writePackage(t, sumPackage(), "sum"), writePackage(t, late, "late")];
  for (const folder of folders) chmodSync(dirname(folder), 0o755);
  const guard = await guardsOf(t, folders.flatMap((folder) => ["--task", folder]));

  await guard("give a program its input, and no way to change it or find more", async (t, server) => {
    const source = `import mmap, os
def is_refused(attempt):
    try: attempt()
    except OSError: return True
assert all(map(is_refused, [
    lambda: os.write(0, b"9"), lambda: os.ftruncate(0, 0), lambda: mmap.mmap(0, 0), lambda: os.fchmod(0, 0o666),
    lambda: open("/dev/stdin", "r+"), lambda: os.truncate("/dev/stdin", 0), lambda: os.link("/dev/fd/0", "/tmp/input"),
    lambda: open("/dev/fd/note", "w")]))
assert all(os.path.exists(f"/dev/fd/{number}") == (number < 3) for number in range(20))
assert is_refused(lambda: os.listdir("/dev/fd/../..")) or "program" in os.listdir("/dev/fd/../..")
print(sum(map(int, open("/dev/stdin").read().split())))`;
    const report = await judgedOn(server, "sum", "a.py", source);
    assert.equal(report.verdict, "accepted", JSON.stringify(report));
  });

  await guard("may be opened after the other side has closed them", async (t, server) => {
    const source = "import time\ntime.sleep(0.3)\nopen('/dev/stdout', 'w').write(open('/dev/stdin').read())\n";
    const report = await judgedOn(server, "late", "a.py", source);
    assert.equal(report.verdict, "accepted", JSON.stringify(report));
  });
});

test("the server holds no copy of a case's input", notUnderSanitizer("it keeps freed memory"), async (t) => {
  const mib = 64;
  // Line ends fall on the border of any block that is a power of two.
  const files = plainPackage({ ...noSolutions, "data/secret/1.in": `x${`${"y".repeat(1022)}\r\n`.repeat(mib << 10)}`,
    "data/secret/1.ans": `${1 + 1023 * (mib << 10)}\n`, "data/sample/1.ans": "4\n", "data/secret/2.ans": "5\n" });
  const server = await startServer(t, { judges: 1, args: ["--task", writePackage(t, files, "size")] });
  const peakMib = () => statusOf(server.pid, "VmHWM") / 1024;
  const before = peakMib();
  const report = await judgedOn(server, "size", "a.py", "import sys\nprint(len(sys.stdin.buffer.read()))\n");
  assert.equal(report.verdict, "accepted", JSON.stringify(report));
  assert(peakMib() - before < mib / 2, `it grew from ${before} MiB to ${peakMib()}`);
});
