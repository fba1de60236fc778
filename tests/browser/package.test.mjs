// A problem package on the pages that built-in tasks have.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { guessSolutions, plainPackage, problemYaml, sumSolutions, testData, writePackage } from "../end_to_end/support/packages.mjs";
import { illustratedPackage, markup, picture } from "../end_to_end/support/statements.mjs";
import { checkLayout, download, logIn, openPage } from "./support/browser.mjs";
import { formOf, paste, result, sourceIn, submit } from "./support/uploads.mjs";

const scoredSum = plainPackage({
  "problem.yaml": problemYaml("Sum", "scoring"),
  ...Object.fromEntries(["1.in", "1.ans", "2.in", "2.ans"].map((name) => [`data/secret/${name}`, null])),
  ...testData({ "secret/zero/1": ["0 0", 0], "secret/any/1": ["3 4", 7] }),
  "data/secret/zero/test_group.yaml": "max_score: 30\n",
  "data/secret/any/test_group.yaml": "max_score: 70\n",
});

async function downloaded(page, name) {
  const saved = await download(page, page.getByRole("link", { name }));
  return [saved.name, readFileSync(saved.path, "utf8")];
}

test("a package in the browser", async (t) => {
  const folder = writePackage(t, illustratedPackage(), "guess");
  writeFileSync(`${folder}/statement/pixel.gif`, "47494638396101000100800000000000ffffff2c00000000010001000002024401003b", "hex");
  const contest = { tasks: [{ package: folder }] };
  const args = ["--task", writePackage(t, scoredSum, "sum")];
  const { server, users, organiser, setClock } = await startContest(t, { contest, args, minute: -5, judges: 1, usernames: ["ana"] });
  const page = await openPage(t, server, "tasks/guess");
  const statement = page.getByRole("article", { name: "Statement" });
  const assertPictureShown = async () => {
    const width = await statement.locator("img").first().evaluate((image) => image.decode().then(() => image.naturalWidth));
    assert.equal(width, 120);
  };

  await t.test("before its contest only an organiser reads it, and may put it in another", async () => {
    await page.getByText("The statement is closed").waitFor();
    const coach = await openPage(t, server);
    await logIn(coach, organiser);
    await coach.visit("tasks/guess");
    await coach.getByRole("img", { name: "A pixel" }).waitFor();
    assert.deepEqual(await downloaded(coach, "The picture pictures/dot.svg"), ["dot.svg", picture]);
    assert.deepEqual(await downloaded(coach, "tool.py"), ["tool.py", "print('tool')\n"]);

    await coach.visit("new-contest");
    await coach.getByLabel("Title").fill("Again");
    await coach.getByLabel("Short name").fill("again");
    await coach.getByRole("checkbox", { name: "Guess" }).check();
    await coach.getByRole("button", { name: "Create the contest" }).click();
    await coach.waitForURL(/organise\/again/);
    assert.deepEqual((await organiser.get("/api/v1/contests/again")).tasks[0].accepts, ["upload"]);
  });

  await t.test("the contest's page names it once the contest starts", async () => {
    await logIn(page, users.ana);
    await page.visit("contests/friday");
    await page.getByRole("heading", { name: "Friday practice" }).waitFor();
    setClock(1);
    await page.getByRole("link", { name: "Guess", exact: true }).click();
  });

  await t.test("its statement has pictures and samples, and markup stays text", async () => {
    await assertPictureShown();
    assert.equal(await statement.getByText(markup).count(), 2);
    assert.deepEqual(await statement.locator(".dialogue .output pre").allTextContents(), ["7\n", "```\n"]);
    assert.deepEqual(await statement.locator("sup").allTextContents(), ["1", "1"]);
    assert.doesNotMatch(await statement.innerText(), /a remark/);
    assert.equal(await page.locator("#planted").count(), 0);
    assert.doesNotMatch(await page.locator("main").innerText(), /its own main/i);
    assert.deepEqual(await downloaded(page, "tool.py"), ["tool.py", "print('tool')\n"]);
    await checkLayout(page, "package");
  });

  await t.test("another language may be LaTeX or a PDF", async () => {
    await page.getByLabel("Language of the statement").selectOption("sl");
    await page.getByRole("heading", { name: "Ugani" }).waitFor();
    await statement.locator("td .katex").waitFor();
    await assertPictureShown();
    assert.equal(await statement.locator("strong").innerText(), "poskusih");
    assert.equal(await statement.getByText(markup).count(), 2);
    await checkLayout(page, "package-latex");
    await page.getByLabel("Language of the statement").selectOption("de");
    const address = await page.getByRole("link", { name: "Open the PDF" }).getAttribute("href");
    assert.equal((await server.request(`/${address}`)).text, "%PDF-1.4 Raten");
  });

  await t.test("an upload has its result, and a transcript for a replay", async () => {
    await formOf(page).getByLabel("Practice only").check();
    await formOf(page).getByLabel("Language").selectOption("Python");
    assert.match(await sourceIn(page), /flush/);
    await paste(page, guessSolutions.right.replace("print(guess", `print(guess if low == 1 else "${markup}"`), "Python");
    await submit(page);
    assert.match(await result(page), /^0\.00 \/ 100 .*wrong answer/i);
    await page.getByText("0 of 1 case accepted").waitFor();
    await page.getByText("Only the samples were run").waitFor();
    await checkLayout(page, "package-attempt");
    await page.getByRole("link", { name: "Watch the replay" }).click();
    const transcript = page.getByRole("region", { name: "Transcript" });
    await transcript.waitFor();
    assert.deepEqual(await transcript.locator("pre").allTextContents(), ["10\n", "5\n", "higher\n", `${markup}\n`]);
    await checkLayout(page, "package-replay");
  });

  await t.test("results are by group, and a secret case has no transcript", async () => {
    await page.visit("tasks/sum");
    await page.getByRole("heading", { name: "Sample output 1" }).waitFor();
    await paste(page, sumSolutions.wrong, "Python");
    await submit(page);
    assert.match(await result(page), /^30\.00 \/ 100/);
    assert.match(await page.getByRole("region", { name: "Subtask zero" }).innerText(), /30\.00 \/ 30/);
    assert.match(await page.getByRole("region", { name: "Subtask any" }).innerText(), /0\.00 \/ 70/);
    await checkLayout(page, "package-groups");
    await page.getByRole("link", { name: "Watch the replay" }).waitFor({ state: "detached" });
    await page.getByTitle("Case 2: wrong answer").click();
    await page.getByText("This case is secret, so it has no transcript").waitFor();
  });
});
