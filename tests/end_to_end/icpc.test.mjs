// A contest under ICPC rules, and the reveal. The figures are worked out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { contestId, contestPath, contestToml, startContest } from "./support/contest.mjs";
import { writePackage } from "./support/packages.mjs";
import { parley, parleyServer } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { assertFields, startSums, sums, twoSubtasks } from "./support/upsolving.mjs";

const totalsOf = ({ rows }) => rows.map(({ rank, username, solved, penalty, tasks }) => `${rank} ${username} ${solved} ${penalty}${tasks[0].first ? " first" : ""}`);

test("a contest with a freeze and a window, from its start to the season", async (t) => {
  const contest = { scoring: "icpc", penalty: 10, freeze: "1h", season: "2027" };
  const { server, organiser, spectator, users: { ana, bor, cene }, send, compete, setClock, printedStandings } = await startSums(t, { contest, usernames: ["ana", "bor", "cene"] });
  const at = (minute, person, text) => (setClock(minute, 59_000), compete(person, text));
  const askReveal = async (person) => (await person.request(`${contestPath}/reveal`)).status;
  const asAna = async (command) => (await parley([command, "--contest", contestId, "--server", server.url], { env: { PARLEY_TOKEN: ana.token } })).stdout;
  await at(5, ana, sums[70]);
  await at(6, ana, "no program");
  await at(30, ana, sums[100]);
  await at(40, bor, sums[30]);

  await t.test("partial points are a rejection, and a compile error is free", async () => {
    const standings = await spectator.standings();
    assert.deepEqual(totalsOf(standings), ["1 ana 1 40 first", "2 bor 0 0", "2 cene 0 0"]);
    assertFields(standings.rows[0].tasks[0], { score: 100, minute: 30, rejected: 1, penalty: 40 });
    assertFields(standings.rows[1].tasks[0], { score: 0, minute: undefined, rejected: 1 });
    assert.match(await asAna("standings"), /Solved +Penalty +sum +Rejected\n +1 +Pupil ana +1 +40 +\*30 +1\n/);
    assert.match(await asAna("status"), /sum +30 +1 +2 +0 [^]*You have solved 1, with a penalty of 40 min\./);
  });

  await t.test("a window cannot take a solve's minute away", async () => {
    const refusal = await organiser.request(`${contestPath}/acts`, { json: { action: "window", user: "ana" } });
    assert.match(refusal.json.message, /extend that student's time instead/);
  });

  await t.test("time is on her own clock, and neither a solve nor its mark comes through the freeze", async () => {
    setClock(110);
    await organiser.act("window", { user: "cene" });
    await at(125, cene, sums[100]);
    await at(130, bor, sums[100]);
    const frozen = await bor.standings();
    assert.deepEqual(totalsOf(frozen), ["1 ana 1 40", "2 bor 0 0", "2 cene 0 0"]);
    assert.deepEqual(frozen.rows.map(({ tasks }) => tasks[0].pending), [0, 1, 1]);
    assertFields(await bor.status(), { solved: 1, penalty: 140 });
    assertFields((await cene.status()).tasks[0], { minute: 15, first: undefined });
    assert.deepEqual(totalsOf(await organiser.standings()), ["1 cene 1 15 first", "2 ana 1 40", "3 bor 1 140"]);
  });

  await t.test("the reveal waits for the last clock, is the organisers' alone, and publishes nothing", async () => {
    setClock(200);
    assert.equal(await askReveal(organiser), 409);
    setClock(300);
    assert.deepEqual([await askReveal(spectator), await askReveal(ana)], [401, 403]);
    const reveal = await organiser.get(`${contestPath}/reveal`);
    assertFits("reveal", reveal);
    assert.deepEqual(reveal.steps.filter(({ open }) => open).map(({ open }) => open.totals.penalty), [15, 140]);
    assert.deepEqual(totalsOf(reveal), totalsOf(await ana.standings()));
  });

  await t.test("the exports, a virtual sitting, an upsolve and the season", async () => {
    await organiser.act("reveal");
    const csv = (await organiser.request(`${contestPath}/export/standings.csv`)).text;
    assert.match(csv, /score,solved,penalty,sum minute,sum rejected,sum attempts,sum pending,sum first\r?\n1,cene,Pupil cene,100.00,1,15,15,0,1,0,true/);
    assert.match(await printedStandings(), /3 +bor +Pupil bor +100.00 +1 +140 +130 +1\n/);
    await bor.get(`${contestPath}/begin`, { json: { virtual: true } });
    await at(320, bor, sums[100]);
    assert.deepEqual(totalsOf(await bor.standings()), ["1 cene 1 15 first", "2 bor 1 20", "3 ana 0 0", "3 bor 0 0"]);
    await bor.get(`${contestPath}/finish`, { json: {} });
    assertFields((await spectator.standings()).virtual_rows[0], { rank: 2, penalty: 20 });
    await send(ana, sums[70]);
    assertFields((await ana.status()).tasks[0], { upsolved: 0 });
    await send(ana, sums[100]);
    assertFields((await ana.status()).tasks[0], { upsolved: 100, penalty: 40 });
    assert.deepEqual((await spectator.get("/api/v1/seasons/2027/standings")).rows.map(({ score }) => score), [100, 100, 100]);
    assert.equal((await organiser.get("/api/v1/seasons/2027/tasks")).contests[0].tasks[0].solved.count, 3);
  });

  await t.test("a rejudge's preview tells of a change in penalty alone", async () => {
    // Now only the program that gets the large sum wrong is right.
    const added = await parleyServer(["tasks", "add", writePackage(t, twoSubtasks(0), "sum"), "--data", server.data]);
    assert.equal(added.status, 0, added.stderr);
    await organiser.act("rejudge", { preview: true, user: "bor" });
    const preview = await eventually(async () => {
      const json = await organiser.get(`${contestPath}/rejudge`);
      return json.state === "ready" && json;
    }, "the preview");
    assertFits("rejudge_preview", preview);
    assertFields(preview.changes[0], { old_score: 100, new_score: 100, old_penalty: 140, new_penalty: 40 });
  });
});

test("homework under ICPC rules hides no case, and counts from her own beginning", async (t) => {
  const { users: { ana }, setClock } = await startContest(t, { contest: { scoring: "ICPC", open_for: "2d" }, minute: 1000, judges: 1 });
  await ana.get(`${contestPath}/begin`, { json: {} });
  setClock(1007);
  const { started } = await ana.play({ indexes: [] });
  assert.deepEqual([started.cases.length, started.cases.some(({ hidden }) => hidden)], [40, false]);
  const upload = await ana.judged(await ana.upload("int solve(int n) { return 2; }"));
  assert.deepEqual([upload.cases.length, upload.withheld_cases], [40, undefined]);
  assertFields((await ana.status()).tasks[0], { rejected: 2, pending: 0, has_hidden_cases: undefined });
});

test("the reveal closes every cell with hidden cases, and waits for the judge", async (t) => {
  const { users: { ana }, organiser, setClock } = await startContest(t, { contest: { freeze: "1h" }, judges: 1 });
  await ana.play({ indexes: [] });
  setClock(180);
  const { rows } = await organiser.get(`${contestPath}/reveal`);
  assert.deepEqual(rows.map(({ tasks }) => tasks[0].closed), [true, undefined]);
  await organiser.act("extend", { minutes: 10 });
  await ana.upload("#include <unistd.h>\nint solve(int n) { return sleep(1000); }");
  setClock(190);
  const { status, json } = await organiser.request(`${contestPath}/reveal`);
  assert.deepEqual([status, json.message], [409, "1 attempt has no final result yet; the reveal waits for the judge"]);
});

test("the penalty is read as it is typed, and kept", async (t) => {
  const { organiser } = await startContest(t);
  const check = async (keys) => (await organiser.get("/api/v1/contests", { json: { toml: contestToml({ id: "other", scoring: "icpc", ...keys }), check: true } })).problem;
  for (const [penalty, minutes] of [[undefined, 20], [0, 0], ["15", 15], ["5 min", 5], ["1h", 60]]) {
    await organiser.get("/api/v1/contests", { json: { toml: contestToml({ scoring: "icpc", ...(penalty !== undefined && { penalty }) }), replace: true } });
    assert.equal((await organiser.get(`${contestPath}/file`)).keys.penalty, minutes);
  }
  for (const penalty of [-1, 2.5, 1441, "soon", true]) assert.deepEqual(await check({ penalty }), { key: "penalty", message: "write a whole number of minutes in 0..1440" });
  assert.match((await check({ scoring: "best_subtask", penalty: 20 })).message, /goes with scoring = "icpc"/);
});
