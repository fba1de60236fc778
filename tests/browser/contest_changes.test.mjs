// A coach edits, copies, archives and deletes contests, and a season's lists stay short.
import assert from "node:assert/strict";
import test from "node:test";

import { contestPath, contestToml, startContest } from "../end_to_end/support/contest.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

test("a coach changes her contests in the browser", async (t) => {
  const tasks = [
    { id: "dashed-line", attempts: 3, accepts: ["remote", "upload"] },
    { id: "cards", honour_system: true },
    { id: "triangulation", options: { adversary: true, partial_range: 60 } },
  ];
  const contest = { tasks, time_zone: "Europe/Ljubljana", season: "2027", freeze: "20m", scoring: "best_subtask", standings: "hidden", languages: ["python", "cpp"], "time_factors.python": 2.5, groups: ["4 a"], contestants: ["ana"] };
  const { server, organiser, users: { ana } } = await startContest(t, { contest, minute: 5 });
  const keysOf = async (id) => (await organiser.get(`/api/v1/contests/${id}/file`)).keys;
  const page = await openPage(t, server, "", { timezoneId: "America/New_York", locale: "en-GB" });
  await logIn(page, organiser);
  const before = await keysOf("friday");

  await t.test("the control room says when extra time ends", async () => {
    await organiser.get(`${contestPath}/acts`, { json: { action: "extend", user: "ana", minutes: 15 } });
    await page.visit("organise/friday");
    await page.getByRole("row", { name: /Pupil ana 15 min more 26 Mar 2027, 13:15/ }).waitFor();
    await checkLayout(page, "control-room-clocks");
  });

  await t.test("an edit shows a mistake at its field, and changes nothing else", async () => {
    await follow(page, "Edit");
    await page.getByLabel("Title").fill("Renamed");
    await page.getByLabel("Freeze the standings").fill("4h");
    await press(page, "Save the changes");
    await page.locator("label", { hasText: "Freeze the standings" }).getByRole("alert").getByText("no longer than the duration").waitFor();
    await checkLayout(page, "edit-contest");
    await page.getByLabel("Freeze the standings").fill("20min");
    await press(page, "Save the changes");
    await page.getByRole("heading", { name: "Renamed" }).waitFor();
    assert.deepEqual(await keysOf("friday"), { ...before, title: "Renamed" });
  });

  await t.test("a copy is for next week, and can be deleted", async () => {
    await follow(page, "Copy for next week");
    await page.getByLabel("Short name").fill("next");
    await press(page, "Create the contest");
    await page.waitForURL(/organise\/next$/);
    assert.deepEqual(await keysOf("next"), { ...before, id: "next", title: "Renamed", start: "2027-04-02 15:00" });
    await press(page, "Delete");
    await page.waitForURL(/organise$/);
    assert.equal((await organiser.request("/api/v1/contests/next")).status, 404);
  });

  await t.test("a start in the past is questioned, and a past contest can be archived", async () => {
    await page.visit("organise/friday/copy/group");
    await page.getByLabel("Short name").fill("past");
    await page.getByLabel("Title").fill("Long ago");
    await page.getByLabel(/^Groups/).fill("4b, 4 c");
    await page.getByLabel(/^Start/).fill("2026-03-26T15:00");
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), press(page, "Create the contest")]);
    assert.match(dialog.message(), /start is in the past/);
    await press(page, "Archive");
    await page.getByRole("button", { name: "Unarchive" }).waitFor();
    assert.deepEqual((await keysOf("past")).groups, ["4b", "4 c"]);
    await page.visit("organise");
    await page.getByRole("link", { name: "Renamed" }).waitFor();
    assert.equal(await page.getByRole("link", { name: "Long ago" }).count(), 0);
    await page.getByText("Archived", { exact: true }).click();
    await page.getByRole("link", { name: "Long ago" }).waitFor();
  });

  await t.test("of forty contests, Home shows the nearest, and one's own first", async () => {
    for (let week = -20; week < 20; week++) {
      const start = new Date(Date.UTC(2027, 2, 27 + 7 * week)).toISOString();
      const toml = contestToml({ id: `w${week}`, title: `Week ${week}`, contestants: [week % 2 ? "ana" : "bor"] });
      await organiser.get("/api/v1/contests", { json: { toml: toml.replace(/^start = .*/m, `start = ${start}`) } });
    }
    await page.reload();
    await page.getByRole("button", { name: "Show all 41 contests" }).waitFor();
    await checkLayout(page, "organise-season");
    const student = await openPage(t, server);
    await logIn(student, ana);
    await student.visit("");
    await student.getByText("You are a contestant").first().waitFor();
    const titles = student.locator(".home-contest h3");
    assert.deepEqual(await titles.allTextContents(), ["Renamed", ...[1, 3, 5, 7, -1, -3, -5].map((week) => `Week ${week}`)]);
    await checkLayout(student, "home-season");
    await press(student, "Show all 41 contests");
    await titles.nth(40).waitFor();
  });
});
