// A contest as a contestant meets it through `parley`.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestMinutes, startContest } from "./support/contest.mjs";
import { dashes, Desk, heptagon } from "./support/desk.mjs";
import { assertRefused } from "./support/play.mjs";
import { assertFits } from "./support/schema.mjs";

const files = {
  "wrong.c": "int solve(int n) { return 1; }",
  "broken.c": "int solve(int n) { return m; }",
  "dashes.sh": dashes,
};
const ranked = (command, ...words) => [command, "triangulation", "--contest", "friday", ...words];
const tasks = [{ id: "triangulation", attempts: 3 }, { id: "dashed-line" }];

test("a contestant, from before the start until after the end", async (t) => {
  const { server, users, organiser, setClock } = await startContest(t, { contest: { tasks }, minute: -5, judges: 1 });
  const desk = await new Desk(t, files).logIn(users.ana);
  desk.env.TZ = "UTC";
  const printed = async (args, expectedStatus = 0) => {
    const { status, stdout, stderr } = await desk.parley(args);
    assert.equal(status, expectedStatus, stderr + stdout);
    return stdout;
  };
  let played;

  await t.test("gets no statement and no attempt early", async () => {
    assert.match(await printed(["status"]), /^Friday practice \(friday\)\nStarts in 5 min 0 s, at 2027-03-26 14:00:00/);
    assert.match(await printed(["standings"]), /tasks are shown when the contest starts/);
    assertHas(await desk.json(["show", "triangulation", "--server", server.url], 0), { statement_closed: true });
    assertRefused(await desk.parley(["init", "triangulation", "--server", server.url]), /closed until/);
    assert.deepEqual(readdirSync(desk.folder).sort(), Object.keys(files).sort());
    assertRefused(await desk.parley(ranked("submit", "wrong.c")), /not started/);
  });

  await t.test("is not charged for a practice flag or a compile error", async () => {
    setClock(10);
    const choices = [["--seed", "1"], ["--case", heptagon], ["--params", "{}"], ["--options", "{}"], ["--adversary"]];
    for (const choice of choices) {
      for (const command of ["play", "submit"]) {
        assertRefused(await desk.parley(ranked(command, "wrong.c", ...choice)), new RegExp(`${choice[0]} cannot`));
      }
    }
    for (const flag of ["--reference", "--by-hand"]) {
      assertRefused(await desk.parley(ranked("play", flag)), new RegExp(`${flag} cannot`));
    }
    assert.match(await printed(ranked("play", "broken.c"), 1), /no attempt was used/);
    assert.deepEqual(await users.ana.attempts(), []);
  });

  await t.test("sees only the visible cases of remote play", async () => {
    const text = await printed(ranked("play", "wrong.c"), 1);
    assert.match(text, /\d+ hidden cases are withheld.*\nScore 0\.00 \/ 50: /);
    assert.doesNotMatch(text, /To repeat|The right answer|The transcript|whole record/);
    played = await users.ana.attempt((await users.ana.attempts())[0]);
    const withheld = played.cases.find(({ verdict }) => verdict === "withheld");
    assert.match(await printed(["replay", withheld.id]), /^triangulation: played by ana\n\n {2}withheld: /);
  });

  await t.test("and of an upload", async () => {
    const text = await printed(ranked("submit", "wrong.c"), 1);
    assert.match(text, /Trust: isolated\.\n[^]*hidden cases are withheld.*\nScore 0\.00 \/ 50: /);
    assert.doesNotMatch(text, /To repeat|The right answer|The transcript/);
  });

  await t.test("exits with 0 when every visible case is accepted", async () => {
    const coach = await new Desk(t).logIn(organiser);
    const { id } = await users.bor.play();
    const report = await (await new Desk(t).logIn(users.bor)).json(["result", id], 0);
    assertFits("report", report);
    assertHas(report, { verdict: "accepted", score: 50 });
    assertHas(await coach.json(["result", id], 0), { score: 100 });
    assertRefused(await desk.parley(["result", id]), /no attempt that you may see/);
  });

  await t.test("asks, and reads the answers as plain text", async () => {
    assert.equal(await printed(["messages"]), "There are no messages.\n");
    const { id } = await desk.json(["ask", "Is", "n even?"], 0);
    assert.match(await printed(["messages", "friday"]), /by ana at .*\n {2}Is n even\?\nNot answered yet/);
    await organiser.act("answer", { question: id, text: "Not \u001b[2Jalways" });
    await organiser.act("announce", { text: "Pizza\nat five" });
    const text = await printed(["messages", "--contest", "friday"]);
    assert.match(text, /Answer at .*\n {2}Not .*always\n\nAnnouncement at .*\n {2}Pizza\n {2}at five\n$/);
    assert(!text.includes("\u001b"));
    assertFits("contest_messages", await desk.json(["messages"], 0));
  });

  await t.test("follows the clock, the attempts and the standings", async () => {
    await printed(["play", "dashed-line", "--contest", "friday", "--", "sh", "dashes.sh"]);
    const status = await printed(["status"]);
    assert.match(status, /Running: 2 h 50 min left, until 2027-03-26 17:00:00/);
    assert.match(status, /^triangulation +0\.00 +0 +2 +1 +0 +play, submit$/m);
    assert.match(status, new RegExp(`${played.id} .* triangulation +0\\.00 / 50 `));
    assert.match(status, /You have 100\.00 points[^]*Pizza/);
    assert.equal((await desk.json(["status"], 0)).attempts.length, 3);
    const standings = await printed(["standings"]);
    assert.match(standings, /^ +1 +Pupil ana +100\.00 +0\.00 +0 +100\.00 +\d+\n +2 +Pupil bor +50\.00 +50\.00 +\d+ +- +-$/m);
    assert.match(standings, /visible cases only/);
    assert.deepEqual(await desk.json(["standings"], 0), await users.ana.standings());
    assertRefused(await desk.parley(["standings", "monday"]), /no contest "monday".*friday/);
  });

  await t.test("gets the whole report after the end", async () => {
    setClock(contestMinutes);
    assert.match(await printed(["result", played.id], 1), /The right answer[^]*Score 0\.00 \/ 100/);
    assert.match(await printed(["standings"]), /Over since 2027-03-26 17:00:00[^]*Pupil bor +100\.00/);
  });
});

test("the standings say when they are frozen or hidden, and name the honour system", async (t) => {
  const contest = { tasks: [{ id: "triangulation" }, { id: "cards", honour_system: true }] };
  const { users, organiser, setClock } = await startContest(t, { contest, minute: 1 });
  const [desk, coach] = [await new Desk(t).logIn(users.ana), await new Desk(t).logIn(organiser)];
  const standingsAt = async (someDesk) => (await someDesk.parley(["standings"])).stdout;
  await organiser.act("freeze");
  setClock(2);
  await users.ana.play({ indexes: [0] });
  assert.match(await standingsAt(desk), /Pending\n.*ana .* 1 at triangulation\n[^]*Frozen at [^]*cards is on the honour system/);
  await organiser.act("hide");
  assert.match(await standingsAt(desk), /\n\nThe standings are hidden\..*\n$/);
  assert.match(await standingsAt(coach), /Pupil ana[^]*for contestants the standings are hidden/);
});
