// Guests can neither fill the disk nor push out what accounts store and submit.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { startContest } from "./support/contest.mjs";
import { heptagon, range, resign, startSuite, win } from "./support/moves.mjs";
import { defer, launch } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { post, runSql, select, sleeper, submission } from "./support/uploads.mjs";

const longSeed = { task: "dashed-line", seed: "s".repeat(60_000) };

// Another program keeps a transaction open. Gives the function that ends it.
async function holdDatabase(t, server, sql) {
  const program = "import sqlite3, sys\nd = sqlite3.connect(sys.argv[1])\nd.executescript(sys.argv[2])\nprint(flush=True)\nsys.stdin.read()";
  const holder = launch("python3", ["-c", program, join(server.data, "parley.db"), sql], { keepInput: true });
  defer(t, () => holder.child.kill());
  await eventually(() => holder.output.stdout, "the transaction to begin");
  return () => holder.child.stdin.end();
}

test("a guest's flood stays within its quota in the database and the log, and an account's record stays", async (t) => {
  const { server, users } = await startContest(t, { usernames: ["ana"], args: ["--guest-quota-mib", 0.25] });
  const ana = await users.ana.connect();
  const first = await win(ana);
  const flooder = await server.guest("flooder");
  for (let i = 0; i < 200; i++) await resign(flooder);
  for (let i = 0; i < 20; i++) {
    const leaver = await server.guest("flooder");
    await startSuite(leaver, 1, longSeed);
    leaver.socket.terminate();
  }
  await eventually(async () => (await select(server.data, "SELECT 1 FROM attempts WHERE state = 'playing'")).length === 0, "suites to end");
  const last = await win(ana);

  assert((await select(server.data, "SELECT 1 FROM attempts")).length <= 2);
  assert.deepEqual((await server.results()).map(({ id }) => id).sort(), [first.id, last.id].sort());
  const lines = (await server.stop()).stderr.split("\n");
  const logged = lines.filter((line) => line.includes("flooder"));
  assert(logged.length > 100 && logged.join("\n").length <= 16384, `${logged.length} lines`);
  assert.equal(lines.filter((line) => line.includes("their share of the log")).length, 1);
  assert(lines.some((line) => line.includes(last.id)));
});

test("a write-ahead log that a reader made grow is emptied", async (t) => {
  const server = await startServer(t, { args: ["--guest-quota-mib", 4, "--max-message-bytes", 1 << 21] });
  const walMib = () => statSync(join(server.data, "parley.db-wal")).size / 2 ** 20;
  const letGo = await holdDatabase(t, server, "BEGIN; SELECT count(*) FROM sessions");
  const client = await server.guest();
  const store = async (suite) => {
    await startSuite(client, suite, { ...longSeed, seed: "s".repeat(1 << 19) });
    client.send({ type: "end_suite", suite });
    await client.expect({ type: "suite_result" });
  };
  let suite = 0;
  while (walMib() < 56) await store(++suite);
  // The writer is about to wait for this reader.
  const growing = (async () => {
    for (let i = 0; i < 16; i++) await store(++suite);
  })();
  await eventually(() => walMib() > 64, "the limit");
  letGo();
  await growing;
  assert(walMib() < 32, `${walMib()} MiB`);
});

test("guests who leave faster than the disk takes their records are refused, and accounts are not", async (t) => {
  const { server, users } = await startContest(t, { usernames: ["ana"], args: ["--max-connections", 32] });
  const leavers = await Promise.all(range(8).map(() => server.guest()));
  for (const leaver of leavers) for (const i of range(256)) leaver.send({ type: "start", session: i + 1, ...heptagon });
  for (const leaver of leavers) for (let i = 0; i < 256; i++) await leaver.expect({ type: "invoke" });
  const late = await server.connect();
  const letGo = await holdDatabase(t, server, "BEGIN IMMEDIATE");
  for (const leaver of leavers) leaver.socket.terminate();
  await eventually(async () => /open_sessions 0/.test((await server.request("/metrics")).text), "sessions to end");

  late.send({ type: "hello", protocol: 1, name: "late" });
  assert.match((await late.expect({ type: "error", code: "limit" })).message, /disk is behind/);
  const ana = await users.ana.connect();
  letGo();
  await win(ana);
  await win(await server.guest());
});

test("a queue that guests have filled takes an account's practice and ranked uploads", async (t) => {
  const { server, users } = await startContest(t, { usernames: ["ana"], judges: 1 });
  // These have no source, so they stay in the queue.
  const rows = range(2000).map((i) => `('${i}', 'guest ${i}', 'cards', 'isolated', '', '{}', 'queued', 0)`);
  await runSql(server.data, `INSERT INTO attempts (id, user, task, trust, seed, options, state, created_at) VALUES ${rows}`);
  assertHas(await post(server, submission({ name: "another" })), { status: 429 });
  const receipt = await users.ana.upload(sleeper(0), { ...submission(), contest: undefined });
  assert.equal((await users.ana.judged(receipt)).verdict, "accepted");
  await users.ana.judged(await users.ana.upload(sleeper(0), { stdio: true }));
});
