// Run, and Find a failing case, on a task's page.
import assert from "node:assert/strict";
import { test } from "node:test";

import { contestId, startContest } from "../end_to_end/support/contest.mjs";
import { writePackage } from "../end_to_end/support/packages.mjs";
import { functions, tasksOfEachType } from "../end_to_end/support/student_tasks.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";
import { paste } from "./support/uploads.mjs";

const solid = (first = "") => `#include <stdio.h>\n#include <unistd.h>\nvoid dashedLine(int n) { ${first} if (n > 0) forward(n - 1); }\n`;

test("a student tries her programs out during a contest, and uses no attempt", async (t) => {
  const packaged = ["total", "guess"].map((id) => ({ package: writePackage(t, tasksOfEachType[id].files, id) }));
  const { server, users } = await startContest(t, { contest: { tasks: [{ id: "dashed-line" }, ...packaged] }, judges: 1, usernames: ["ana"] });
  const page = await openPage(t, server, "", { viewport: { width: 1280, height: 800 } });
  await logIn(page, users.ana);
  const panel = page.getByRole("group", { name: "Try your program" });
  const press = (name) => panel.getByRole("button", { name }).click();
  const told = (text) => panel.getByRole("status").filter({ hasText: text }).waitFor();
  const part = (name) => panel.locator("details[open]").getByRole("group", { name }).innerText();
  const replay = page.getByRole("dialog", { name: "Replay" });
  await page.visit(`contests/${contestId}/tasks/dashed-line`);

  await t.test("the first sample that fails is open, with its exchange and what she printed", async () => {
    await paste(page, solid('fprintf(stderr, "n is %d", n);'));
    await press("Run on the samples");
    await told("Samples passed: 1 of 3.");
    assert.match(await part("The exchange"), /dashedLine\(15\)\nforward\(14\)/);
    assert.match(await part("Debug output"), /n is 15/);
    await checkLayout(page, "run-samples");
  });

  await t.test("Enter in her own input runs it, and does not submit", async () => {
    await panel.getByText("An input of your own").click();
    await panel.getByLabel("Length").fill("3");
    await page.keyboard.press("Enter");
    await told("Your program passed.");
    await panel.getByLabel("Or a whole case").fill("3 90");
    await press("Run on your input");
    await panel.getByRole("alert").filter({ hasText: "must be a JSON object" }).waitFor();
  });

  await t.test("the failing case opens as a replay, and can become her input", async () => {
    await press("Find a failing case");
    await replay.getByText("wrong answer").waitFor();
    await checkLayout(page, "run-replay");
    await page.keyboard.press("Escape");
    await replay.waitFor({ state: "detached" });
    assert.equal(await page.evaluate(() => document.activeElement.textContent), "Find a failing case");
    await press("Use as your input");
    assert.match(await panel.getByLabel("Or a whole case").inputValue(), /"length":11/);
  });

  await t.test("a search can be stopped, and a compile error is told", async () => {
    await paste(page, solid("usleep(300000);"));
    await press("Find a failing case");
    await told("Trying random cases");
    await press("Stop");
    await told("The run was stopped.");
    await paste(page, solid("nonsense"));
    await press("Run on the samples");
    await told("It does not compile");
  });

  await t.test("a package shows the output for her input, and says what the contest closes", async () => {
    await page.visit(`contests/${contestId}/tasks/total`);
    await panel.getByText(/You cannot search for a failing case here\. While a contest uses total/).waitFor();
    await paste(page, functions.wrong["total.c"]);
    await panel.getByText("An input of your own").click();
    await panel.getByLabel("Your input").fill("4\n10 20 30 40");
    await press("Run on your input");
    await told("Check its output yourself.");
    assert.match(await part("The exchange"), /Written:\s*60/);
    await checkLayout(page, "run-package");

    await page.visit(`contests/${contestId}/tasks/guess`);
    await panel.getByText(/guess has no generator/i).waitFor();
    assert.equal(await panel.getByLabel("Your input").count(), 0);
  });

  assert.deepEqual(await users.ana.attempts(), []);
});
