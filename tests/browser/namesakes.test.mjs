// Two class lists, each with a different Ana Kovač.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

test("the page names whom an import matched, and adds a namesake with a slip", async (t) => {
  const { server, organiser } = await startContest(t, { usernames: ["bor"] });
  await organiser.get("/api/v1/users/import", { json: { text: "Ana Kovač\n" } });
  const page = await openPage(t, server);
  await logIn(page, organiser);
  await page.visit("organise");
  await page.getByLabel("Paste the roster").fill("Ime in priimek\n1. Ana Kovač\n");
  await page.getByRole("button", { name: "Preview the accounts" }).click();
  await page.getByRole("button", { name: "Make accounts" }).click();
  await page.getByText("1 existed already").waitFor();
  assert.equal(await page.getByText("was taken to be ana.kovac").count(), 1);
  await checkLayout(page, "namesakes");
  await page.getByRole("button", { name: "Add as another person: Ana Kovač" }).click();
  await page.getByText("now has the account ana.kovac2").waitFor();
  await page.getByText("1 login slip is waiting").waitFor();
  const { users } = await organiser.get("/api/v1/users");
  assert.deepEqual(users.filter(({ name }) => name === "Ana Kovač").map(({ username }) => username), ["ana.kovac", "ana.kovac2"]);
});
