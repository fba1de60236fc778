// The pages of a contest under ICPC rules, and its reveal on the projector.
import assert from "node:assert/strict";
import { test } from "node:test";

import { contestPath } from "../end_to_end/support/contest.mjs";
import { range } from "../end_to_end/support/moves.mjs";
import { startSums, sums } from "../end_to_end/support/upsolving.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

const rowsOn = (page) => page.locator(".standings tbody tr").allTextContents();

test("an organiser reveals a frozen ICPC contest row by row, and then publishes it", async (t) => {
  const usernames = ["ana", "bor", "cene", ...range(12).map((i) => `zala${i}`)];
  const contest = { scoring: "icpc", freeze: "1h" };
  const { server, organiser, spectator, users: { ana, bor, cene }, compete, setClock } = await startSums(t, { contest, usernames, tasks: [{ id: "cards" }] });
  for (const [minute, person, points] of [[20, ana, 30], [110, ana, 100], [121, cene, 100], [150, bor, 70]]) {
    setClock(minute);
    await compete(person, sums[points]);
  }
  const student = await openPage(t, server);
  await logIn(student, ana);
  await student.visit("contests/friday");
  await student.getByText("Penalty 130 · Solved 1").waitFor();
  await checkLayout(student, "icpc-contest");
  await student.visit("contests/friday/standings");
  await student.getByRole("img", { name: "first to solve" }).waitFor();
  await checkLayout(student, "icpc-standings");

  const page = await openPage(t, server, "", { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
  await logIn(page, organiser);
  await page.visit("organise/friday/edit");
  await page.getByLabel("Penalty").fill("30");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("link", { name: "Reveal row by row" }).click();
  assert.equal((await organiser.get(contestPath)).penalty_per_rejection, 30);
  await page.getByText("The reveal waits until everyone's time has run out.").waitFor();
  setClock(180);
  await page.getByText("← goes back.").waitFor();

  const turnOf = (text) => page.locator("tr[aria-current]", { hasText: text }).waitFor();
  for (let step = 0; step < 13; step++) await page.keyboard.press("Space");
  await turnOf(/cene.*1 pending/);
  await checkLayout(page, "reveal");
  await page.locator("table").click();
  await turnOf(/cene.*121 min/);
  await page.keyboard.press("ArrowRight");
  await page.getByText("Pupil cene: rank 1").waitFor();
  const moved = await rowsOn(page);
  assert.match(moved[0], /^1Pupil cene/);
  await page.reload();
  await turnOf(/bor.*1 pending/);
  assert.deepEqual(await rowsOn(page), moved);
  for (const key of ["ArrowLeft", "PageUp"]) await page.keyboard.press(key);
  await turnOf(/cene.*1 pending/);
  for (let step = 0; step < 10; step++) await page.keyboard.press("PageDown");
  await page.getByText("These are the final standings.").waitFor();
  const revealed = await rowsOn(page);
  assert.equal((await spectator.standings()).rows[0].username, "ana");

  await page.getByRole("button", { name: "Publish them" }).click();
  await page.getByText("They are public.").waitFor();
  await page.visit("contests/friday/standings");
  await page.getByRole("region", { name: "Standings" }).waitFor();
  assert.deepEqual(revealed, (await rowsOn(page)).slice(0, revealed.length));
  await page.visit("organise/friday/reveal");
  await page.getByText("← goes back.").waitFor();
});
