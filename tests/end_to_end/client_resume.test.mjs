// The `parley` program on a network that cuts its connections.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { taskIds } from "./support/moves.mjs";
import { assertRefused, play, playJson } from "./support/play.mjs";
import { parley } from "./support/programs.mjs";
import { startProxy } from "./support/proxy.mjs";
import { startServer } from "./support/server.mjs";

// Sizes from 64 bytes to 256 KiB, with each power of two as likely as the next. So cuts fall in
// handshakes and greetings as well as in play.
function randomSizes(seed) {
  let draws = 0;
  return () => {
    const fraction = createHash("sha256").update(`${seed} ${++draws}`).digest().readUInt32BE() / 2 ** 32;
    return Math.floor(2 ** (6 + 12 * fraction));
  };
}

const outcome = ({ score, groups, cases }) => ({
  score,
  groups,
  cases: cases.map(({ verdict, score, queries, calls }) => ({ verdict, score, queries, calls })),
});

// Plays cards through a proxy that goes down in the middle of the suite.
async function playIntoOutage(t, server) {
  const proxy = await startProxy(t, server, { cutAfter: () => (proxy.cuts === 0 ? 40_000 : Infinity) });
  proxy.staysDown = true;
  const ended = play(proxy.url, "cards");
  await eventually(() => proxy.cuts > 2, "the client to try again");
  return { proxy, ended };
}

for (const task of taskIds) {
  test(`random cuts change no score and no count of queries: ${task}`, async (t) => {
    const server = await startServer(t);
    const proxy = await startProxy(t, server, { cutAfter: randomSizes(task) });
    const direct = await playJson(server.url, task, "--seed", "cuts");
    const cut = await playJson(proxy.url, task, "--seed", "cuts", "--name", "cut");
    assert.deepEqual(outcome(cut), outcome(direct));
    assert(proxy.cuts >= 5, `only ${proxy.cuts} cuts`);
    t.diagnostic(`${proxy.cuts} cuts`);
  });
}

test("a GET is sent again when it is cut", async (t) => {
  const cutAfter = () => (proxy.cuts < 4 ? 300 : Infinity);
  const proxy = await startProxy(t, await startServer(t), { cutAfter });
  assertHas(await parley(["tasks", "--server", proxy.url]), { status: 0 });
  assert.equal(proxy.cuts, 4);
});

test("play goes on when the network is back", async (t) => {
  const { proxy, ended } = await playIntoOutage(t, await startServer(t));
  proxy.staysDown = false;
  assertHas(await ended, { status: 0, stderr: "" });
});

test("a server that has restarted gets one sentence", async (t) => {
  const server = await startServer(t);
  const { proxy, ended } = await playIntoOutage(t, server);
  await server.restart();
  proxy.staysDown = false;
  assertRefused(await ended, /was lost: the server has restarted/);
});

test("a server that stays away gets one sentence", async (t) => {
  const { ended } = await playIntoOutage(t, await startServer(t, { args: ["--resume-time", 1] }));
  assertRefused(await ended, /was lost: the server did not come back within 1 s/);
});
