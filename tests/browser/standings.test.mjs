// The standings say what is so, and they and the organiser's pages show every letter and digit.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { contestPath, startContest } from "../end_to_end/support/contest.mjs";
import { range } from "../end_to_end/support/moves.mjs";
import { plainPackage, problemYaml, sumSolutions, testData, writePackage } from "../end_to_end/support/packages.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

const sees = (scope, text) => scope.getByText(text).first().waitFor();
const longName = "Éva Žofia Hviezdoslavová-Podjavorinská";

// The wrong solution earns only the first group's points.
const sumWorth = (title, first, second) =>
  plainPackage({
    "problem.yaml": problemYaml(title, "scoring"),
    ...Object.fromEntries(["1.in", "1.ans", "2.in", "2.ans"].map((name) => [`data/secret/${name}`, null])),
    ...testData({ "secret/zero/1": ["0 0", 0], "secret/any/1": ["3 4", 7] }),
    "data/secret/test_group.yaml": `max_score: ${first + second}\n`,
    "data/secret/zero/test_group.yaml": `max_score: ${first}\n`,
    "data/secret/any/test_group.yaml": `max_score: ${second}\n`,
  });

// The texts of which a part is outside the screen's width, or is cut off by a box around them.
function cutTexts(root) {
  const pen = document.createElement("canvas").getContext("2d");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const cut = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const { left, right, top, bottom, width } = range.getBoundingClientRect();
    if (width === 0 || !parentElement.closest("table")) continue;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(parentElement);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const ink = pen.measureText(data);
    const inkTop = top + ink.fontBoundingBoxAscent - ink.actualBoundingBoxAscent;
    const inkBottom = bottom - ink.fontBoundingBoxDescent;
    for (let box = parentElement; box; box = box.parentElement) {
      if (getComputedStyle(box).overflowX === "visible" && !box.matches("td, th, .projector-columns > *")) continue;
      const edge = box.getBoundingClientRect();
      if (left < edge.left - 1 || right > edge.right + 1 || inkTop < edge.top || inkBottom > edge.bottom + 1) cut.push(data);
    }
  }
  return cut;
}

test("a class of thirty with four tasks", async (t) => {
  const packages = [writePackage(t, sumWorth("Long sums", 150, 50), "large"), writePackage(t, sumWorth("Short sums", 20, 30), "small")];
  const tasks = [...packages.map((folder) => ({ package: folder })), { id: "cards" }, { id: "dashed-line" }];
  const usernames = ["eva", "ziga", ...range(28).map((i) => `number${i + 3}`)];
  const { server, users, organiser } = await startContest(t, { usernames, contest: { tasks }, minute: 1, judges: 1 });
  await organiser.get("/api/v1/users/eva/rename", { json: { name: longName } });
  await organiser.get("/api/v1/users/ziga/rename", { json: { name: "Žiga Čeh" } });
  const upload = async (task, text) => organiser.judged(await users.eva.upload("", { task, files: [{ name: "a.py", text }] }));
  await upload("small", sumSolutions.right);
  await upload("large", sumSolutions.wrong);
  await upload("large", sumSolutions.wrong);
  await users.eva.play({ task: "dashed-line", indexes: [] });
  const page = await openPage(t, server, "contests/friday/standings", { viewport: { width: 1280, height: 800 } });
  const assertWhole = async (name) => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
    assert.deepEqual(await page.locator("main").evaluate(cutTexts), [], name);
  };

  await t.test("full marks are the task's own, and no hidden case is promised where there is none", async () => {
    await sees(page.locator(".standings-cell.partial"), "150.00");
    assert.deepEqual(await page.locator(".standings-cell.good").allTextContents(), ["50.00"]);
    assert.doesNotMatch(await page.locator("main").innerText(), /hidden|visible/i);
    await page.visit("contests/friday");
    await sees(page, "The best attempt at each task counts.");
    assert.doesNotMatch(await page.locator("main").innerText(), /hidden|visible/i);
  });

  await t.test("the control room cuts no digit beside a long name", async () => {
    await logIn(page, organiser);
    await organiser.act("extend", { minutes: 10, user: "eva" });
    const changes = [{ username: "eva.zofia.hviezdoslavova", name: longName, task: "large", old_score: 200, new_score: 50 }];
    const preview = { state: "ready", total: 3, judged: 3, failed: 0, changed: 1, changes };
    await page.route(`**${contestPath}/rejudge`, (route) => route.fulfill({ json: preview }));
    await page.visit("organise/friday");
    await sees(page, "loses 150.00");
    await sees(page.getByRole("cell").filter({ hasText: "150.00" }), "1 attempt without progress");
    await sees(page, "10 min more");
    await assertWhole("control-room-long-name");
    assert.doesNotMatch(await page.locator("main").innerText(), /hidden cases/i);
    await page.visit("contests/friday/standings/full");
    await sees(page, "For organisers only.");
    await assertWhole("standings-long-name");
  });

  await t.test("an error that the server cannot be reached goes when it is back", async () => {
    await page.visit("organise/friday");
    const freeze = page.getByRole("button", { name: "Freeze" });
    await freeze.waitFor();
    await page.route("**/api/**", (route) => route.abort());
    await freeze.click();
    await sees(page.getByRole("alert"), "The server cannot be reached.");
    await page.unroute("**/api/**");
    await sees(page, "The server is back.");
    assert.equal(await page.locator(".notice.bad").count(), 0);
  });

  await t.test("the slips keep the typed address", async () => {
    const address = page.getByLabel("The address that students open");
    await page.visit("organise");
    await page.getByRole("button", { name: "Reset password of ziga" }).click();
    await address.fill("http://judge.school.test");
    await page.goBack();
    await page.getByRole("link", { name: "Show the slips" }).click();
    await sees(page.getByRole("definition"), "http://judge.school.test");
    await page.getByRole("button", { name: "Done, forget the passwords" }).click();
  });

  await t.test("the projector shows all of everyone, in turn if need be", async () => {
    const standings = await server.get(`${contestPath}/standings`);
    const solved = { score: 100, queries: 1234, attempts: 3, pending: 0, failed: 0, scored: true };
    for (const row of standings.rows.slice(1, 20)) Object.assign(row, { score: 400, tasks: row.tasks.map(() => solved) });
    await page.route(`**${contestPath}/standings`, (route) => route.fulfill({ json: standings }));
    await page.clock.install();
    await page.reload();
    await page.visit("contests/friday/standings/projector");
    await sees(page, "Long sums");
    for (const [width, height, pages] of [[1920, 1080, 1], [800, 600, 3]]) {
      await page.setViewportSize({ width, height });
      await page.waitForFunction((rows) => document.querySelectorAll("tbody tr").length === rows, 30 / pages);
      const seen = new Set();
      for (const turn of range(pages)) {
        if (turn > 0) {
          const shown = await page.getByText(/^Page \d of 3$/).textContent();
          await page.clock.fastForward(12_000);
          await page.getByText(shown).waitFor({ state: "detached" });
        }
        await assertWhole(`projector-${width}-${turn + 1}`);
        for (const name of await page.getByRole("rowheader").allTextContents()) seen.add(name);
      }
      assert.equal(seen.size, 30);
      const letterPx = await page.locator("tbody bdi").last().evaluate((name) => parseFloat(getComputedStyle(name).fontSize));
      assert(letterPx >= height / 60, `the names' letters have ${letterPx} px`);
      assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [width, height]);
    }
    await checkLayout(page, "projector-class");
  });
});
