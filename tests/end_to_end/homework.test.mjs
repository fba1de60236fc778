// Homework's clocks. disclosure_table.test.mjs has who sees what of it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestPath, contestStart, contestToml, Person, startContest } from "./support/contest.mjs";
import { Desk } from "./support/desk.mjs";
import { assertRefused } from "./support/play.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

const homework = { open_for: "7d", duration: "2h" };
const week = 7 * 24 * 60;
const source = "int solve(int n) { return 0; }";

const minuteOf = (time) => (Date.parse(time) - contestStart) / 60_000;
const clockOf = async (person) => {
  const { phase, start, end } = await person.contest();
  return [phase, start && minuteOf(start), end && minuteOf(end)];
};
const begin = (person) => person.request(`${contestPath}/begin`, { json: {} });
const replace = (organiser, keys) => organiser.request("/api/v1/contests", { json: { toml: contestToml(keys), replace: true } });

async function refused(request, status, message) {
  const response = await request;
  assert.equal(response.status, status, response.text);
  assert.match(response.text, message);
}

test("each student begins her own clock within the week", async (t) => {
  const usernames = ["ana", "bor", "cene", "dana"];
  const { users: { ana, bor, cene, dana }, organiser, spectator, setClock } = await startContest(t, { contest: homework, usernames, minute: -5, judges: 1 });

  await t.test("not before it opens, and nobody's starts by itself", async () => {
    await refused(begin(ana), 409, /friday opens in 5 min/);
    setClock(60);
    assert.deepEqual(await clockOf(ana), ["upcoming", null, null]);
    assert.deepEqual(await clockOf(spectator), ["running", 0, week]);
    assertHas((await ana.contest()).homework, { begun: false, would_have_ms: 7_200_000 });
    await refused(ana.post(source), 403, /you have not begun friday.*parley begin --contest friday/);
  });

  await t.test("beginning twice is harmless, also at once", async () => {
    for (const { status, json } of await Promise.all([begin(ana), begin(ana)])) {
      assert.equal(status, 200);
      assertFits("contest", json);
    }
    setClock(100);
    assert.equal((await begin(ana)).status, 200);
    assert.deepEqual(await clockOf(ana), ["running", 60, 180]);
    assert.deepEqual(await clockOf(bor), ["upcoming", null, null]);
  });

  await t.test("she sees the standings once her time is used, and gets no second clock", async () => {
    setClock(180, -1);
    await ana.upload(source);
    assert.deepEqual((await ana.standings()).rows, []);
    setClock(180);
    await refused(ana.post(source), 403, /your time in friday is over/);
    await refused(begin(ana), 409, /your time in friday ended/);
    const { rows, visible_cases_only, final } = await ana.standings();
    assert.deepEqual([rows.length, visible_cases_only, final], [4, true, false]);
    assert.match(await organiser.act("reveal"), /only those who have used their time/);
    for (const person of [bor, spectator]) assert.deepEqual((await person.standings()).rows, []);
  });

  await t.test("the closing cuts a late clock short, and she is told before", async () => {
    setClock(week - 30);
    assertHas((await bor.contest()).homework, { would_have_ms: 1_800_000 });
    await begin(bor);
    assert.deepEqual(await clockOf(bor), ["running", week - 30, week]);
  });

  await t.test("extend moves the closing, or gives one student more", async () => {
    assert.match(await organiser.act("extend", { minutes: 100 }), /moved the closing.*the time of bor now ends.*a clock still lasts 2 h/);
    assert.deepEqual(await clockOf(bor), ["running", week - 30, week + 90]);
    assert.deepEqual(await clockOf(ana), ["over", 60, 180]);
    await organiser.act("extend", { user: "bor", minutes: 5 });
    assert.deepEqual(await clockOf(bor), ["running", week - 30, week + 95]);
    await refused(organiser.request(`${contestPath}/acts`, { json: { action: "extend", user: "cene", minutes: -120 } }), 409, /lasts only 2 h/);
    assert.match(await organiser.act("extend", { user: "cene", minutes: 10 }), /cene has not begun, and has 2 h 10 min/);
  });

  await t.test("end closes it, but for time of their own", async () => {
    assert.match(await organiser.act("end"), /the time of bor now ends.*cene has not begun.*still sealed/);
    assert.deepEqual(await clockOf(bor), ["running", week - 30, week - 25]);
    await refused(begin(dana), 409, /friday closed/);
    assertHas(await dana.contest(), { phase: "over", tasks: [] });
    await begin(cene);
    assert.deepEqual(await clockOf(cene), ["running", week - 30, week - 20]);
  });

  await t.test("a window is a whole clock after the closing, and keeps the results sealed", async () => {
    await organiser.act("window", { user: "dana", in_minutes: 30 });
    await refused(begin(dana), 409, /your clock starts by itself in 30 min/);
    setClock(week + 119);
    assert.deepEqual(await clockOf(dana), ["running", week, week + 120]);
    assertHas(await spectator.standings(), { sealed: true, tasks: [], rows: [] });
    setClock(week + 120);
    const { sealed, tasks, rows } = await spectator.standings();
    assert.deepEqual([sealed, tasks[0].id, rows.length], [false, "triangulation", 4]);
  });
});

test("a freeze counts back from the closing", async (t) => {
  const { users: { ana }, setClock } = await startContest(t, { contest: { ...homework, freeze: "1d" } });
  await begin(ana);
  setClock(week - 1441);
  assertHas(await ana.standings(), { standings: "live" });
  setClock(week - 1440);
  assertHas(await ana.standings(), { standings: "frozen" });
});

test("a clock outlasts a restart and a new definition, which may not take it away", async (t) => {
  const { server, users, organiser, setClock, file } = await startContest(t, { contest: homework });
  await begin(users.ana);
  setClock(90);
  await refused(replace(organiser, { ...homework, duration: "1h" }), 409, /the clock of ana is running, and would have ended 30 min ago/);
  await refused(replace(organiser, { duration: "2h" }), 409, /cannot stop being homework/);
  await refused(replace(organiser, { ...homework, open_for: "1h" }), 400, /2 h must fit into it/);
  await refused(replace(organiser, { ...homework, statements: "open" }), 400, /only to those who have begun/);
  assert.equal((await replace(organiser, { open_for: "9d", duration: "3h" })).status, 200);
  await server.stop();
  const again = await startServer(t, { data: server.data, args: ["--clock-file", file.replace("contest.toml", "clock")] });
  assert.deepEqual(await clockOf(new Person(again, { token: users.ana.token })), ["running", 0, 180]);
  assert.deepEqual(await clockOf(new Person(again, { token: users.bor.token })), ["upcoming", null, null]);
});

test("`parley begin` starts the clock, and the other commands say how", async (t) => {
  const { users: { ana }, setClock } = await startContest(t, { contest: homework, minute: 10 });
  const desk = await new Desk(t).logIn(ana);
  desk.env.TZ = "UTC";
  const printed = async (...args) => (await desk.parley(args)).stdout;
  assert.match(await printed("status"), /Homework, open until 2027-04-02 14:00:00\. If you begin now, you have 2 h 0 min\.\n.*parley begin --contest friday/);
  assertRefused(await desk.parley(["begin"]), /say which homework, with --contest: friday/);
  assert.match(await printed("begin", "--contest", "friday"), /Running: 2 h 0 min left, until 2027-03-26 16:10:00\.\n[^]*triangulation/);
  setClock(40);
  assertHas(await desk.json(["begin", "friday"], 0), { phase: "running", end: (await ana.contest()).end });
  assert.match(await printed("standings"), /shown once your own time has run out/);
});
