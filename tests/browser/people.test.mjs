// Two classes with a namesake: their import, and changes to a student and to a group.
import assert from "node:assert/strict";
import { test } from "node:test";

import { contestId, startContest } from "../end_to_end/support/contest.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

test("a coach previews two classes, edits a student, prints a group's slips and erases a leaver", async (t) => {
  const { server, organiser } = await startContest(t, { usernames: ["bor"] });
  const listed = async () => (await organiser.get("/api/v1/users")).users.map(({ username, groups }) => `${username} ${groups}`.trim());
  const page = await openPage(t, server);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await logIn(page, organiser);
  await page.visit("organise");
  await page.getByLabel("Paste the roster").fill("Name\tClass\nAna Kovač\t4a\nAna Kovač\t4b\nCene Zpuan\t4b\n");
  await press("Preview the accounts");
  await page.getByText("New in 4a").waitFor();
  assert.deepEqual(await listed(), ["bor", "coach"]);
  await checkLayout(page, "import-preview");
  await press("Make accounts");

  await press("Edit cene.zpuan");
  await page.getByLabel("Name", { exact: true }).fill("Cene Zupan");
  await page.getByLabel("Username").fill("cene.zupan");
  await page.getByLabel(/^Groups/).fill("4.A, club");
  await press("Save");
  await page.getByText("Renamed cene.zpuan").waitFor();
  await page.getByRole("link", { name: "Show the slips" }).click();
  await page.getByText("cene.zupan").waitFor();
  await page.visit("organise");
  await page.getByLabel("Show the group").selectOption("4a");
  await press("Edit cene.zupan");
  await checkLayout(page, "students");
  await press("Reset all passwords, and print slips");
  await page.getByRole("listitem").filter({ hasText: "Cene Zupan" }).getByText("4a, club").waitFor();

  await page.visit(`contests/${contestId}/standings`);
  await page.getByRole("rowheader", { name: "Ana Kovač (4b)" }).waitFor();
  await page.visit("organise");
  await press("Edit bor");
  await press("Erase");
  await page.getByText("Erased the account").waitFor();
  assert.deepEqual(await listed(), ["ana.kovac 4a", "ana.kovac2 4b", "cene.zupan 4a,club", "coach"]);
});
