// A suite over a slow link should cost about as many round trips as its longest case. This plays
// the C++ reference for triangulation through a proxy that delays 50 ms each way.
//
//     node tests/bench/slow_link.mjs
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { parley, root, temporaryFolder } from "../end_to_end/support/programs.mjs";
import { startProxy } from "../end_to_end/support/proxy.mjs";
import { startServer } from "../end_to_end/support/server.mjs";

const delayMs = 50;
const maxRatio = 4;
const solution = join(root, "client/solutions/triangulation/accepted/reference.cpp");

async function timedPlay(url, ...args) {
  const start = performance.now();
  const { status, stdout, stderr } = await parley(["play", "triangulation", solution, "--server", url, "--json", ...args]);
  assert.equal(status, 0, stderr + stdout);
  return { seconds: (performance.now() - start) / 1000, cases: JSON.parse(stdout).cases };
}

test(`a suite takes at most ${maxRatio} times as long as its longest case`, async (t) => {
  const server = await startServer(t);
  const { url } = await startProxy(t, server, { delayMs });

  // The direct run finds the longest case, and leaves both timed runs the same warm caches.
  const { cases } = await timedPlay(server.url, "--seed", "slow");
  const longest = cases.reduce((most, next) => (next.queries > most.queries ? next : most));
  const caseFile = join(temporaryFolder(t), "longest.json");
  writeFileSync(caseFile, JSON.stringify((await server.get(`/api/v1/sessions/${longest.id}`)).case));

  const alone = await timedPlay(url, "--case", caseFile);
  const suite = await timedPlay(url, "--seed", "slow");
  const ratio = suite.seconds / alone.seconds;
  t.diagnostic(`the longest case, of ${longest.queries} queries: ${alone.seconds.toFixed(1)} s`);
  t.diagnostic(`all ${cases.length} cases: ${suite.seconds.toFixed(1)} s, ${ratio.toFixed(2)} times that`);
  assert(ratio <= maxRatio);
});
