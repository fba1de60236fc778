// Uploads through a real NATS while its parts fail. QUEUE_SEED picks other failures at other moments.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chanceFrom } from "./support/chance.mjs";
import { eventually } from "./support/checks.mjs";
import { startNats, startWorker } from "./support/nats.mjs";
import { uploadTo } from "./support/package_judging.mjs";
import { guessSolutions, interactivePackage, plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { descendantsOf } from "./support/processes.mjs";
import { startServer } from "./support/server.mjs";
import { cases } from "./support/solutions.mjs";
import { attemptOf, reaching, select } from "./support/uploads.mjs";

const seed = process.env.QUEUE_SEED ?? "parley";
const uploadCount = 200;

// No two are alike, and most show their number in their result, so results cannot be mixed up unseen.
function uploadNumber(number) {
  const kinds = [
    ["sum", "a.py", sumSolutions.right],
    ["sum", "a.py", `print(${number})\n`],
    ["sum", "a.py", `raise SystemExit(${1 + (number % 100)})\n`],
    ["guess", "a.py", guessSolutions.right],
    ["guess", "a.py", `input()\nprint("guess ${number}")\n`],
    ["triangulation", "a.c", `#include <stdio.h>\nint main() { puts("return ${number}"); }\n`, { stdio: true, case: cases.triangulation }],
    ["sum", "a.c", `int main() { return missing_${number}; }\n`],
  ];
  const [task, name, text, fields] = kinds[number % kinds.length];
  return [task, name, text, { name: `pupil${number}`, ...fields }];
}

const varying = new Set(["id", "cpu_time_ms", "peak_memory_kib", "seed"]);
const reportsOf = async (server) => {
  const rows = await select(server.data, `SELECT user, report, (SELECT count(*) FROM sessions WHERE sessions.attempt = attempts.id)
    FROM attempts LEFT JOIN judgings ON judgings.attempt = attempts.id ORDER BY attempts.number`);
  return rows.map(([user, report, sessions]) => ({ user, sessions, report: JSON.parse(report, (key, value) => (varying.has(key) ? undefined : value)) }));
};

async function frozenFor(ms, pid) {
  process.kill(pid, "SIGSTOP");
  await sleep(ms);
  process.kill(pid, "SIGCONT");
}

test(`200 uploads each get the embedded judge's result, whatever fails (seed ${seed})`, async (t) => {
  const tasks = ["--task", writePackage(t, plainPackage(), "sum"), "--task", writePackage(t, interactivePackage(), "guess")];
  const nats = await startNats(t);
  const workers = [1, 2, 3].map((number) => startWorker(t, nats, { args: ["--name", `w${number}`, "--languages", "c,python"] }));
  const [server, embedded] = await Promise.all([startServer(t, { args: [...tasks, "--queue", nats.url] }), startServer(t, { args: tasks, judges: 1 })]);
  await Promise.all(workers.map((worker) => worker.joined()));

  const { below, pick } = chanceFrom(seed);
  const restart = async (part, signal, meanwhile = () => {}) => {
    await part.stop(signal);
    meanwhile();
    await sleep(below(500));
    await part.start();
  };
  const toWorker = (fail) => async () => {
    const worker = pick(workers);
    await worker.joined();
    await fail(worker);
  };
  // The long freezes outlast the ack wait. A worker's first process only watches over its second.
  const failures = Object.entries({
    "a worker is killed": toWorker((worker) => restart(worker, "SIGKILL")),
    "another is killed": toWorker((worker) => restart(worker, "SIGKILL")),
    "a worker is restarted": toWorker((worker) => restart(worker, "SIGTERM")),
    "a worker freezes": toWorker((worker) => frozenFor(6500, descendantsOf(worker.pid)[0])),
    "NATS is killed": () => restart(nats, "SIGKILL"),
    "NATS is restarted": () => restart(nats, "SIGINT"),
    "NATS freezes": () => frozenFor(5500, nats.pid),
    "NATS loses its storage": () => restart(nats, "SIGKILL", nats.deleteStorage),
    "the server is killed": () => restart(server, "SIGKILL"),
    "the server is restarted": () => restart(server, "SIGTERM"),
    "the server freezes": () => frozenFor(1000 + below(3000), server.pid),
  });

  const references = [];
  for (let number = 0; number < uploadCount; number++) references.push(await uploadTo(embedded, ...uploadNumber(number)));
  const receipts = [];
  const waiting = async () => (await server.get("/api/v1/judge")).queued;
  while (failures.length > 0) {
    const [[name, fail]] = failures.splice(below(failures.length), 1);
    const count = Math.ceil((uploadCount - receipts.length) / (failures.length + 1));
    for (let i = 0; i < count; i++) receipts.push(await uploadTo(server, ...uploadNumber(receipts.length)));
    const left = 8 + below(8);
    await eventually(async () => (await waiting()) <= left, "the queue to shorten");
    t.diagnostic(`${name}, with ${await waiting()} in the queue`);
    await fail();
  }
  for (const receipt of receipts) await reaching("done", server, receipt);
  for (const receipt of references) await reaching("done", embedded, receipt);

  const reports = await reportsOf(server);
  assert.equal(reports.length, uploadCount);
  assert.deepEqual(reports, await reportsOf(embedded));
  assert.deepEqual(new Set(reports.map(({ report }) => report.verdict)), new Set(["accepted", "wrong_answer", "runtime_error", "compile_error"]));
});

test("a job that takes its workers with it ends as a judge_error, and the next is judged", async (t) => {
  const nats = await startNats(t);
  const start = (name) => startWorker(t, nats, { args: ["--name", name, "--languages", "python"] });
  let worker = start("w1");
  const server = await startServer(t, { args: ["--task", writePackage(t, plainPackage(), "sum"), "--queue", nats.url] });
  const receipt = await uploadTo(server, "sum", "a.py", "import time\ntime.sleep(60)\n");
  for (const number of [1, 2, 3]) {
    await worker.joined();
    await reaching("judging", server, receipt);
    await worker.kill();
    worker = start(`w${number + 1}`);
    await eventually(() => server.log.includes(`the worker w${number} fell silent`), "the loss to be seen");
  }
  assert.equal((await reaching("done", server, receipt)).verdict, "judge_error");
  assert.match(server.log, /3 workers were lost while they judged it/);
  const next = await uploadTo(server, "sum", "a.py", sumSolutions.right);
  await reaching("done", server, next);
  assert.equal((await attemptOf(server, next)).verdict, "accepted");
});
