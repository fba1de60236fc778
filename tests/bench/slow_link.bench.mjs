// A suite over a slow link should cost about as many round trips as its longest case. This plays
// the C++ reference for triangulation through a proxy that delays 50 ms each way.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { parley, root, temporaryFolder } from "../end_to_end/support/programs.mjs";
import { startProxy } from "../end_to_end/support/proxy.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { interleaved, reportRatio, secondsOf } from "./support/measure.mjs";

const delayMs = 50;
const solution = join(root, "client/solutions/triangulation/accepted/reference.cpp");

async function play(url, ...args) {
  const { status, stdout, stderr } = await parley(["play", "triangulation", solution, "--server", url, "--json", ...args]);
  assert.equal(status, 0, stderr + stdout);
  return JSON.parse(stdout).cases;
}

test("a suite over a slow link", async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server, { delayMs });

  const cases = await play(server.url, "--seed", "slow");
  const longest = cases.reduce((most, next) => (next.queries > most.queries ? next : most));
  const caseFile = join(temporaryFolder(t), "longest.json");
  writeFileSync(caseFile, JSON.stringify((await server.get(`/api/v1/sessions/${longest.id}`)).case));

  const times = await interleaved({
    alone: () => secondsOf(() => play(url, "--case", caseFile)),
    suite: () => secondsOf(() => play(url, "--seed", "slow")),
  }, 3);
  reportRatio(t, "to its longest case alone", times.suite, times.alone, { unit: "s", atMost: 4 });
});
