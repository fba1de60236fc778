// A contest's clocks, and what organisers do while it runs.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestId, contestPath, startContest } from "./support/contest.mjs";
import { closestDiagonal, playCases, range, startSuite } from "./support/moves.mjs";
import { dashesOnlyIf, rowOf } from "./support/ranked.mjs";
import { assertFits } from "./support/schema.mjs";
import { attemptOf, upload } from "./support/uploads.mjs";

const ranked = { task: "triangulation", contest: contestId };

async function assertShutOut(person, sentence) {
  const client = await person.connect();
  client.send({ type: "start_suite", suite: 1, ...ranked });
  assert.match((await client.expect({ type: "error", code: "forbidden" })).message, sentence);
}

test("tasks and statements are closed until the start", async (t) => {
  const { users, organiser, spectator, setClock } = await startContest(t, { minute: -1 });
  const sees = async (person) => [
    (await person.contest()).tasks.length === 1,
    /diagonal/.test((await person.get("/api/v1/tasks/triangulation")).statement),
    /diagonal/.test((await person.request("/api/v1/tasks/triangulation/statements/sl")).text),
  ];
  for (const person of [users.ana, spectator]) assert.deepEqual(await sees(person), [false, false, false]);
  assert.deepEqual(await sees(organiser), [true, true, true]);
  await assertShutOut(users.ana, /not started/);
  setClock(0);
  for (const person of [users.ana, spectator]) assert.deepEqual(await sees(person), [true, true, true]);
});

test("15 extra minutes for one contestant change only their clock", async (t) => {
  const { users, organiser, spectator, setClock } = await startContest(t);
  await organiser.act("extend", { user: "ana", minutes: 15 });
  setClock(180);
  assertHas(await users.ana.contest(), { phase: "running", duration_ms: 195 * 60_000 });
  for (const person of [users.bor, spectator]) {
    assertHas(await person.contest(), { phase: "over", duration_ms: 180 * 60_000, sealed: true });
  }
  await assertShutOut(users.bor, /is over/);
  await users.ana.play({ indexes: [0, 20] });
  setClock(195);
  await assertShutOut(users.ana, /is over/);
  assertHas(rowOf(await spectator.standings(), "ana"), { score: 5 });
});

test("a personal window lets one take part later, and its act says if the cases were open", async (t) => {
  const { users, organiser, spectator, setClock } = await startContest(t, { minute: 1000 });
  assert.match(await organiser.act("window", { user: "bor", in_minutes: 10 }), /may have seen its cases/);
  await assertShutOut(users.bor, /not started/);
  setClock(1010);
  await users.bor.play({ indexes: [0, 20] });
  await assertShutOut(users.ana, /is over/);
  assertHas(rowOf(await spectator.standings(), "bor"), { score: 2.5 });
  setClock(1190);
  assertHas(rowOf(await spectator.standings(), "bor"), { score: 5 });
});

test("an upload in the last second, behind a long queue, gets a receipt at once and counts", async (t) => {
  const task = "dashed-line";
  const { server, users, spectator, setClock } = await startContest(t, { judges: 1, contest: { tasks: [{ id: task }] } });
  const waiting = await Promise.all(range(20).map(() => upload(server, { name: "guest", seconds: 2 })));
  setClock(180, -1);
  const receipt = await users.ana.upload(dashesOnlyIf("length <= 10"), { task });
  setClock(180);
  assert.equal(receipt.state, "queued");
  const states = await Promise.all(waiting.map(async (other) => (await attemptOf(server, other)).state));
  assert(states.includes("queued"), "the receipt did not wait for the queue");
  assert.equal((await users.bor.post("", { task })).status, 403);
  await users.ana.judged(receipt);
  assertHas(rowOf(await spectator.standings(), "ana"), { score: 20, rank: 1 });
});

test("the end closes a remote attempt, whose finished cases count", async (t) => {
  const { users, setClock } = await startContest(t, { minute: 179 });
  const client = await users.ana.connect();
  await startSuite(client, 1, ranked);
  await playCases(client, 1, [0, 20], closestDiagonal);
  client.send({ type: "start_case", session: client.newSession(), suite: 1, index: 1 });
  await client.expect({ type: "invoke" });
  setClock(180);
  assert.match((await client.expect({ type: "verdict", verdict: "abandoned" })).message, /contest ended/);
  await client.expect({ type: "suite_result" });
  assert.equal((await users.ana.status()).score, 5);
});

test("showing hidden standings again leaves the planned freeze to come", async (t) => {
  const { organiser, spectator, setClock } = await startContest(t, { contest: { freeze: "30m" } });
  await organiser.act("hide");
  assertHas(await spectator.standings(), { standings: "hidden", rows: [] });
  await organiser.act("reveal");
  assertHas(await spectator.standings(), { standings: "live" });
  setClock(150);
  assertHas(await spectator.standings(), { standings: "frozen" });
  await organiser.act("reveal");
  assertHas(await spectator.standings(), { standings: "live" });
});

test("a question is private until it is answered for all, and each act is logged", async (t) => {
  const { users, organiser, spectator } = await startContest(t);
  const { id } = await users.ana.get(`${contestPath}/messages`, { json: { text: "May n be 4?" } });
  await organiser.act("answer", { question: id, text: "No" });
  assertHas((await users.ana.messages())[0], { text: "May n be 4?", answer: "No", user: "ana" });
  assert.deepEqual(await users.bor.messages(), []);
  await organiser.act("answer", { question: id, text: "Never", public: true });
  await organiser.act("announce", { text: "Lunch" });
  const shown = (await spectator.messages()).map(({ text, answer, user }) => [text, answer, user]);
  assert.deepEqual(shown, [["May n be 4?", "Never", undefined], ["Lunch", undefined, undefined]]);
  const log = await organiser.get(`${contestPath}/acts`);
  assertFits("contest_acts", log);
  assertHas(log.acts.at(-1), { actor: organiser.username, act: "announced: Lunch" });
});
