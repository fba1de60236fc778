// The pages offer the languages that are installed and that a contest allows.
import assert from "node:assert/strict";
import test from "node:test";

import { assertHas } from "../end_to_end/support/checks.mjs";
import { startContest } from "../end_to_end/support/contest.mjs";
import { without } from "../end_to_end/support/toolchains.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";
import { formOf, result, submit } from "./support/uploads.mjs";

test("an organiser chooses languages and time factors, and a student sends a .py file as PyPy", async (t) => {
  const { server, organiser, users: { ana } } = await startContest(t, { judges: 1, wrapper: without("rustc") });
  const page = await openPage(t, server);
  await logIn(page, organiser);
  await page.visit("new-contest");
  await page.getByLabel("Title").fill("Snakes");
  await page.getByLabel("Short name").fill("snakes");
  await page.getByRole("checkbox", { name: "Dashed Line" }).check();
  await page.getByLabel("Time factor for PyPy").fill("1.5");
  const panel = page.getByRole("region", { name: "Languages" });
  assert.doesNotMatch(await panel.innerText(), /Rust/);
  for (const box of await panel.getByRole("checkbox").all()) await box.uncheck();
  for (const name of ["Python", "PyPy"]) await panel.getByRole("checkbox", { name }).check();
  await checkLayout(page, "new-contest-languages");
  await page.getByRole("button", { name: "Create the contest" }).click();
  await page.getByRole("button", { name: "Start now" }).click();

  const student = await openPage(t, server);
  await logIn(student, ana);
  await student.visit("contests/snakes");
  await student.getByText("This contest takes Python and PyPy. An upload that counts gets 1.5 × the task's limit in PyPy.").waitFor();
  await student.getByRole("link", { name: "Dashed Line" }).click();
  const language = formOf(student).getByLabel("Language");
  const offered = () => language.getByRole("option").allTextContents();
  await student.getByRole("button", { name: "PyPy starter" }).waitFor();
  await language.waitFor();
  assert.deepEqual(await offered(), ["Python", "PyPy"]);
  assert.deepEqual(await student.getByRole("region", { name: "Starters" }).getByRole("button").allTextContents(), ["Python", "PyPy"]);
  await checkLayout(student, "task-languages");
  await student.getByLabel("Practice only").check();
  await language.getByRole("option", { name: "Go" }).waitFor({ state: "attached" });
  assert(!(await offered()).includes("Rust"));

  await student.getByLabel("Counts in Snakes").check();
  const buffer = Buffer.from("import sys\ndef dashedLine(length):\n    raise ValueError(sys.implementation.name + '!')\n");
  await student.getByLabel("Files").setInputFiles({ name: "a.py", mimeType: "text/plain", buffer });
  await language.selectOption("PyPy");
  await submit(student, "Submit to the contest");
  assert.match(await result(student), /with 1\.5 × the time limit/);
  const attempt = await organiser.judged({ id: student.url().split("/").at(-1) });
  assertHas(attempt, { contest: "snakes", verdict: "runtime_error" });
  assert.match(attempt.cases[0].message, /pypy!/);
});
