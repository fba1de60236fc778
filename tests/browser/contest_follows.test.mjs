// Pages that stay open follow what happens to a contest, a login and the server.
import assert from "node:assert/strict";
import test from "node:test";

import { contestMinutes, contestPath, startContest } from "../end_to_end/support/contest.mjs";
import { plainPackage, writePackage } from "../end_to_end/support/packages.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

const sees = (scope, text) => scope.getByText(text).first().waitFor();
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const newsOf = (page) => page.getByRole("complementary", { name: "New messages" });

async function typeLogin(page, { username, password }) {
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("open pages follow a group's contest", async (t) => {
  const contest = { groups: ["4a"], tasks: [{ id: "triangulation" }, { package: writePackage(t, plainPackage(), "sum") }] };
  const { server, users, organiser, setClock } = await startContest(t, { contest, groups: { ana: "4a", bor: "4a" }, minute: -5 });
  const page = await openPage(t, server, "contests/friday");

  await t.test("a login leads back to the page that asked for it, even after a reload", async () => {
    await page.getByRole("link", { name: "Log in to take part." }).click();
    await page.getByLabel("Username").waitFor();
    await page.reload();
    await typeLogin(page, users.ana);
    await page.getByLabel("Your question").waitFor();
    assert.match(page.url(), /#\/contests\/friday$/);
  });

  await t.test("a closed game opens at the start, and Home gains the package", async () => {
    const home = await page.openTab();
    await sees(home, "Upcoming");
    await page.visit("play/triangulation");
    await page.locator("main .notice").waitFor();
    setClock(1);
    await page.getByRole("button", { name: "Start" }).waitFor();
    await sees(home, "Running");
    await home.getByRole("link", { name: "Sum", exact: true }).waitFor();
    await home.close();
  });

  await t.test("messages stay and come after her clock has ended, and a closed replay opens with the last clock's end", async () => {
    const { verdicts } = await users.ana.play({ indexes: [0] });
    await users.ana.get(`${contestPath}/messages`, { json: { text: "May n be 3?" } });
    await organiser.act("extend", { minutes: 30, user: "bor" });
    await organiser.act("announce", { text: "Ten minutes left." });
    const clock = await page.openTab("contests/friday");
    await page.visit(`replay/${verdicts[0].id}`);
    await page.getByRole("main").getByRole("alert").waitFor();
    await sees(newsOf(page), "Ten minutes left.");

    setClock(contestMinutes + 1);
    await sees(clock, "Time is up.");
    await clock.close();
    const [question] = await users.ana.messages();
    await organiser.act("answer", { question: question.id, text: "No, it is at least 5." });
    await sees(newsOf(page), "No, it is at least 5.");
    setClock(contestMinutes + 31);
    await page.getByRole("region", { name: "Verdict" }).waitFor();
    await press(newsOf(page), "Mark as read");
    await sees(newsOf(page), "Ten minutes left.");
    await press(newsOf(page), "Mark as read");
  });

  await t.test("a revoked login is told in every tab, and the next one leads back", async () => {
    await page.visit("contests/friday/standings");
    const other = await page.openTab();
    await other.getByRole("button", { name: "Log out" }).waitFor();
    await organiser.get("/api/v1/users/ana/revoke", { json: {} });
    for (const tab of [page, other]) await sees(tab.getByRole("alert"), "You are a guest now");
    await other.close();
    await checkLayout(page, "login-ended");
    await page.getByRole("link", { name: "Log in again" }).click();
    await organiser.act("announce", { text: "The results are out." });
    await typeLogin(page, users.bor);
    await sees(page, "(you)");
    assert.equal(await page.getByText("You are a guest now").count(), 0);
  });

  await t.test("on a computer that is new to him, only what came after the end is new", async () => {
    await sees(newsOf(page), "The results are out.");
    await sees(newsOf(page), "All messages");
  });
});

test("open pages follow homework and a virtual sitting", async (t) => {
  const { server, users, organiser, setClock } = await startContest(t, { contest: { open_for: "1d", duration: "2h" }, minute: -5 });
  const page = await openPage(t, server);
  await logIn(page, users.ana);
  await sees(page, "Opens in");
  setClock(1);
  await sees(page, "Homework to begin");

  await page.visit("play/triangulation");
  await page.locator("main .notice").waitFor();
  await users.ana.get(`${contestPath}/begin`, { json: {} });
  await page.getByRole("button", { name: "Start" }).waitFor();
  setClock(200);
  await page.visit("");
  await sees(page.getByRole("timer"), "Over");
  await organiser.act("announce", { text: "It closes tomorrow." });
  await sees(newsOf(page), "It closes tomorrow.");

  setClock(25 * 60);
  await users.ana.get(`${contestPath}/begin`, { json: { virtual: true } });
  const { verdicts } = await users.ana.play({ indexes: [0] });
  await page.visit(`replay/${verdicts[0].id}`);
  await page.getByRole("main").getByRole("alert").waitFor();
  await page.reload();
  await sees(newsOf(page), "It closes tomorrow.");
  setClock(28 * 60);
  await page.getByRole("region", { name: "Verdict" }).waitFor();
});
