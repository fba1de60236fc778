// How soon uploads get their verdicts, beside an earlier release, which scripts/bench builds.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { range, taskIds } from "../end_to_end/support/moves.mjs";
import { root } from "../end_to_end/support/programs.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { post } from "../end_to_end/support/uploads.mjs";
import { interleaved, reportRatio, secondsOf } from "./support/measure.mjs";
import { unseenReference } from "./support/references.mjs";

const files = { C: "reference.c", "C++": "reference.cpp", Python: "reference.py", Java: "Reference.java" };
const rounds = 3;

async function win(server, task, file, name, pollMs) {
  let attempt = (await post(server, { name, task, files: [unseenReference(task, file)] })).json;
  while (attempt.state !== "done") {
    await sleep(pollMs);
    attempt = await server.get(`/api/v1/attempts/${attempt.id}`);
  }
  assert.equal(attempt.score, 100);
}

// Gives the seconds that `work` takes on each of the two servers, round by round.
async function compare(t, used, work) {
  const judges = availableParallelism();
  const ours = await startServer(t, { judges });
  const baseline = await startServer(t, { judges, program: join(root, "build-baseline/build/bin/parley-server") });
  // A language's first upload also pays for its trial.
  for (const file of used) await Promise.all([ours, baseline].map((server) => win(server, "triangulation", file, "ana", 200)));
  const timed = (server) => () => secondsOf(() => work(server));
  return interleaved({ ours: timed(ours), baseline: timed(baseline) }, rounds, { isWarm: true });
}

for (const [language, atMost] of Object.entries({ C: 0.25, Python: 0.15, Java: 0.25 })) {
  test(`from upload to verdict, cards in ${language}`, async (t) => {
    const { ours, baseline } = await compare(t, [files[language]], (server) => win(server, "cards", files[language], "ana", 20));
    reportRatio(t, "to the baseline", ours, baseline, { unit: "s", atMost });
  });
}

test("30 uploads at once, of each task and language in turn", async (t) => {
  const names = Object.values(files);
  const { ours, baseline } = await compare(t, names, (server) =>
    Promise.all(range(30).map((i) => win(server, taskIds[i % taskIds.length], names[i % names.length], `pupil ${i}`, 200))),
  );
  const perMinute = (times) => times.map((seconds) => (30 * 60) / seconds);
  reportRatio(t, "to the baseline", perMinute(ours), perMinute(baseline), { unit: "a minute", atLeast: 2.5 });
});
