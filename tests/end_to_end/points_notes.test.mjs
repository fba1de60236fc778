// What `parley` and the API say of a contest's points is so for its tasks.
import assert from "node:assert/strict";
import { test } from "node:test";

import { halfSolution, halfTask, nearMissChecker } from "../browser/support/olympiad_tasks.mjs";
import { startContest } from "./support/contest.mjs";
import { Desk } from "./support/desk.mjs";
import { writePackage } from "./support/packages.mjs";

test("a package hides no case, and its subtask that earns a part was not lost", async (t) => {
  const half = halfTask("n / 2", { "check/checker.c": nearMissChecker, "gen/GEN": "#ST: 200\n7\n2\n" });
  const { users } = await startContest(t, { contest: { tasks: [{ package: writePackage(t, half, "half") }] }, minute: 1, judges: 1 });
  const desk = await new Desk(t, { "half.c": halfSolution("(n + 1) / 2") }).logIn(users.ana);

  const { stdout } = await desk.parley(["submit", "half", "half.c", "--contest", "friday"]);
  assert.match(stdout, /100\.00 \/ 200 +1\/2/);
  assert.doesNotMatch(stdout, /all-or-nothing|skipped|the rest/i);
  for (const command of ["status", "standings"]) {
    const printed = (await desk.parley([command])).stdout;
    assert.match(printed, /100\.00/);
    assert.doesNotMatch(printed, /hidden/);
  }
  const [task] = (await users.ana.standings()).tasks;
  assert.deepEqual([task.max_score, task.has_hidden_cases], [200, undefined]);
});
