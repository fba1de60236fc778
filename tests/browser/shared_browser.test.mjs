// Two students take turns at one browser, and the first leaves a second tab open.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { logIn, openPage } from "./support/browser.mjs";
import { paste, result, sourceIn, submit } from "./support/uploads.mjs";

const sent = "int solve(int n) { return 0; } // AnaSentThis";
const anasOwn = /AnaSentThis|AnaTypedThis|AnaAskedThis|AnaWasTold/;

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const sees = (scope, text) => scope.getByText(text).first().waitFor();
const newsOf = (page) => page.getByRole("complementary", { name: "New messages" });
const languageOf = (page) => page.getByRole("banner").getByRole("combobox");
const isIn = (page, language) => page.locator(`html[lang=${language}]`).waitFor();

// All that the page holds, and all that the browser keeps for it.
function holdings(page) {
  return page.evaluate(() => {
    const fields = [...document.querySelectorAll("input, textarea")].map(({ value }) => value);
    return JSON.stringify([document.title, document.body.textContent, fields, { ...localStorage }, { ...sessionStorage }]);
  });
}

test("two students share one browser", async (t) => {
  const { server, users, organiser } = await startContest(t, { judges: 1, minute: 1 });
  const page = await openPage(t, server);
  const taskAddress = "contests/friday/tasks/triangulation";

  await logIn(page, users.ana);
  await page.visit(taskAddress);
  await paste(page, sent);
  await submit(page, "Submit to the contest");
  await result(page);
  const attemptAddress = page.url().split("#/")[1];
  await page.visit("contests/friday");
  await page.getByLabel("Your question").fill("AnaAskedThis");
  await press(page, "Ask the organisers");
  await sees(page, "Waiting for an answer");
  await organiser.act("announce", { text: "Lunch is at noon." });
  await sees(newsOf(page), "Lunch is at noon.");
  await press(newsOf(page), "Mark as read");
  const question = (await organiser.messages()).find(({ kind }) => kind === "question");
  await organiser.act("answer", { question: question.id, text: "AnaWasTold" });
  await sees(newsOf(page), "AnaWasTold");
  await page.visit("history");
  await page.getByRole("cell", { name: "Triangulation" }).waitFor();
  await page.visit(taskAddress);
  await paste(page, "// AnaTypedThis");
  const tab = await page.openTab(attemptAddress);
  await sees(tab, "AnaSentThis");

  await t.test("logging out in one tab leaves nothing of hers in either", async () => {
    await press(page, "Log out");
    for (const each of [page, tab]) {
      await each.getByRole("banner").getByRole("link", { name: "Log in" }).waitFor();
      assert.doesNotMatch(await holdings(each), anasOwn);
      assert(!(await holdings(each)).includes("Pupil ana"));
    }
  });

  await t.test("Back leads the next student through her pages, and shows none of her work", async () => {
    const back = async (content) => {
      await page.goBack();
      await content.first().waitFor();
      assert.doesNotMatch(await holdings(page), anasOwn);
    };
    await logIn(page, users.bor);
    while (!page.url().endsWith(taskAddress)) await back(page.getByRole("heading", { level: 1 }));
    assert.doesNotMatch(await sourceIn(page), anasOwn);
    await back(page.getByText("No uploads or games yet."));
    await back(page.getByRole("main").getByText("Lunch is at noon."));
    await back(page.getByText("No attempt that you may see has this id"));
  });

  await t.test("the tab that she left open is now his, and what she read is unread for him", async () => {
    await sees(tab.getByRole("banner"), "Pupil bor");
    await sees(tab, "No attempt that you may see has this id");
    await sees(newsOf(tab), "Lunch is at noon.");
    assert.doesNotMatch(await holdings(tab), anasOwn);
    await press(newsOf(tab), "Mark as read");
    await newsOf(page).getByText("Lunch is at noon.").waitFor({ state: "detached" });
  });

  await t.test("his language shows in both tabs, and the next student can change it", async () => {
    await page.visit(taskAddress);
    await paste(page, "// BorTypedThis");
    await languageOf(page).selectOption("sk");
    await isIn(tab, "sk");
    await page.getByRole("banner").getByRole("button").click();
    await page.reload();
    await isIn(page, "sk");
    await languageOf(page).selectOption("en");
    await isIn(tab, "en");
  });

  await t.test("she comes back to her own draft, history and unread answer", async () => {
    await logIn(page, users.ana);
    await sees(newsOf(page), "AnaWasTold");
    assert.equal(await newsOf(page).getByText("more unread").count(), 0);
    await page.visit("history");
    await page.getByRole("cell", { name: "Triangulation" }).waitFor();
    await page.visit(taskAddress);
    assert.equal(await sourceIn(page), "// AnaTypedThis");
    assert.doesNotMatch(await holdings(page), /BorTypedThis/);
  });
});
