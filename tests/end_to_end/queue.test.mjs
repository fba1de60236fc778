// The queue of uploads is fair and bounded, and gives each submission one result whatever happens.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestMinutes, Person, startContest } from "./support/contest.mjs";
import { Desk, heptagon } from "./support/desk.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { parleyServer } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { attemptOf, post, reaching, runSql, select, sleeper, submission, upload } from "./support/uploads.mjs";

// A whole suite of sleeps, which keeps a judge busy for minutes.
async function occupy(server) {
  const receipt = await upload(server, { case: undefined, seconds: 2 });
  await reaching("judging", server, receipt);
  return receipt;
}

test("one user's submissions do not keep another's waiting", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const anas = await Promise.all(Array.from({ length: 10 }, () => upload(server, { seconds: 2 })));
  await reaching("done", server, await upload(server, { name: "bor" }));
  const attempts = await Promise.all(anas.map((receipt) => attemptOf(server, receipt)));
  assert(attempts.filter(({ state }) => state === "done").length < 5);
});

test("a user may have 32 submissions waiting, and others are still taken", async (t) => {
  const server = await startServer(t, { judges: 1 });
  await occupy(server);
  const responses = await Promise.all(Array.from({ length: 35 }, () => post(server, submission())));
  const refused = responses.filter(({ status }) => status !== 202);
  assert.deepEqual(refused.map(({ status, json }) => [status, json.code]), Array(4).fill([429, "limit"]));
  assert.match(refused[0].json.message, /32 submissions waiting/);
  assertHas(await attemptOf(server, responses.find(({ status }) => status === 202).json), { state: "queued" });
  assertHas(await reaching("done", server, await upload(server, { name: "bor" })), { verdict: "accepted" });
});

test("programs that sleep for ever hold every judge, and a right upload still gets its turn", async (t) => {
  const server = await startServer(t, { judges: 2 });
  const sleepers = await Promise.all(["cene", "dana"].map((name) => upload(server, { name, case: undefined, seconds: 9999 })));
  for (const receipt of sleepers) await reaching("judging", server, receipt);
  assertHas(await reaching("done", server, await upload(server)), { verdict: "accepted" });
  for (const receipt of sleepers) {
    const { state, progress } = await attemptOf(server, receipt);
    assert.deepEqual([state, progress < 0.5], ["judging", true]);
  }
});

test("after kill -9, each of 30 acknowledged submissions gets one result, with its original time", async (t) => {
  const server = await startServer(t, { judges: 2 });
  const receipts = await Promise.all(
    Array.from({ length: 30 }, (_, i) => upload(server, { name: `user ${i % 7}`, seconds: i % 10 === 0 ? 2 : 0 })),
  );
  await server.kill();
  assert.notDeepEqual(await select(server.data, "SELECT id FROM attempts WHERE state = 'queued'"), []);
  await server.start();
  for (const receipt of receipts) {
    assertHas(await reaching("done", server, receipt), { ...receipt, state: "done", verdict: "accepted" });
  }
  for (const table of ["judgings", "sessions"]) {
    const rows = await select(server.data, `SELECT attempt FROM ${table}`);
    assert.deepEqual(rows.flat().sort(), receipts.map(({ id }) => id).sort(), table);
  }
});

test("SIGTERM while judging stores no part of a result, and the next server judges again", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const receipt = await occupy(server);
  const next = await upload(server, { name: "bor" });
  assert.equal((await server.stop()).status, 0);
  assert.deepEqual(await server.results(), []);
  assert.deepEqual(await select(server.data, "SELECT starts FROM uploads"), [[0], [0]]);

  // Without its sleeps, so that the test need not wait for them.
  await runSql(server.data, `UPDATE sources SET text = '${sleeper(0)}';`);
  await server.start();
  assert.equal((await reaching("done", server, receipt)).cases.length, 40);
  assertHas(await reaching("done", server, next), { verdict: "accepted" });
});

test("a job that fails three times is a judge_error, and the next one is judged", async (t) => {
  const server = await startServer(t, { judges: 1 });
  await reaching("done", server, await upload(server)); // the language's trial needs the work folder
  const [work, moved] = [join(server.data, "work"), join(server.data, "moved")];
  renameSync(work, moved);
  const desk = new Desk(t, { "a.c": sleeper(0) });
  const words = ["submit", "triangulation", "--stdio", "a.c", "--case", heptagon, "--server", server.url];
  const report = await desk.json(words, 2);
  assertHas(report, { verdict: "judge_error", cases: [] });
  assert.match(report.message, /no fault of this solution/);
  assert.deepEqual(server.log.match(/try \d+ of \d+/g), ["try 1 of 3", "try 2 of 3", "try 3 of 3"]);
  renameSync(moved, work);
  assertHas(await desk.json(words, 0), { verdict: "accepted" });
});

test("a job during which the server has crashed ten times is a judge_error", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const receipt = await occupy(server);
  await server.kill();
  await runSql(server.data, "UPDATE uploads SET starts = 10;");
  await server.start();
  assertHas(await reaching("done", server, receipt), { verdict: "judge_error" });
});

test("a client that waits on a server which has stopped judging is told so", async (t) => {
  const first = await startServer(t, { judges: 1 });
  const { id } = await occupy(first);
  await first.kill();
  const server = await startServer(t, { data: first.data, judges: 0 });
  const { status, stderr } = await new Desk(t).parley(["result", id, "--server", server.url]);
  assert.equal(status, 2);
  assert.match(stderr, /stays in the queue.*--judges 0.*To ask again: .* result /);
});

test("a restart without its flags keeps a package, and judges the uploads that waited for it", async (t) => {
  const tasks = [{ package: writePackage(t, plainPackage(), "sum"), time_limit: 3 }];
  const { server, file, setClock, users: { ana }, organiser } = await startContest(t, { contest: { tasks }, judges: 1 });
  const submit = (text) => ana.upload("", { task: "sum", files: [{ name: "a.py", text }] });
  const rejudged = await submit(sumSolutions.right);
  await organiser.judged(rejudged);
  const queued = await submit(`import time\ntime.sleep(1)\n${sumSolutions.right}`);
  await server.stop();
  setClock(contestMinutes);
  const removal = await parleyServer(["tasks", "remove", "sum", "--data", server.data, "--clock-file", join(file, "../clock")]);
  assert.match(removal.stderr, /1 upload to sum must be judged first/);

  const bare = await startServer(t, { data: server.data, judges: 1 });
  const coach = new Person(bare, { token: organiser.token });
  await coach.act("rejudge");
  for (const receipt of [queued, rejudged]) assertHas(await coach.judged(receipt), { verdict: "accepted" });
  assert.deepEqual(await select(server.data, "SELECT count(*) FROM judgings WHERE report LIKE '%judge_error%'"), [[0]]);
});
