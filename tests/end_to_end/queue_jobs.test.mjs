// A server whose jobs go through a real NATS to real workers.
import assert from "node:assert/strict";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { contestId, contestPath, startContest } from "./support/contest.mjs";
import { startNats, startWorker } from "./support/nats.mjs";
import { judgedOn } from "./support/package_judging.mjs";
import { plainPackage, sumSolutions, testData, writePackage } from "./support/packages.mjs";
import { triangulator } from "./support/ranked.mjs";
import { startServer } from "./support/server.mjs";
import { cases } from "./support/solutions.mjs";
import { attemptOf, reaching, select, sleeper, upload } from "./support/uploads.mjs";

const only = (languages, ...more) => ({ args: ["--languages", languages, ...more] });
const waitsSince = (server, receipt, problem) => eventually(async () => (await attemptOf(server, receipt)).problem === problem, problem);

test("a server with no judges of its own", async (t) => {
  const nats = await startNats(t);
  await nats.stop();
  const padding = (letter) => letter.repeat(700_000);
  const large = plainPackage(testData({ "secret/1": [`1 2\n${padding("a")}`, 3], "secret/2": [`3 4\n${padding("b")}`, 7] }));
  const server = await startServer(t, { args: ["--queue", nats.url, "--task", writePackage(t, large, "sum")] });
  const python = startWorker(t, nats, only("python", "--cache-mib", "1"));
  const inC = await upload(server);

  await t.test("keeps an upload while NATS is down, and says why it waits", async () => {
    await waitsSince(server, inC, "no judging machine is connected");
    await python.logs(/cannot be reached; is nats-server running there\?/);
    const run = await server.request("/api/v1/runs", { json: { name: "ana", task: "sum", files: [{ name: "a.py", text: sumSolutions.right }] } });
    assertHas(run.json, { message: "no judging machine is connected" });
  });

  await t.test("a job waits for a worker with its language, and holds up no other", async () => {
    await nats.start();
    await waitsSince(server, inC, "no judging machine has C");
    assert.equal((await judgedOn(server, "sum", "a.py", sumSolutions.right)).verdict, "accepted");
    assert.equal((await attemptOf(server, inC)).state, "queued");
  });

  await t.test("the worker keeps no more of a task's files than it may", () => {
    const kept = readdirSync(python.folder, { recursive: true }).filter((path) => /files\/\w{64}$/.test(path));
    const size = kept.reduce((sum, path) => sum + statSync(join(python.folder, path)).size, 0);
    assert(size > 700_000 && size <= 1 << 20, `${size} bytes`);
  });

  await t.test("a file that is damaged on the server gives no verdict of the solution's", async () => {
    const blobs = join(server.data, readdirSync(server.data).find((name) => name.startsWith("blobs")));
    for (const name of readdirSync(blobs)) {
      if (statSync(join(blobs, name)).size > 700_000) writeFileSync(join(blobs, name), "5 5\n");
    }
    assert.equal((await judgedOn(server, "sum", "a.py", sumSolutions.right)).verdict, "judge_error");
    assert.match(server.log, /the server's copy of \w+ is damaged/);
  });

  await t.test("a worker that is stopped hands its job back, and leaves no file", async () => {
    const first = startWorker(t, nats, only("c"));
    assert.equal((await reaching("done", server, inC)).verdict, "accepted");
    const slow = await upload(server, { seconds: 2 });
    await reaching("judging", server, slow);
    // It is called that as soon as the claim begins.
    await eventually(async () => (await select(server.data, `SELECT 1 FROM uploads WHERE attempt = '${slow.id}' AND open_try IS NOT NULL`)).length > 0, "the claim");
    await first.stop();
    assert.deepEqual(readdirSync(first.folder), []);
    assert.equal((await attemptOf(server, slow)).state, "queued");
    first.start();
    assert.equal((await reaching("done", server, slow)).verdict, "accepted");
    assert.doesNotMatch(server.log, /fell silent/);
  });

  await t.test("a job and a result may be larger than a message", async () => {
    const text = "import sys\nprint(sys.stdin.read().count('x'))\n";
    const report = await judgedOn(server, "sum", "a.py", text, { case: { input: `1 2\n${"x".repeat(3_000_000)}\n` } });
    assert.equal(report.verdict, "wrong_answer");
    const session = await server.get(`/api/v1/sessions/${report.cases[0].id}`);
    assert.match(JSON.stringify(session.transcript), /3000000/);
    assert((await select(server.data, `SELECT length(whole_case) FROM sessions WHERE id = '${session.id}'`))[0][0] > 3_000_000);
  });

  await t.test("a second server on the queue is told to get its own", async () => {
    const second = await startServer(t, { args: ["--queue", nats.url] });
    await eventually(() => second.log.includes("another server uses the queue"), "the warning");
    assert.equal((await reaching("done", server, await upload(server))).verdict, "accepted");
  });
});

test("a contest on a worker", async (t) => {
  const nats = await startNats(t);
  startWorker(t, nats, only("c"));
  const args = ["--queue", nats.url, "--speed-margin", "10000"];
  const { server, users: { ana }, organiser } = await startContest(t, { args });
  const files = [{ name: "a.c", text: triangulator() }];

  await t.test("a ranked upload meets its visible cases, and then its hidden ones", async () => {
    const { json: receipt } = await ana.request("/api/v1/submissions", { json: { task: "triangulation", contest: contestId, files } });
    await eventually(async () => (await select(server.data, `SELECT state FROM attempts WHERE id = '${receipt.id}'`))[0][0] === "done", "both stages");
    const report = await organiser.attempt(receipt);
    assertHas(report, { verdict: "accepted", score: 100 });
    assert(report.cases.some(({ hidden }) => hidden));
  });

  await t.test("a rejudge is previewed", async () => {
    await organiser.act("rejudge", { preview: true });
    await eventually(async () => (await select(server.data, "SELECT count(task_version) FROM previews"))[0][0] === 1, "the preview");
    assert.equal((await organiser.request(`${contestPath}/rejudge`)).status, 200);
    await organiser.act("apply_rejudge");
    assert.equal((await organiser.standings()).rows[0].score, 100);
  });

  await t.test("a run that is stopped frees its judge for the next", async () => {
    const start = async (fields) => `/api/v1/runs/${(await ana.request("/api/v1/runs", { json: { task: "triangulation", ...fields } })).json.id}`;
    const reaches = (state, path) => eventually(async () => (await ana.get(path)).state === state, `a run to be ${state}`);
    const slow = await start({ stdio: true, case: cases.triangulation, files: [{ name: "a.c", text: sleeper(1) }] });
    await reaches("judging", slow);
    assert((await ana.request(`${slow}/stop`, { json: {} })).status < 300);
    await reaches("done", await start({ files }));
    await eventually(async () => (await server.get("/api/v1/judge")).queued === 0, "the queue to empty");
  });
});

test("a server's own judges and a worker share one queue", async (t) => {
  const nats = await startNats(t);
  const worker = startWorker(t, nats, only("c"));
  const server = await startServer(t, { args: ["--queue", nats.url], judges: 1 });
  await worker.joined();
  const receipts = [await upload(server, { seconds: 2 }), await upload(server, { seconds: 2 })];
  await eventually(async () => (await Promise.all(receipts.map((receipt) => attemptOf(server, receipt)))).every(({ state }) => state === "judging"), "both to be judged at once");
  for (const receipt of receipts) assert.equal((await reaching("done", server, receipt)).verdict, "accepted");
  await nats.kill();
  assert.equal((await reaching("done", server, await upload(server))).verdict, "accepted");
});
