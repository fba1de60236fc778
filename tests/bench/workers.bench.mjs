// What workers gain, what their queue costs, and how many results the server can store. The queue has
// keys, as one between machines does. With BENCH_TRIAL=1 it only shows that it works.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "../end_to_end/support/checks.mjs";
import { startContest } from "../end_to_end/support/contest.mjs";
import { range } from "../end_to_end/support/moves.mjs";
import { startNats, startWorker } from "../end_to_end/support/nats.mjs";
import { bin, defer, launch } from "../end_to_end/support/programs.mjs";
import { makeKeys } from "../end_to_end/support/queue_keys.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { reaching, select, upload } from "../end_to_end/support/uploads.mjs";
import { cpuSeconds, interleaved, manyRounds, reportRatio, rounded, secondsOf } from "./support/measure.mjs";
import { unseenReference } from "./support/references.mjs";

const sized = (full, trial) => (process.env.BENCH_TRIAL ? trial : full);

// A server with no judge, and a worker of one judge under each wrapper.
async function startCluster(t, wrappers) {
  const keys = await makeKeys(t);
  const nats = await startNats(t, { args: keys.args.nats });
  const server = await startServer(t, { args: ["--queue", nats.url, ...keys.args.server] });
  const args = [...keys.args.worker, "--languages", "c,cpp"];
  await Promise.all(wrappers.map((wrapper) => startWorker(t, nats, { args, wrapper }).joined()));
  return { server, nats, keys };
}

const submit = (server, file, fields) =>
  upload(server, { files: [unseenReference("triangulation", file)], stdio: false, case: undefined, ...fields });

async function awaitWin(server, { id }, pollMs) {
  let attempt;
  while ((attempt = await server.get(`/api/v1/attempts/${id}`)).state !== "done") await sleep(pollMs);
  assert.equal(attempt.score, 100);
}

function allowedCores() {
  const spans = /^Cpus_allowed_list:\s*(\S+)/m.exec(readFileSync("/proc/self/status", "utf8"))[1].split(",");
  return spans.map((span) => span.split("-").map(Number)).flatMap(([first, last = first]) => range(last - first + 1).map((step) => first + step));
}

test("two workers on a core each, to one", async (t) => {
  const pinned = allowedCores().slice(0, 2).map((core) => ["taskset", "--cpu-list", core]);
  assert.equal(pinned.length, 2, "this needs two cores");
  const uploads = sized(12, 2);
  const aMinute = ({ server }) => async () =>
    (60 * uploads) / (await secondsOf(async () => {
      const receipts = await Promise.all(range(uploads).map((pupil) => submit(server, "reference.cpp", { name: `pupil ${pupil}` })));
      for (const receipt of receipts) await awaitWin(server, receipt, 25);
    }));
  const [one, two] = [await startCluster(t, pinned.slice(1)), await startCluster(t, pinned)];
  const figures = await interleaved({ one: aMinute(one), two: aMinute(two) }, sized(5, 1));
  reportRatio(t, "triangulation in C++", figures.two, figures.one, { unit: "uploads a minute", atLeast: 1.7 });
});

test("from upload to verdict with one worker, to one judge in the server", async (t) => {
  const [own, { server: queued }] = [await startServer(t, { judges: 1 }), await startCluster(t, [[]])];
  for (const file of ["reference.cpp", "reference.c"]) {
    const seconds = (server) => () => secondsOf(async () => awaitWin(server, await submit(server, file), 4));
    const figures = await interleaved({ own: seconds(own), queued: seconds(queued) }, sized(manyRounds, 1));
    reportRatio(t, `triangulation's ${file}`, figures.queued, figures.own, { unit: "s", atMost: 1.1 });
  }
});

test("results that the server stores, from 100 workers that only wait", async (t) => {
  const [workers, waitMs, uploads] = [100, 50, sized(800, 110)];
  const { server, nats, keys } = await startCluster(t, []);
  const { child, output, ended } = launch(join(bin, "bench_stand_ins"), [nats.url, keys.worker, workers, waitMs], { keepInput: true });
  defer(t, () => child.stdin.end() && ended);
  await eventually(() => {
    assert.equal(child.exitCode ?? child.signalCode, null, output.stderr);
    return output.stderr.match(/taking jobs/g)?.length >= workers;
  }, "the stand-ins to join");

  // They hold their first jobs until all are uploaded, so that only the storing is timed.
  let last;
  for (const pupil of range(uploads)) last = await submit(server, "reference.c", { name: `pupil ${pupil}`, seed: "1" });
  await eventually(() => output.stderr.includes("the result is ready"), "the first job to be judged");
  const [start, cpuBefore] = [Date.now(), cpuSeconds(server.pid)];
  child.stdin.write("go\n");
  assert.equal((await reaching("done", server, last)).score, 100);
  const counts = "SELECT count(*), max(judged_at), sum(json_extract(report, '$.score') = 100), (SELECT count(*) FROM sessions) FROM judgings";
  const [stored, end, wins, sessions] = await eventually(async () => (await select(server.data, counts)).find(([count]) => count >= uploads), "all results");
  assert.deepEqual([stored, wins], [uploads, uploads]);
  const cpuMs = (1000 * (cpuSeconds(server.pid) - cpuBefore)) / uploads;
  t.diagnostic(`${rounded((1000 * uploads) / (end - start))} results a second, of ${sessions / uploads} cases each, at ${rounded(cpuMs)} ms of the server's CPU time each`);
  t.diagnostic(`the stand-ins could give ${(1000 * workers) / waitMs} a second`);
});

test("the CPU time of a login", async (t) => {
  const { server, users } = await startContest(t, { usernames: ["ana"] });
  const [{ username, password }, logins, before] = [users.ana, sized(90, 30), cpuSeconds(server.pid)];
  for (let i = 0; i < logins; i++) await server.get("/api/v1/login", { json: { username, password } });
  t.diagnostic(`${rounded((1000 * (cpuSeconds(server.pid) - before)) / logins)} ms`);
});
