// Reading a task and submitting a solution in the browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { contestId, contestMinutes, startContest } from "../end_to_end/support/contest.mjs";
import { dashesOnlyIf, triangulator } from "../end_to_end/support/ranked.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, download, logIn, openPage } from "./support/browser.mjs";
import { write } from "./support/editor.mjs";
import { formOf, paste, result, sourceIn, submit } from "./support/uploads.mjs";

const wasteful = triangulator('if (n % 3 == 0) for (int i = 0; i < n; i++) query(0, 0); if (n > 90) return 0; printf("n is %d", n);');

async function tabTo(page, target) {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element.matches(":focus"))) return;
  }
  assert.fail(`the Tab key does not reach ${target}`);
}

test("a guest reads the tasks and practises", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const page = await openPage(t, server);

  await t.test("every statement's formulas are rendered", async () => {
    for (const { id, title } of (await server.get("/api/v1/tasks")).tasks) {
      await page.visit("");
      await page.getByRole("link", { name: title, exact: true }).click();
      await formOf(page).getByLabel("Source").waitFor();
      const { statement } = await server.get(`/api/v1/tasks/${id}`);
      const article = page.getByRole("article");
      await article.locator(".katex").first().waitFor();
      assert.equal(await article.locator(".katex").count(), statement.match(/\$/g).length / 2);
      assert.doesNotMatch(await article.innerText(), /[$`]/);
      assert((await page.evaluate(() => document.fonts.load("italic 1em KaTeX_Math").then(({ length }) => length))) > 0);
      await checkLayout(page, `task-${id}`);
    }
  });

  await t.test("a starter downloads, and the commands name this server", async () => {
    await page.visit("tasks/cards");
    const saved = await download(page, page.getByRole("button", { name: "Java starter" }));
    const starter = (await server.get("/api/v1/tasks/cards/starters")).starters.find(({ language }) => language === "java");
    assert.deepEqual([saved.name, readFileSync(saved.path, "utf8")], [starter.name, starter.text]);
    await page.getByText(`parley play cards solution.cpp --server ${new URL(page.url()).origin}`).waitFor();
  });

  await t.test("source is pasted and judged by keyboard alone", async () => {
    await page.visit("");
    await tabTo(page, page.getByRole("link", { name: "Triangulation", exact: true }));
    await page.keyboard.press("Enter");
    await tabTo(page, page.getByRole("button", { name: "Submit a solution" }));
    await page.keyboard.press("Enter");
    await tabTo(page, formOf(page).getByLabel("Language"));
    await page.keyboard.press("ArrowDown");
    await tabTo(page, formOf(page).getByLabel("Source"));
    await write(page, wasteful);
    await page.keyboard.press("Escape");
    await tabTo(page, page.getByRole("button", { name: "Submit for practice" }));
    await page.keyboard.press("Enter");
    const shown = await result(page);

    const { score, cases } = await server.get(`/api/v1/attempts/${page.url().split("/").at(-1)}`);
    assert(shown.startsWith(`${score.toFixed(2)} / 100`), shown);
    const failure = cases.find(({ verdict }) => verdict !== "accepted");
    const explanation = page.getByRole("region", { name: "Where points were first lost" });
    await explanation.getByText(failure.message).waitFor();
    assert.equal(await explanation.getByRole("link").getAttribute("href"), `#/replay/${failure.id}`);
    const above = (await Promise.all(cases.map(({ id }) => server.get(`/api/v1/sessions/${id}`)))).filter((one) => one.queries > one.case.n);
    await page.getByRole("group", { name: new RegExp(`^${above.length} of 40 cases are above`) }).waitFor();
    await checkLayout(page, "attempt");

    await tabTo(page, page.getByText(/of 40 cases accepted/));
    await page.keyboard.press("Enter");
    assert.equal(await page.getByRole("link", { name: "Case 40" }).getAttribute("href"), `#/replay/${cases[39].id}`);
    await checkLayout(page, "attempt-cases");
  });

  await t.test("a refusal keeps the text, and several files are judged", async () => {
    await page.visit("tasks/dashed-line");
    const tooLong = `/*${"long\n".repeat(60).padEnd(270_000, "x")}*/`;
    await paste(page, tooLong);
    await submit(page);
    await page.getByRole("alert").getByText(/256 KiB/).waitFor();
    await page.reload();
    assert.equal(await sourceIn(page), tooLong);

    const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text, "latin1") });
    const dashes = file("dashes.c", `#include "least.h"\r\n// caf\xe9\r\n${dashesOnlyIf("length >= LEAST")}`);
    await formOf(page).getByLabel("Files").setInputFiles([dashes, file("least.h", "#define LEAST 1\n")]);
    await submit(page);
    assert.match(await result(page), /^60\.00 \/ 100 ✕ runtime error/);
    await page.getByRole("region", { name: "Subtask 2" }).getByText("40.00 / 40").waitFor();
    await page.getByRole("region", { name: "Source" }).getByText("#define LEAST 1").waitFor();
    await checkLayout(page, "attempt-subtasks");
    const saved = await download(page, page.getByRole("button", { name: "Download dashes.c" }));
    assert.deepEqual(readFileSync(saved.path), dashes.buffer);

    await page.getByRole("link", { name: "Back to the task" }).click();
    await page.getByRole("region", { name: "Your recent practice" }).getByText("60.00").waitFor();
  });

  await t.test("a lost connection is shown, keeps the text, and recovers", async () => {
    await paste(page, '#include <stdio.h>\nint main() { puts("return"); }');
    await formOf(page).getByLabel("It has its own main").check();
    await server.stop();
    await submit(page);
    const notice = page.getByText("The connection to the server is lost");
    await notice.waitFor();
    await server.start();
    await notice.waitFor({ state: "hidden" });
    await submit(page);
    assert.match(await result(page), /^0\.00 \/ 100 ✕ wrong answer/);
  });
});

test("a server without judges says why it takes no uploads", async (t) => {
  const page = await openPage(t, await startServer(t), "tasks/cards");
  await formOf(page).getByText("--judges 0").waitFor();
  assert.equal(await formOf(page).getByRole("button").count(), 0);
});

test("a contestant always sees whether an upload counts", async (t) => {
  const contest = { tasks: [{ id: "triangulation", attempts: 1 }] };
  const { server, users, organiser, setClock } = await startContest(t, { contest, judges: 1, minute: -5 });
  const page = await openPage(t, server);
  const address = `contests/${contestId}/tasks/triangulation`;
  await page.getByText("Upcoming").waitFor();
  await logIn(page, users.ana);
  await page.visit(address);
  await page.getByText("The statement is closed").waitFor();
  await checkLayout(page, "task-closed");
  setClock(1);
  await page.getByText("1 of 1 attempt left").waitFor();

  await page.visit("");
  await page.getByText("Running").waitFor();
  await page.getByRole("link", { name: "Solve Card Trick" }).waitFor();
  await checkLayout(page, "home");
  await page.visit("tasks/triangulation");
  await formOf(page).getByText("this upload does not count").waitFor();
  await page.getByRole("link", { name: "Make it count in Friday practice" }).click();
  await page.getByLabel("Practice only").check();
  await paste(page, "no program");
  await submit(page);
  assert.match(await result(page), /compile error/);
  assert.deepEqual(await users.ana.attempts(), []);

  await page.visit(address);
  await paste(page, triangulator());
  await checkLayout(page, "task-ranked");
  await submit(page, "Submit to the contest");
  assert.match(await result(page), /^50\.00 \/ 50 ✓ accepted The score leaves out 20 hidden cases/);
  assert.equal(await page.locator("a[href^='#/replay/']").count(), 0);
  await checkLayout(page, "attempt-sealed");

  await page.getByRole("link", { name: "Back to the task" }).click();
  await formOf(page).getByText("does not count. You have used your 1 attempt.").waitFor();
  const [attempt] = await users.ana.attempts();
  await organiser.judged(attempt);
  await organiser.act("rejudge");
  await organiser.judged(attempt);
  setClock(contestMinutes + 1);
  await page.getByRole("region", { name: "Your latest in the contest" }).getByRole("link").click();
  assert.match(await result(page), /^100\.00 \/ 100 ✓ accepted$/);
  await page.getByText("Earlier").waitFor();
  await page.getByRole("group", { name: /^0 of 40 cases are above/ }).waitFor();

  await page.getByRole("button", { name: "Log out" }).click();
  await page.visit(address);
  await formOf(page).getByText("Log in to make an attempt that counts").waitFor();
  assert.match(await sourceIn(page), /Your solution goes here/);
  assert.equal(await page.getByRole("region", { name: "Your recent practice" }).count(), 0);
});
