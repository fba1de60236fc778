// Which worker gets which job, and what organisers, students and Prometheus see of that.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { startNats, startWorker } from "./support/nats.mjs";
import { contestPath, startContest } from "./support/contest.mjs";
import { parleyServer, root, temporaryFolder } from "./support/programs.mjs";
import { triangulator } from "./support/ranked.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";
import { attemptOf, post, reaching, submission, upload } from "./support/uploads.mjs";

async function workersText(server, ...args) {
  const { status, stdout, stderr } = await parleyServer(["workers", "--data", server.data, ...args]);
  assert.equal(status, 0, stderr);
  return stdout;
}

function overviewOnce(server, holds) {
  return eventually(async () => {
    const overview = JSON.parse(await workersText(server, "--json"));
    assertFits("workers", overview);
    return holds(overview, Object.fromEntries(overview.workers.map((worker) => [worker.name, worker]))) && overview;
  }, `the workers to be so that ${holds}`);
}

const practice = { contest: undefined, params: { n: 7 } };
const offered = async (server) => (await server.get("/api/v1/judge")).languages.map(({ id }) => id);

test("with no queue, `workers` shows the server's own judges, and only while it runs", async (t) => {
  const server = await startServer(t, { judges: 1 });
  await reaching("done", server, await upload(server));
  await reaching("judging", server, await upload(server, { case: undefined, seconds: 2 }));
  await upload(server);
  const { workers, wait_seconds } = await overviewOnce(server, ({ queued }, own) => queued === 2 && own.server.busy === 1);
  assertHas(workers[0], { name: "server", takes: "all", judges: 1, finished: 1 });
  assert(wait_seconds > 0);
  assert.match(await workersText(server), /^server +all +1 of 1 +1 .*\nIn the queue: 2 jobs, .* Expected wait: \d+ s/m);
  await server.kill();
  const { status, stderr } = await parleyServer(["workers", "--data", server.data]);
  assert.deepEqual([status, /no server is running/.test(stderr)], [2, true]);
});

test("/metrics is for organisers and for the server's own machine, which a proxy's clients are not", async (t) => {
  const { server, organiser, users } = await startContest(t, { usernames: ["ana"] });
  // Unlike fetch, this can set Host.
  const statusWith = (headers) =>
    new Promise((resolve, reject) => get(`${server.url}/metrics`, { headers }, (response) => resolve(response.resume().statusCode)).on("error", reject));
  const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });
  for (const proxy of [{ "x-forwarded-for": "192.0.2.7" }, { forwarded: "for=192.0.2.7" }, { host: "judge.example.org" }]) {
    const statuses = await Promise.all([{}, bearer(users.ana), bearer(organiser)].map((login) => statusWith({ ...proxy, ...login })));
    assert.deepEqual(statuses, [401, 403, 200]);
  }
  const ofHiddenCases = /hidden_jobs|busy|worker_jobs|expected_wait/;
  for (const asker of [server, users.ana]) {
    const { text } = await asker.request("/metrics");
    assert.match(text, /^parley_queued_jobs 0$/m);
    assert.doesNotMatch(text, ofHiddenCases);
  }
  assert.match((await organiser.request("/metrics")).text, /^parley_queued_hidden_jobs 0$/m);
});

const named = (t, nats, name, languages, env) => startWorker(t, nats, { args: ["--name", name, "--languages", languages], env });

// The environment of a machine whose JavaScript says that it is this version, or with none, lacks it.
function withJavaScript(t, version) {
  const folder = temporaryFolder(t);
  const compiler = join(folder, "node");
  if (version) writeFileSync(compiler, `#!/bin/sh\necho v${version}\n`, { mode: 0o755 });
  const file = readFileSync(join(root, "server/languages/javascript.toml"), "utf8");
  writeFileSync(join(folder, "javascript.toml"), file.replace('compiler = "node"', `compiler = "${compiler}"`).replaceAll("{{compiler}}", "node"));
  return { PARLEY_LANGUAGES: folder };
}

test("a worker with another toolchain gets only practice, and each result names its worker to organisers", async (t) => {
  const nats = await startNats(t);
  const oddName = 'odd "one" \\ <b>';
  named(t, nats, oddName, "c,js", withJavaScript(t, "20.1.0"));
  const { server, organiser, users, setClock } = await startContest(t, { usernames: ["ana"], args: ["--queue", nats.url, "--speed-margin", 10000], env: withJavaScript(t, "18.19.0") });
  const reason = "its JavaScript is 20.1, and that of the server is 18.19";
  await overviewOnce(server, ({ workers }) => workers[0]?.takes === "practice" && workers[0].reasons.includes(reason));
  assert((await workersText(server)).includes(`${oddName} gets no ranked jobs: ${reason}\n`));
  assert.match((await server.request("/metrics")).text, /^parley_worker_takes_ranked\{worker="odd \\"one\\" \\\\ <b>",id="\w+"\} 0$/m);

  const ranked = await users.ana.upload(triangulator());
  assertHas(await organiser.judged(await users.ana.upload(triangulator(), practice)), { verdict: "accepted", worker: oddName });
  assertHas(await users.ana.attempt(ranked), { state: "queued" });
  const even = named(t, nats, "even", "c");
  assertHas(await organiser.judged(ranked), { score: 100, worker: "even", hidden_worker: "even" });
  const { attempts } = await organiser.get(`${contestPath}/export/attempts.json`);
  assertHas(attempts[0], { worker: "even", hidden_worker: "even" });
  await overviewOnce(server, (_, { even }) => even?.takes === "all" && even.finished === 2);
  assertFits("workers", await organiser.get("/api/v1/workers"));

  await even.stop();
  setClock(200);
  assert.doesNotMatch(JSON.stringify(await users.ana.attempt(ranked)), /worker/);
  const upsolve = await users.ana.upload(triangulator(), { contest: undefined });
  assertHas(upsolve, { upsolves: "friday" });
  await organiser.act("rejudge", { preview: true });
  await organiser.judged(await users.ana.upload(triangulator(), practice));
  assertHas(await organiser.attempt(upsolve), { state: "queued" });
  named(t, nats, "late", "c");
  assertHas(await organiser.judged(upsolve), { worker: "late" });
  await eventually(async () => (await organiser.request(`${contestPath}/acts`, { json: { action: "apply_rejudge" } })).status === 200, "the preview");
  const rejudged = await organiser.attempt(ranked);
  assert.deepEqual([rejudged.worker, rejudged.earlier[0].worker], ["late", "even"]);
});

test("students are offered the workers' languages, and a job waits for a worker that has its own", async (t) => {
  const nats = await startNats(t);
  const server = await startServer(t, { args: ["--queue", nats.url], env: withJavaScript(t) });
  const inJavaScript = { files: [{ name: "a.js", text: 'console.log("return 12");' }] };
  const [first, second] = [await upload(server, inJavaScript), await upload(server, inJavaScript)];
  named(t, nats, "only c", "c");
  await reaching("done", server, await upload(server));
  assert.deepEqual(await offered(server), ["c"]);
  assertHas(await attemptOf(server, second), { state: "queued", ahead: 1 });
  const inPython = submission({ files: [{ name: "a.py", text: "" }] });
  await eventually(async () => /no judging machine has Python/.test((await post(server, inPython)).text), "Python to be refused");

  named(t, nats, "only js", "js");
  for (const receipt of [first, second]) assertHas(await reaching("done", server, receipt), { verdict: "accepted" });
  assert.deepEqual(await offered(server), ["c", "javascript"]);
  assert.deepEqual((await server.get("/api/v1/tasks/triangulation/starters")).starters.map(({ language }) => language), ["c", "javascript"]);
});

test("speed is compared with the server's best, or with the worker that the operator names", async (t) => {
  const nats = await startNats(t);
  named(t, nats, "lab", "c");
  const start = (data, ...args) => startServer(t, { data, judges: 1, args: ["--queue", nats.url, ...args] });
  const first = await start(undefined, "--speed-margin", 100);
  await overviewOnce(first, (_, { lab }) => lab?.takes === "all");
  await first.stop();
  const file = join(first.data, "reference-machine.json");
  const kept = JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(file, JSON.stringify({ ...kept, machine: { ...kept.machine, speed: kept.machine.speed * 4 } }));

  const faster = await start(first.data);
  await overviewOnce(faster, (_, { lab }) => lab?.takes === "practice" && /0\.\d+ times as fast as the server, and the margin is 25%/.test(lab.reasons[0]));
  await faster.stop();
  const byWorker = await start(first.data, "--reference-worker", "lab");
  assertHas(await overviewOnce(byWorker, (_, { lab }) => lab?.takes === "all" && lab.speed > 0.97), { reference: "the worker lab" });
});
