// What a judge's load may change is only how long an upload takes.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { range } from "./support/moves.mjs";
import { judgedOn, noSolutions } from "./support/package_judging.mjs";
import { plainPackage, problemYaml, writePackage } from "./support/packages.mjs";
import { defer, launch } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const adding = (first) => `#include <stdio.h>
#include <time.h>
#include <unistd.h>
int main() { int a, b; scanf("%d %d", &a, &b); if (a == 2) { ${first} } printf("%d\\n", a + b); }`;

async function startSum(t, judges) {
  const yaml = problemYaml("Sum", "pass-fail").replace("time_limit: 2", "time_limit: 0.3\n  time_resolution: 0.1");
  const files = plainPackage({ ...noSolutions, "problem.yaml": yaml });
  return startServer(t, { judges, args: ["--task", writePackage(t, files, "sum")] });
}

test("a busy machine changes no verdict", async (t) => {
  const verdicts = [
    ["while (clock() < CLOCKS_PER_SEC / 5);", "accepted"],
    ["while (clock() < CLOCKS_PER_SEC / 2);", "time_limit"],
    ["usleep(1000000);", "accepted"],
    ["++a;", "wrong_answer"],
    ["no C", "compile_error"],
  ];
  const server = await startSum(t, 2 * verdicts.length);
  await server.get("/api/v1/judge"); // which waits for the trials
  for (const busy of range(availableParallelism()).map(() => launch("timeout", ["120", "sh", "-c", "while :; do :; done"]))) {
    defer(t, () => busy.child.kill());
  }
  const attempts = await Promise.all(verdicts.map(([first]) => judgedOn(server, "sum", "a.c", adding(first))));
  assert.deepEqual(attempts.map(({ verdict }) => verdict), verdicts.map(([, verdict]) => verdict));
});

test("a compiler that waits for input is stopped, and one that reads its empty input goes on", async (t) => {
  const server = await startSum(t, 2);
  const [stuck, empty] = await Promise.all(
    ["/dev/stderr", "/dev/stdin"].map((file) => judgedOn(server, "sum", "a.c", `#include "${file}"\n${adding("")}`)),
  );
  assertHas(stuck, { verdict: "compile_error" });
  assert.match(stuck.message, /the compiler was stuck|Permission denied/);
  assertHas(empty, { verdict: "accepted" });
});
