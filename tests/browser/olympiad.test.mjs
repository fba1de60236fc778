// What a student does with tasks that are not built in: functions, output files, and play by hand.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { interactivePackage, multiPassPackage, writePackage, zipPackage } from "../end_to_end/support/packages.mjs";
import { parley, temporaryFolder } from "../end_to_end/support/programs.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, download, openPage, originOf } from "./support/browser.mjs";
import { halfSolution, halfTask, nearMissChecker, squaresTask } from "./support/olympiad_tasks.mjs";
import { formOf, paste, result, submit } from "./support/uploads.mjs";

const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("olympiad tasks in the browser", async (t) => {
  const half = halfTask("n / 2", { "check/checker.c": nearMissChecker, "gen/GEN": "#ST: 30\n#STNAME: small\n2\n7\n#ST: 70\n#STDEP: small\n100\n" });
  const tasks = { half, squares: squaresTask, guess: interactivePackage(), code: multiPassPackage() };
  const server = await startServer(t, { judges: 1, args: Object.entries(tasks).flatMap(([id, files]) => ["--task", writePackage(t, files, id)]) });
  const page = await openPage(t, server, "tasks/half");
  const button = (name) => page.getByRole("button", { name });
  const saved = async (name) => readFileSync((await download(page, button(name))).path, "utf8");
  const type = async (line) => {
    await page.getByLabel("Your line").fill(line);
    await page.keyboard.press("Enter");
  };

  await t.test("a function-style task gives its own files, its languages and its PDF", async () => {
    await page.getByText("the task's grader calls them").waitFor();
    assert.equal(await saved("half.c starter"), half["att/half.c"]);
    assert.equal(await saved("half.h header"), half["att/half.h"]);
    assert.equal(await saved("grader.c public grader"), half["att/grader.c"]);
    assert.equal(await formOf(page).getByLabel("Language").textContent(), "C");
    await page.getByText("parley init half --lang c ").waitFor();
    const address = await page.getByTitle("The statement of Half").getAttribute("src");
    assert.equal((await server.request(`/${address}`)).text, half["statement/statement.pdf"]);
    await checkLayout(page, "functions");
  });

  await t.test("a result shows partial scores by subtask, and the cases that they share", async () => {
    await paste(page, halfSolution("(n + 1) / 2"));
    await submit(page);
    assert.match(await result(page), /^50\.00 \/ 100/);
    const second = await page.getByRole("region", { name: /^Subtask/ }).last().innerText();
    assert.match(second, /35\.00 \/ 70[^]*2 of 3 cases accepted, 1 partly right[^]*is also in subtask small[^]*worst case earns 50\.00%/);
    await checkLayout(page, "functions-attempt");
  });

  await t.test("an output-only task shows which cases the files cover", async () => {
    await page.visit("tasks/squares");
    const outputChooser = formOf(page).getByRole("button", { name: "Output files" });
    const { output_files: names } = await server.get("/api/v1/tasks/squares");
    await outputChooser.setInputFiles([textFile(names[0], "4\n"), textFile(names[1], "8\n")]);
    await formOf(page).getByText("Outputs for 2 of 4 cases").waitFor();
    assert.equal(await formOf(page).getByLabel("Source").count(), 0);
    await checkLayout(page, "outputs");
    await submit(page);
    assert.match(await result(page), /^25\.00 \/ 100/);

    await page.visit("tasks/squares");
    await outputChooser.setInputFiles(await zipPackage(t, { [names[0]]: "4", [names[1]]: "9", [names[3]]: "25" }));
    await submit(page);
    assert.match(await result(page), /^75\.00 \/ 100/);
    await page.getByRole("region", { name: "Outputs" }).getByText("Outputs for 3 of 4 cases").waitFor();
    await checkLayout(page, "outputs-attempt");
  });

  await t.test("a sample's files download, and the command that repeats it works", async () => {
    const source = "input()\nprint('seven', flush=True)\n";
    await page.visit("tasks/guess");
    await formOf(page).getByLabel("Files").setInputFiles(textFile("mine.py", source));
    await submit(page);
    assert.equal(await saved("Download the input"), "10 7\n");
    const command = await page.getByRole("region", { name: "To repeat this case" }).locator("pre").innerText();
    await checkLayout(page, "open-case");
    const cwd = temporaryFolder(t);
    writeFileSync(join(cwd, "mine.py"), source);
    const { stdout, stderr } = await parley(command.replace(originOf(server), server.url).split(" ").slice(1), { cwd });
    assert.match(stdout, /a guess must be a number, not 'seven'/, stderr);
  });

  await t.test("play by hand is a conversation", async () => {
    await page.visit("tasks/guess");
    await page.getByRole("link", { name: "Play by hand" }).click();
    await button("Start the game").click();
    const log = page.getByRole("log");
    await log.getByText("10").waitFor();
    await type("5");
    await log.getByText("higher").waitFor();
    await page.getByRole("timer").getByText("Time for the next move").waitFor();
    await checkLayout(page, "conversation");
    await type("7");
    await page.getByText("The input has ended").waitFor();
    await button("End the program").click();
    await page.getByRole("region", { name: "Result" }).getByText("accepted").first().waitFor();
    assert.deepEqual(await log.locator("pre").allTextContents(), ["10\n", "5\n", "higher\n", "7\n", "correct\n"]);
  });

  await t.test("a task of two passes is played one after the other", async () => {
    await page.visit("play/code");
    await button("Start the game").click();
    await page.getByText("encode 12").waitFor();
    await type("bc");
    await button("End the program").click();
    await page.getByText("decode bc").waitFor();
    await type("<b>13</b>");
    await button("End the program").click();
    await page.getByRole("region", { name: "Result" }).getByText("<b>13</b> is not the number").waitFor();
  });
});
