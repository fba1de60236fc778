// A season in the browser: its table, a student's progress, and the coach's view of the tasks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { startSmallSeason } from "../end_to_end/support/season.mjs";
import { checkLayout, download, logIn, openPage } from "./support/browser.mjs";

test("a coach follows a season from its table to a student and to the subtask where most are stuck", async (t) => {
  const { server, organiser } = await startSmallSeason(t);
  const page = await openPage(t, server, "", { viewport: { width: 1280, height: 800 } });
  const follow = (name) => page.getByRole("link", { name }).first().click();
  const cellsOf = async (name) => {
    const row = page.getByRole("row").filter({ hasText: name });
    await row.waitFor();
    return row.getByRole("cell").allTextContents();
  };

  await follow("2026/27");
  assert.deepEqual(await cellsOf("Kim Novak (4a)"), ["2", "100.00+70.00", "30.00+70.00", "70.00"]);
  await page.getByLabel("Weeks that count").selectOption("1");
  await page.locator("s").first().waitFor();
  assert.deepEqual(await cellsOf("Kim Novak (4a)"), ["=2", "70.00+70.00", "30.00+70.00", "70.00"]);
  await checkLayout(page, "season-table");
  await follow("Kim Novak (4a)");
  assert.deepEqual((await cellsOf("Friday practice")).slice(3), ["30.00", "+70.00", "2 of 2"]);
  assert.equal(await page.getByRole("img", { name: "Points in each contest" }).locator(".scored").count(), 2);
  await checkLayout(page, "season-student");

  await logIn(page, organiser);
  await page.visit("seasons/2026-27/full");
  await page.getByLabel("Group").selectOption("4b");
  const { name, path } = await download(page, page.getByRole("button", { name: "Save as CSV" }));
  assert.deepEqual([name, readFileSync(path, "utf8").trim().split("\n").length], ["season-2026-27.csv", 2]);
  await follow("Tasks (private)");
  const both = page.getByRole("region", { name: "both" });
  await both.getByLabel("Show names").check();
  await both.getByRole("row").filter({ hasText: "most are stuck here" }).getByRole("link").first().waitFor();
  await checkLayout(page, "season-tasks");
});
