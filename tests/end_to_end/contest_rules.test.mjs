// The rules of ranked attempts and of their scoring.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestId, startContest } from "./support/contest.mjs";
import { closestDiagonal, playCases, range, startSuite } from "./support/moves.mjs";
import { dashesOnlyIf, recordsOf, rowOf, someCases, triangulator } from "./support/ranked.mjs";

const ranked = { type: "start_suite", suite: 1, task: "triangulation", contest: contestId };

test("each remote attempt has fresh secrets, which no seed can choose", async (t) => {
  const { users, organiser } = await startContest(t);
  const secrets = new Set();
  for (const person of [users.ana, users.ana, users.bor]) {
    const { started, verdicts } = await person.play({ indexes: [19] });
    assert.equal(started.seed, "");
    secrets.add(JSON.stringify((await organiser.get(`/api/v1/sessions/${verdicts[0].id}`)).case));
  }
  assert.equal(secrets.size, 3);
  const client = await users.ana.connect();
  for (const choice of [{ seed: "mine" }, { options: { partial_range: 90 } }]) {
    client.send({ ...ranked, ...choice });
    await client.expect({ type: "error", code: "bad_case" });
  }
});

test("all uploads meet the same cases, from one build, and see them only afterwards", async (t) => {
  const { users, organiser, setClock } = await startContest(t, { judges: 1 });
  // The sleep would give a second build another time.
  const stamped = triangulator('fputs(__TIME__, stderr); if (n == 6) sleep(1);');
  const receipts = [await users.ana.upload(stamped), await users.bor.upload("int solve(int n) { return 0; }")];
  const [ana, bor] = [await recordsOf(organiser, receipts[0]), await recordsOf(organiser, receipts[1])];
  assert.equal(ana.length, 40);
  assert.deepEqual(ana.map((record) => record.case), bor.map((record) => record.case));
  assert.match(ana[0].debug_output, /^\d\d:\d\d:\d\d/);
  assert.equal(ana[39].debug_output, ana[0].debug_output);

  const session = (record) => users.ana.request(`/api/v1/sessions/${record.id}`);
  assertHas(await users.ana.attempt(receipts[0]), { score: 50, withheld_cases: 20 });
  assert.doesNotMatch((await session(ana[0])).text, /"(case|transcript|debug_output|answer|cpu_time_ms)"/);
  assert.equal((await session(ana[39])).status, 404);
  setClock(180);
  assert.deepEqual((await session(ana[39])).json, ana[39]);

  await organiser.act("rejudge", { attempt: receipts[0].id });
  const { score, earlier } = await organiser.judged(receipts[0]);
  assert.deepEqual([score, earlier.length, earlier[0].cases[0].id], [100, 1, ana[0].id]);
  assert.equal((await session(ana[0])).status, 200);
});

test("practice never counts, during the contest or after it", async (t) => {
  const { users, organiser, setClock } = await startContest(t);
  for (const minute of [0, 180]) {
    setClock(minute);
    assertHas((await users.ana.play({ contest: undefined, indexes: [0, 39] })).report, { score: 5 });
    assertHas(rowOf(await organiser.standings(), "ana").tasks[0], { score: 0, attempts: 0 });
  }
});

test("of eight attempts that start at once, one opens; and the limit holds", async (t) => {
  const { users } = await startContest(t, { contest: { tasks: [{ id: "triangulation", attempts: 2 }] } });
  const clients = await Promise.all(range(8).map(() => users.ana.connect()));
  for (const client of clients) client.send(ranked);
  const answers = await Promise.all(clients.map(async (client) => (await client.next()).code ?? "open"));
  assert.deepEqual([...answers].sort(), [...Array(7).fill("limit"), "open"]);
  const [winner] = clients.splice(answers.indexOf("open"), 1);
  winner.send({ type: "end_suite", suite: 1 });
  await winner.expect({ type: "suite_result", score: 0 });

  await users.ana.play({ indexes: [] });
  clients[0].send(ranked);
  assert.match((await clients[0].expect({ code: "limit" })).message, /used your 2 attempts/);
  await users.bor.play({ indexes: [] });
});

test("uploads that race keep to the limit, and one that does not compile is free", async (t) => {
  const { users } = await startContest(t, { judges: 1, contest: { tasks: [{ id: "dashed-line", attempts: 1 }] } });
  const task = "dashed-line";
  assertHas(await users.ana.judged(await users.ana.upload("oops", { task })), { verdict: "compile_error" });
  const responses = await Promise.all(range(4).map(() => users.ana.post("void dashedLine(int length) {}", { task })));
  assert.deepEqual(responses.map(({ status }) => status).sort(), [202, 429, 429, 429]);
});

test("cards takes no remote play, except on the honour system, which the standings show", async (t) => {
  for (const [keys, answer] of [[{}, { code: "forbidden" }], [{ honour_system: true }, { type: "suite_started" }]]) {
    const { users, spectator } = await startContest(t, { contest: { tasks: [{ id: "cards", ...keys }] } });
    const client = await users.ana.connect();
    client.send({ ...ranked, task: "cards" });
    await client.expect(answer);
    assert.equal((await spectator.standings()).tasks[0].honour_system, keys.honour_system ?? false);
  }
});

test("the live best goes by visible cases, the final best by all, and equal points share a rank", async (t) => {
  const { users, spectator, setClock } = await startContest(t, { usernames: ["ana", "bor", "cene"] });
  const overall = await users.ana.play({ indexes: someCases(2, 8) });
  const visibly = await users.ana.play({ indexes: someCases(4, 0) });
  await users.bor.play({ indexes: [16, 17, 18, 19] });
  const table = async () => (await spectator.standings()).rows.map(({ rank, username, score }) => [rank, username, score]);
  const queries = ({ verdicts }) => verdicts.reduce((sum, verdict) => sum + verdict.queries, 0);
  assertHas((await users.ana.status()).tasks[0], { score: 10, best_attempt: visibly.id, queries: queries(visibly) });
  assert.deepEqual(await table(), [[1, "ana", 10], [1, "bor", 10], [3, "cene", 0]]);
  setClock(180);
  assertHas((await users.ana.status()).tasks[0], { score: 25, best_attempt: overall.id });
  assert.deepEqual(await table(), [[1, "ana", 25], [2, "bor", 10], [3, "cene", 0]]);
});

test("best-per-subtask scoring adds subtasks of different attempts", async (t) => {
  const task = "dashed-line";
  const { users } = await startContest(t, { judges: 1, contest: { scoring: "best_subtask", tasks: [{ id: task }] } });
  const scores = [];
  for (const text of [dashesOnlyIf("length <= 10"), dashesOnlyIf("length != 5")]) {
    scores.push((await users.ana.judged(await users.ana.upload(text, { task }))).score);
  }
  assert.deepEqual([...scores, (await users.ana.status()).score], [20, 50, 70]);
});

test("a remote attempt that a restart cuts off is not charged", async (t) => {
  const { server, users } = await startContest(t, { contest: { tasks: [{ id: "triangulation", attempts: 1 }] } });
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const client = await users.ana.connect();
    await startSuite(client, 1, ranked);
    await playCases(client, 1, [0], closestDiagonal);
    await server.stop(signal);
    await server.start();
    assertHas((await users.ana.attempts())[0], { state: "interrupted", charged: false });
  }
  assertHas((await users.ana.play({ indexes: [0] })).report, { score: 2.5 });
});
