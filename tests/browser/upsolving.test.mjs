// After a contest: upsolving, a virtual sitting and the history.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startSums, sums } from "../end_to_end/support/upsolving.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";
import { formOf, paste, result, submit } from "./support/uploads.mjs";

test("a student upsolves, sits the contest virtually, and finds both in her history", async (t) => {
  const { server, users: { ana, bor }, compete, setClock } = await startSums(t);
  await compete(ana, sums[30]);
  await compete(bor, sums[70]);
  setClock(200);
  const page = await openPage(t, server);
  await logIn(page, ana);
  const upload = async (points, button) => {
    await page.visit("contests/friday");
    await page.getByRole("link", { name: "Sum" }).click();
    await paste(page, sums[points]);
    await submit(formOf(page), button);
    assert.match(await result(page), new RegExp(`^${points}\\.00`));
  };

  await upload(70, "Submit to upsolve");
  await page.getByText("This is upsolving.").waitFor();
  await page.visit("contests/friday");
  await page.getByRole("link", { name: "70.00 upsolved" }).waitFor();
  await page.getByRole("button", { name: "Begin a virtual sitting" }).click();
  await checkLayout(page, "after-contest");
  await page.getByRole("button", { name: "Start my clock now" }).click();
  await page.getByText("This is your virtual sitting.").waitFor();
  await upload(100, "Submit to the contest");
  await page.getByText("In a virtual sitting of Friday practice").waitFor();

  await page.visit("contests/friday/standings");
  await page.getByRole("row", { name: /^1 Pupil ana \(you\) virtual 100/ }).waitFor();
  await page.visit("contests/friday");
  await page.getByRole("button", { name: "End my sitting now" }).waitFor();
  await checkLayout(page, "sitting");
  await page.getByRole("button", { name: "End my sitting now" }).click();
  await page.getByRole("link", { name: "The standings" }).click();
  await page.getByRole("region", { name: "Virtual sittings" }).getByRole("row", { name: /^1 Pupil ana/ }).waitFor();
  await page.getByRole("row", { name: /^2 Pupil ana \(you\) 30\.00 70\.00 with upsolved/ }).waitFor();
  await checkLayout(page, "upsolved-standings");

  await page.getByRole("link", { name: "History" }).click();
  await page.getByText("upsolving").waitFor();
  const rows = await page.locator("tbody tr").allInnerTexts();
  assert.deepEqual(rows.map((row) => /virtual|upsolving/.exec(row)?.[0]).sort(), ["upsolving", "virtual", undefined]);
  await checkLayout(page, "history");
});
