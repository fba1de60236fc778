// Writing a solution in the browser: the editor, its drafts, compile errors and earlier attempts.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";
import { editorOf, markedLines, sourceIn, write } from "./support/editor.mjs";
import { formOf, paste, result, submit } from "./support/uploads.mjs";

const address = "tasks/dashed-line";
const broken = "void dashedLine(int length) {\n  forward(length - 1);\n  penUp(oops);\n}\n";
const mended = broken.replace("oops", "");

test("the editor", async (t) => {
  const { server, users, organiser } = await startContest(t, { contest: { tasks: [{ id: "triangulation" }] }, judges: 1, minute: 1 });
  const { starters } = await server.get(`/api/v1/${address}/starters`);
  const starter = (id) => starters.find(({ language }) => language === id).text;
  const page = await openPage(t, server, "", { viewport: { width: 1280, height: 800 } });
  const button = (name, on = page) => on.getByRole("button", { name, exact: true });
  const choose = (language) => formOf(page).getByLabel("Language").selectOption(language);
  // Gives the question that `act` leads to, and answers it.
  const answering = async (answer, act) => {
    await page.evaluate((answer) => (window.confirm = (question) => ((window.asked = question), answer)), answer);
    await act();
    await page.waitForFunction(() => window.asked);
    return page.evaluate(() => [window.asked, delete window.asked][0]);
  };

  await t.test("loads only on a task's page, and opens with the starter, in colour", async () => {
    await page.getByRole("link", { name: "Dashed Line", exact: true }).waitFor();
    const hasEditor = () =>
      page.evaluate(async () => {
        const scripts = performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"));
        const texts = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()));
        return texts.some((text) => text.includes("cm-scroller"));
      });
    assert(!(await hasEditor()));
    await page.visit(address);
    assert.equal(await sourceIn(page), starter("cpp"));
    assert(await hasEditor());
    for (const { title, language } of starters) {
      await choose(title);
      const comment = editorOf(page).locator("span", { hasText: "Your solution goes here" });
      assert.equal(await comment.evaluate((span) => getComputedStyle(span).fontStyle), "italic", title);
      assert.equal(await sourceIn(page), starter(language));
    }
  });

  await t.test("Tab passes through it, and indents only between a key and Escape", async () => {
    await paste(page, "a");
    const isFocused = () => editorOf(page).evaluate((editor) => editor.matches(":focus"));
    for (const key of ["End", "Tab", "b", "Escape", "Tab"]) await page.keyboard.press(key);
    assert(!(await isFocused()));
    await page.keyboard.press("Shift+Tab");
    assert(await isFocused());
    await page.keyboard.press("Tab");
    assert(!(await isFocused()));
    assert.equal(await sourceIn(page), "a  b");
  });

  await t.test("a guest's draft stays in its tab, and passes to the account that logs in", async () => {
    const tab = await page.openTab(address);
    assert.equal(await sourceIn(tab), starter("cpp"));
    await tab.close();
    await logIn(page, users.ana);
    await page.visit(address);
    assert.equal(await sourceIn(page), "a  b");
  });

  await t.test("each language has its draft, and the starter replaces one only when asked", async () => {
    await choose("Python");
    assert.equal(await sourceIn(page), starter("python"));
    await button("Copy it here").click();
    assert.equal(await sourceIn(page), "a  b");
    await write(page, "# snake");
    assert.match(await answering(false, () => button("Start again").click()), /Replace your draft/);
    assert.equal(await sourceIn(page), "# snake");
    await answering(true, () => button("Start again").click());
    assert.equal(await sourceIn(page), starter("python"));
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await sourceIn(page), "# snake");
    await choose("C");
    assert.equal(await sourceIn(page), "a  b");
  });

  await t.test("two tabs keep both versions until one is chosen", async () => {
    const tab = await page.openTab(address);
    await write(tab, "the second tab's");
    await button("Take the other version").waitFor();
    assert.equal(await sourceIn(page), "a  b");
    await write(page, "the first tab's");
    await tab.close();
    await page.reload();
    assert.equal(await sourceIn(page), "the first tab's");
    await page.getByText("What the other version changes").click();
    await page.locator(".cm-changedLine", { hasText: "the second tab's" }).waitFor();
    await checkLayout(page, "editor-versions");
    await button("Take the other version").click();
    assert.equal(await sourceIn(page), "the second tab's");
    assert.equal(await button("Keep this version").count(), 0);
  });

  await t.test("a draft outlasts a logout and a new password, and the next student cannot read it", async () => {
    await button("Log out").click();
    await page.visit(address);
    assert.equal(await sourceIn(page), starter("cpp"));
    await logIn(page, users.bor);
    await page.visit(address);
    await choose("C");
    assert.equal(await sourceIn(page), starter("c"));
    const stored = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
    const { draft_key: key } = await users.ana.get("/api/v1/me");
    for (const secret of ["second tab", Buffer.from("second tab").toString("hex"), key]) assert(!stored.includes(secret), secret);
    await button("Log out").click();
    await logIn(page, (await organiser.get("/api/v1/users/ana/reset", { json: {} })).accounts[0]);
    await page.visit(address);
    assert.equal(await sourceIn(page), "the second tab's");
  });

  await t.test("it says when a draft cannot be saved", async () => {
    await write(page, "x".repeat(2_300_000));
    await page.getByRole("alert").getByText("it is not saved").waitFor();
    await write(page, broken);
    await page.getByText("Saved in this browser").waitFor();
  });

  await t.test("a run marks the line of a crash", async () => {
    await paste(page, "def dashedLine(length):\n    [][length]\n", "Python");
    await button("Run on the samples").click();
    assert.deepEqual(await markedLines(page), ["[][length]"]);
    await choose("C");
  });

  let brokenAttempt;
  await t.test("a compile error is marked at its line, which the mark follows", async () => {
    await submit(page);
    assert.match(await result(page), /compile error/);
    brokenAttempt = page.url();
    assert.equal(await page.getByRole("region", { name: "Source" }).locator("mark").textContent(), "  penUp(oops);");
    await page.getByRole("link", { name: "Back to the task" }).click();
    assert.deepEqual(await markedLines(page), ["penUp(oops);"]);
    await checkLayout(page, "editor-error");
    await editorOf(page).press("ControlOrMeta+Home");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: /^Line 3 .*oops/ }).click();
    await page.keyboard.type("//");
    assert.match(await sourceIn(page), /\/\/penUp/);
  });

  await t.test("two attempts are compared", async () => {
    await write(page, mended);
    await submit(page);
    await result(page);
    await page.getByLabel("Compare with another attempt").selectOption({ index: 1 });
    assert.equal(await page.locator(".cm-deletedLine").textContent(), "  penUp(oops);");
    assert.equal(await page.locator(".cm-changedLine").textContent(), "  penUp();");
    await checkLayout(page, "comparison");
  });

  await t.test("an earlier attempt opens in the editor, over a draft only when asked", async () => {
    const open = async () => {
      await page.goto(brokenAttempt);
      await page.getByRole("link", { name: "Open in the editor" }).click();
    };
    assert.match(await answering(false, open), /Replace your C draft/);
    assert.equal(await sourceIn(page), mended);
    await choose("Python");
    await answering(true, open);
    assert.deepEqual(await markedLines(page), ["penUp(oops);"]);
    assert.equal(await sourceIn(page), broken);
  });
});
