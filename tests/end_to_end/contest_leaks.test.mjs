// Two contests that differ only in what is secret must look the same to those who may not know it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { contestPath, startContest } from "./support/contest.mjs";
import { closestDiagonal, playCases, range, startSuite } from "./support/moves.mjs";
import { onlyHidden, recordsOf, someCases, triangulator } from "./support/ranked.mjs";
import { routesInSource } from "./support/routes.mjs";
import { runSql } from "./support/uploads.mjs";

const idKeys = new Set(["id", "attempt", "best_attempt", "draft_key"]);
const withoutIds = (value) => JSON.parse(JSON.stringify(value), (key, field) => (idKeys.has(key) ? "ID" : field));

// The answers of every GET route. `ids` has those of attempts and sessions, known to the viewer or not.
async function viewOf(person, { attempts = [], sessions = [] }) {
  const values = { "attempts/:id": attempts, "sessions/:id": sessions, "tasks/:id": ["triangulation"] };
  const view = [];
  for (const route of routesInSource().filter((route) => route.startsWith("GET "))) {
    const pattern = route.slice(4).replace("/api/v1/contests/:contest", contestPath);
    const ids = Object.entries(values).find(([part]) => pattern.includes(part))?.[1] ?? ["none"];
    for (const id of ids) {
      const { status, json, text } = await person.request(pattern.replace(":id", id));
      // The two solutions do differ, and an author knows their own.
      if (route.endsWith("/source") && status === 200) continue;
      view.push({ route, status, body: json ?? text.replace(/^parley_connections .*$/m, "") });
    }
  }
  return withoutIds(view);
}

// What each of the three outsiders sees, and what the organiser does.
async function viewsOf({ users, spectator, organiser }, attempts) {
  const sessions = [];
  for (const attempt of attempts) {
    const { cases } = await organiser.attempt(attempt);
    sessions.push(...[cases[0], cases[19], ...cases.slice(20)].map(({ id }) => id));
  }
  const ids = { attempts: attempts.map(({ id }) => id), sessions };
  const outside = [];
  for (const person of [users.ana, users.bor, spectator]) outside.push(await viewOf(person, ids));
  return { outside, truth: (await organiser.attempts()).map(({ score }) => score) };
}

test("hidden results of remote play show on no route and in no message", async (t) => {
  // The adversary makes the cases of both contests alike.
  const contest = { tasks: [{ id: "triangulation", options: { adversary: true } }] };
  const world = async (hiddenPlayer) => {
    const hall = await startContest(t, { contest });
    const client = await hall.users.ana.connect();
    const started = await startSuite(client, 1, { task: "triangulation", contest: "friday" });
    const verdicts = [];
    for (const index of range(40)) {
      verdicts.push(...(await playCases(client, 1, [index], index < 20 ? closestDiagonal : hiddenPlayer)));
    }
    const messages = withoutIds([client.welcome, started, verdicts, await client.next()]);
    return { messages, ...(await viewsOf(hall, [started])) };
  };
  const right = await world(closestDiagonal);
  const wrong = await world(function* () {
    return yield ["query", 0, 2];
  });
  assert.deepEqual([right.truth, wrong.truth], [[100], [50]]);
  assert.deepEqual(wrong.messages, right.messages);
  assert.deepEqual(wrong.outside, right.outside);
});

test("an upload that fails on hidden cases only, fast or slowly, gets the same feedback and holds up none", async (t) => {
  const world = async (fast, slow) => {
    const hall = await startContest(t, { judges: 1 });
    const { server, users, organiser } = hall;
    await runSql(server.data, `UPDATE ranked_key SET key = '${"5a".repeat(32)}'`);
    const first = await users.ana.upload(triangulator());
    const when = onlyHidden(await recordsOf(organiser, first));
    const failed = await users.ana.upload(triangulator(`if (${when}) ${fast};`));
    await organiser.judged(failed);
    const stalled = await users.ana.upload(triangulator(`if (${when}) ${slow};`));
    const next = await users.bor.upload("int solve(int n) { return 0; }");
    const feedback = withoutIds([await users.ana.judged(stalled), await users.bor.judged(next)]);
    const { state } = await organiser.attempt(stalled);
    await eventually(async () => (await server.get("/api/v1/judge")).queued === 0, "an empty queue");
    const views = await viewsOf(hall, [failed]);
    await server.kill();
    return { state, feedback, ...views };
  };
  const right = await world("n++", "n++");
  const wrong = await world("abort()", "pause()");
  assert.equal(wrong.state, "finishing", "both got their feedback before the hidden cases ended");
  assert.equal(right.truth[2], 100);
  assert(wrong.truth[2] < 100);
  assert.deepEqual(wrong.feedback, right.feedback);
  assert.deepEqual(wrong.outside, right.outside);
});

test("after the freeze, a right and a wrong attempt give the same public data", async (t) => {
  const world = async (cases) => {
    const { users, spectator, organiser, setClock } = await startContest(t, { contest: { freeze: "30m" } });
    await users.ana.play({ indexes: someCases(2, 2) });
    setClock(150);
    const { id } = await users.ana.play({ indexes: cases });
    // Neither of these lifts the freeze.
    setClock(160);
    await organiser.act("hide");
    await organiser.act("freeze");
    const outside = [];
    for (const minute of [170, 200]) {
      setClock(minute);
      for (const person of [users.bor, spectator]) outside.push(await viewOf(person, { attempts: [id] }));
    }
    return { outside, own: (await users.ana.status()).score };
  };
  const [right, wrong] = [await world(someCases(20, 20)), await world([])];
  assert.deepEqual([right.own, wrong.own], [100, 10]);
  assert.deepEqual(wrong.outside, right.outside);
});
