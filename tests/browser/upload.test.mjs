// The upload form sends what she has now, leaves her where she is, and offers only what she can do.
import assert from "node:assert/strict";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { plainPackage, writePackage } from "../end_to_end/support/packages.mjs";
import { temporaryFolder } from "../end_to_end/support/programs.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";
import { editorOf } from "./support/editor.mjs";
import { formOf, paste, result, submit } from "./support/uploads.mjs";

const program = (remark) => `def dashedLine(length):\n    pass  # ${remark}\n`;

test("uploads", async (t) => {
  const files = plainPackage();
  const sum = writePackage(t, { ...files, "problem.yaml": `${files["problem.yaml"]}\nlanguages: [c, cpp]\n` }, "sum");
  const contest = { languages: ["c", "cpp", "python", "java"], tasks: [{ id: "dashed-line", attempts: 1 }, { package: sum }] };
  const { server, users } = await startContest(t, { contest, judges: 1, minute: 1 });
  const page = await openPage(t, server);
  await logIn(page, users.ana);

  await t.test("a file that is saved and chosen again is sent as it is now", async () => {
    const path = join(temporaryFolder(t), "mine.py");
    writeFileSync(path, program("old"));
    utimesSync(path, 1e9, 1e9);
    await page.visit("tasks/dashed-line");
    const input = formOf(page).getByLabel("files");
    await input.setInputFiles(path);
    await formOf(page).getByText("mine.py").waitFor();
    // Only then does a browser tell of the same choice again.
    assert.equal(await input.inputValue(), "");
    writeFileSync(path, program("new and longer"));
    await submit(page);
    await page.getByRole("alert").getByText("mine.py has been changed").waitFor();
    await input.setInputFiles(path);
    await submit(page);
    await page.getByRole("region", { name: "Source" }).getByText("new and longer").waitFor();
  });

  // Submits, does something while the request is held back, and then lets it end in that way.
  const slowly = async (meanwhile, end) => {
    await page.visit("tasks/dashed-line");
    await paste(page, program("slow"), "Python");
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await page.route("**/api/v1/submissions", hold);
    await submit(page);
    const route = await held;
    await meanwhile();
    await end(route);
    await page.unroute("**/api/v1/submissions");
  };

  await t.test("a slow upload leaves her where she is typing, and says how it ended", async () => {
    const question = page.getByRole("main").getByRole("textbox");
    const ask = async () => {
      await page.visit("contests/friday");
      await page.getByRole("heading", { name: "Friday practice" }).waitFor();
      await question.fill("May I");
    };
    await slowly(ask, (route) => route.continue());
    await page.getByText("Your upload to Dashed Line has arrived").waitFor();
    assert.equal(await question.inputValue(), "May I");
    await checkLayout(page, "late-upload");
    await page.getByRole("button", { name: "Dismiss" }).click();

    await slowly(ask, (route) => route.abort());
    await page.getByText("Your upload to Dashed Line failed").waitFor();
    await page.getByRole("button", { name: "Dismiss" }).click();

    await slowly(() => editorOf(page).press("x"), (route) => route.continue());
    await page.getByRole("link", { name: "See its result" }).click();
    assert.match(await result(page), /wrong answer/);
  });

  await t.test("only the languages that the task takes are named", async () => {
    await page.visit("contests/friday/tasks/sum");
    await page.getByText("In this contest, the task takes C and C++.").waitFor();
    await editorOf(page).waitFor();
    assert.deepEqual(await formOf(page).getByRole("option").allTextContents(), ["C++", "C"]);
    assert.doesNotMatch(await page.getByRole("main").innerText(), /Python|Java/);
  });

  await t.test("the starter uses no attempt, and a compile error's advice is the page's", async () => {
    await page.visit("contests/friday/tasks/dashed-line");
    await formOf(page).getByLabel("Language").selectOption("C");
    await submit(page, "Submit to the contest");
    await page.getByRole("alert").getByText("still the starter").waitFor();
    await paste(page, "int main() { return 0; }");
    await submit(page, "Submit to the contest");
    assert.match(await result(page), /compile error.* tick “It has its own main”/);
    await page.getByRole("link", { name: "Back to the task" }).click();
    await paste(page, "void dashedLine(int length) {}");
    await formOf(page).getByLabel("It has its own main").check();
    await submit(page, "Submit to the contest");
    assert.match(await result(page), /compile error.* untick “It has its own main”/);
  });

  await t.test("with no attempts left, no page says to make it count", async () => {
    await page.visit("tasks/dashed-line");
    await page.getByRole("link", { name: "Make it count" }).click();
    await page.getByText("1 of 1 attempt left").waitFor();
    await formOf(page).getByLabel("It has its own main").uncheck();
    await submit(page, "Submit to the contest");
    await result(page);
    await page.visit("tasks/dashed-line");
    await formOf(page).locator(".notice.partial", { hasText: "does not count" }).waitFor();
    assert.equal(await page.getByRole("link", { name: "Make it count" }).count(), 0);
    await submit(page);
    await page.getByText("This is practice, so nothing counts.").waitFor();
    assert.equal(await page.getByRole("link", { name: "Make an attempt that counts" }).count(), 0);
  });
});
