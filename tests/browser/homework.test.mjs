// Homework in the browser.
import assert from "node:assert/strict";
import test from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

test("a late student is told how long she will have, and gets the tasks when she begins", async (t) => {
  const { server, users } = await startContest(t, { contest: { open_for: "7d", duration: "2h" }, minute: 7 * 24 * 60 - 45 });
  const page = await openPage(t, server, "login");
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.message()));
  await logIn(page, users.ana);
  await page.visit("contests/friday");
  const button = page.getByRole("button", { name: "Begin", exact: true });
  await button.waitFor();
  assert.equal(await page.getByText("Triangulation").count(), 0);
  await checkLayout(page, "homework");

  await button.click();
  await page.getByRole("region", { name: "Tasks" }).getByText("Triangulation").waitFor();
  assert.deepEqual(asked, ["Begin now? You will have only 45 min of the 2 h, as the homework closes then. The clock cannot be paused."]);
  await page.visit("contests/friday/standings");
  await page.getByText("once your own time has run out").waitFor();
});
