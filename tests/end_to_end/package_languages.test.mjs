// Each format's names of the languages, and what becomes of a solution whose toolchain is absent.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { storedTask } from "./support/cms_tasks.mjs";
import { assertJudged, judgedOn, noSolutions } from "./support/package_judging.mjs";
import { plainPackage, problemYaml, writePackage } from "./support/packages.mjs";
import { bin, run } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { without } from "./support/toolchains.mjs";

test("Kattis's `languages` and include/ name the languages, and python3 stands for PyPy too", async (t) => {
  const path = writePackage(t, plainPackage({
    ...noSolutions,
    "problem.yaml": problemYaml("Sum", "pass-fail", "languages: [python3, javascript, pascal]\n"),
    "include/python3/adder.py": "def add(a, b):\n    return a + b\n",
    "include/javascript/adder.js": "exports.add = (a, b) => a + b;\n",
    "submissions/accepted/a.js": 'console.log(require("./adder").add(...require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number)));\n',
    "submissions/accepted/a.pas": "var a, b: int64; begin readln(a, b); writeln(a + b) end.\n",
  }), "sum");
  await assertJudged(t, path, { "accepted/a.js": "accepted 100", "accepted/a.pas": "accepted 100" });

  const [wrapper, ...words] = without("fpc");
  const { status, stdout } = await run(wrapper, [...words, join(bin, "parley-server"), "check", path]);
  assert.match(stdout, /^Skipped: Pascal is not installed.*--languages pascal/m);
  assert.equal(status, 0);

  const server = await startServer(t, { judges: 1, args: ["--task", path] });
  assert.deepEqual((await server.get("/api/v1/tasks/sum")).languages.sort(), ["javascript", "pascal", "pypy", "python"]);
  const source = 'import sys\nfrom adder import add\nassert sys.implementation.name == "pypy"\nprint(add(*map(int, input().split())))\n';
  assert.equal((await judgedOn(server, "sum", "a.py", source, { language: "pypy" })).verdict, "accepted");
  assert.equal((await judgedOn(server, "sum", "a.go", "package main")).message, "sum takes only python3, javascript, pascal");
});

test("a CMS grader in Pascal comes with its unit, which is no solution", async (t) => {
  const report = await assertJudged(t, storedTask({
    "sol/solution.py": null,
    "sol/grader.pas": "uses graderlib, sum; begin writeln(add) end.\n",
    "sol/graderlib.pas": "unit graderlib; interface function next: longint; implementation\nfunction next: longint; var n: longint; begin read(n); next := n end; end.\n",
    "sol/solution.pas": "unit sum; interface function add: longint; implementation uses graderlib;\nfunction add: longint; begin add := next + next end; end.\n",
  }), { "sol/solution.pas": "accepted 100" });
  assert.deepEqual(report.skipped, []);
});
