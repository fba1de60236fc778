// A finished contest is sat again, on a student's own clock.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { contestId, contestPath } from "./support/contest.mjs";
import { Desk } from "./support/desk.mjs";
import { parleyServer } from "./support/programs.mjs";
import { someCases } from "./support/ranked.mjs";
import { assertFields, startSums, sums } from "./support/upsolving.mjs";

const begin = (person) => person.request(`${contestPath}/begin`, { json: { virtual: true } });
const refusal = async (response) => {
  const { status, json } = await response;
  assert(status >= 400, JSON.stringify(json));
  return json.message;
};
const lines = (rows) => rows.map(({ rank, username, score, virtual }) => `${rank} ${username}${virtual ? "*" : ""} ${score}`);
const usernames = ["ana", "bor", "cene"];
const tasks = [{ id: "triangulation", accepts: ["remote", "upload"] }];

test("a virtual sitting has the contest's rules, and leaves no mark on the real one", async (t) => {
  const hall = await startSums(t, { usernames, tasks, contest: { contestants: ["ana", "bor"], freeze: "30m", languages: ["c"] } });
  const { server, organiser, spectator, users: { ana, cene, bor }, send, compete, setClock } = hall;
  // Ana scores in her 10th and 100th minute, and Bor in his 20th, on a later clock.
  await organiser.act("window", { user: "bor", in_minutes: 60 });
  for (const [minute, person, points] of [[10, ana, 30], [80, bor, 70], [100, ana, 100]]) {
    setClock(minute);
    await compete(person, sums[points]);
  }
  setClock(200);
  assert.match(await refusal(begin(cene)), /not over for everyone/);
  setClock(1000);
  assert.match(await refusal(begin(cene)), /once its standings are revealed/);
  await organiser.act("reveal");
  assert.match(await refusal(begin(organiser)), /organiser/);
  assert.match(await refusal(begin(spectator)), /log in/);
  const exports = () => Promise.all(["standings.csv", "standings.json", "attempts.csv"].map(async (name) =>
    (await organiser.request(`${contestPath}/export/${name}`)).text.replace(/"now":"[^"]*"/, "")));
  const before = await exports();

  const desk = await new Desk(t, { "a.c": sums[70] }).logIn(cene);
  const started = await desk.parley(["begin", "--contest", contestId, "--virtual"]);
  assert.match(started.stdout, /virtual sitting/, started.stderr);
  assertFields(await cene.status(), { virtual: "running", phase: "running", sealed: true, is_contestant: true, duration_ms: 180 * 60_000 });
  assertFields(await ana.contest(), { virtual: undefined, phase: "over", sealed: false });
  assert.match(await refusal(begin(cene)), /runs until/);

  const played = await cene.play({ indexes: someCases(1, 3) });
  await t.test("its limits, languages and sealing", async () => {
    assertFields(played.report, { score: 2.5, withheld_cases: 20 });
    assert.match(await refusal(cene.post("", { task: "sum", files: [{ name: "a.py", text: "print(4)" }] })), /takes only C/);
    const practice = await send(cene, sums[100]);
    assertFields(practice, { samples_only: true, upsolves: undefined });
    assert.match(practice.notes[0], /your virtual sitting of friday has sum/);
    assert.match((await desk.parley(["submit", "sum", "a.c", "--contest", contestId])).stdout, /part of a virtual sitting of friday[^]*Score 70/);
    const { id, cases } = await compete(cene, sums[30]);
    assert.match(await refusal(cene.post(sums[100], { task: "sum" })), /used your 2 attempts/);
    assertFields(await cene.get(`/api/v1/sessions/${cases[1].id}`), { virtual: true, case: undefined });
    assert.match(await refusal(cene.request(`/api/v1/attempts/${id}/share`, { json: {} })), /once its contest has ended/);
  });

  await t.test("each old contestant stands as at the same minute of her own clock", async () => {
    const at = async (minute) => {
      setClock(1000 + minute);
      return lines((await cene.standings()).rows);
    };
    assert.deepEqual(await at(9), ["1 cene* 72.5", "2 ana 0", "2 bor 0"]);
    await server.restart();
    assert.deepEqual(await at(21), ["1 cene* 72.5", "2 bor 70", "3 ana 30"]);
    assert.deepEqual(await at(179), ["1 ana 100", "2 cene* 72.5", "3 bor 70"]);
    assert.match((await desk.parley(["standings"])).stdout, /your virtual sitting[^]*2 +Pupil cene \(virtual\) +72\.50/);
    assert.doesNotMatch(JSON.stringify(await spectator.standings()), /cene/);
  });

  await t.test("once it is over, it has a rank of its own", async () => {
    setClock(1180);
    assert.match(await refusal(cene.post(sums[100], { task: "sum" })), /not a contestant/);
    assert.match(await refusal(begin(cene)), /you have had your virtual sitting/);
    assertFields(await cene.attempt(played), { virtual: true, score: 10 });
    const { rows, virtual_rows, final } = await spectator.standings();
    assert.deepEqual([lines(rows), lines(virtual_rows), final], [["1 ana 100", "2 bor 70"], ["2 cene* 80"], true]);
    assert.deepEqual(await exports(), before);
    assert.deepEqual((await cene.attempts()).map(({ virtual }) => virtual), [true, true, true]);
    assert.match((await desk.parley(["history"])).stdout, /friday \(virtual\)/);
    assert.match(await hall.printedStandings(), /Virtual sittings[^]*2 +cene/);
    assert.equal((await send(cene, sums[100])).upsolves, contestId);
  });

  await t.test("rejudging and verifying take its attempts too", async () => {
    assert.match(await organiser.act("rejudge", { preview: true }), /5 uploads/);
    await eventually(async () => (await organiser.get(`${contestPath}/rejudge`)).state === "ready", "the preview");
    assert.match(await organiser.act("apply_rejudge"), /5 uploads, which changed the result of 0$/);
    assert.deepEqual(await exports(), before);
    const { status, stdout } = await parleyServer(["verify", "--data", server.data, "--uploads", 20]);
    assert.equal(status, 0, stdout);
  });
});

test("a sitting gives way to what the coach does meanwhile", async (t) => {
  const { organiser, users: { ana, bor, cene }, compete, setClock, addContest } = await startSums(t, { usernames, tasks });
  await compete(ana, sums[30]);
  await compete(ana, sums[30]);
  setClock(200);
  for (const person of [ana, cene]) assert.equal((await begin(person)).status, 200);
  const sat = await compete(ana, sums[100]);
  assert.deepEqual(lines((await ana.standings()).rows).slice(0, 2), ["1 ana* 100", "2 ana 30"]);

  await organiser.act("hide");
  assert.deepEqual((await ana.standings()).rows, []);
  await organiser.act("reveal");

  const act = await addContest("saturday", { contestants: ["bor"], tasks: [{ id: "sum" }] });
  assert.match(await refusal(ana.post(sums[100], { task: "sum" })), /keeps the secret cases of sum closed; your virtual sitting goes on/);
  assert.match(await refusal(begin(bor)), /cannot be sat virtually now: an unfinished contest/);
  await ana.play({ indexes: [0] });

  await organiser.act("extend", { user: "bor", minutes: 30 });
  assertFields(await ana.contest(), { phase: "over", sealed: true });
  assert.match(await refusal(ana.post("not C")), /your time in friday is over/);

  setClock(400);
  assertFields(await ana.get(`/api/v1/sessions/${sat.cases[1].id}`), { case: {} });
  await act("start");
  setClock(600);
  assertFields(await ana.get(`/api/v1/sessions/${sat.cases[1].id}`), { case: { name: "secret/a/1" } });
  assertFields(await ana.status(), { score: 30, virtual: "over" });
  assert.equal((await begin(cene)).status, 200, "one in which she sent nothing is not her last");
});

test("a sitting that is finished early keeps its points, and lets her upsolve at once", async (t) => {
  const { users: { ana }, send, compete, setClock } = await startSums(t);
  setClock(200);
  await begin(ana);
  await compete(ana, sums[30]);
  setClock(210);
  const desk = await new Desk(t).logIn(ana);
  assert.match((await desk.parley(["finish", "--contest", contestId])).stdout, /Your virtual sitting is over[^]*Pupil ana \(virtual\) +30\.00/);
  assert.match(await refusal(ana.post(sums[100], { task: "sum" })), /your time in friday is over/);
  assert.match(await refusal(begin(ana)), /you have had your virtual sitting/);
  assert.match(await refusal(ana.request(`${contestPath}/finish`, { json: {} })), /in no virtual sitting of friday/);
  assert.equal((await send(ana, sums[100])).upsolves, contestId);
});
