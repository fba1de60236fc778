// A student who has only her slip writes a wrong solution, finds its failing case, fixes it and scores 100.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startContest } from "../end_to_end/support/contest.mjs";
import { checkLayout, openPage } from "./support/browser.mjs";
import { reloadPreferring, said } from "./support/translations.mjs";

const solid = "if (length > 0) forward(length - 1);";
const dashes = "for (; length > 10; length -= 10) { forward(4); penUp(); forward(6); penDown(); }";

// `use` presses a link or a button, `enter` puts the caret in a field, and `say` gives a text as the page has it.
async function solve(page, { organiser, users: { ana } }, { use, enter, say }) {
  const named = (role, message) => page.getByRole(role, { name: say(message), exact: true });
  await use(named("link", "Log in").first());
  await enter(page.getByLabel(say("Username")));
  await page.keyboard.type(ana.username);
  await enter(page.getByLabel(say("Password")));
  await page.keyboard.type(`${ana.password}\n`);
  await named("button", "Log out").waitFor();
  await use(page.getByRole("link", { name: "Friday practice" }));
  await use(page.locator('a[href$="contests/friday/tasks/dashed-line"]').first());

  const addLine = async (line, fromTheEnd) => {
    await enter(named("textbox", "Source"));
    for (const key of ["ControlOrMeta+End", ...Array(fromTheEnd).fill("ArrowUp"), "Home"]) await page.keyboard.press(key);
    await page.keyboard.type(`${line}\n`);
  };
  await addLine(solid, 2);
  await use(named("button", "Find a failing case"));
  const replay = named("dialog", "Replay");
  await replay.getByText(say("wrong answer")).first().waitFor();
  const explanation = await replay.innerText();
  await use(named("button", "Back to your program"));

  await addLine(dashes, 3);
  await use(named("button", "Submit to the contest"));
  const result = named("status", "Result").filter({ hasText: say("accepted") });
  const score = await result.innerText();
  const { rows } = await organiser.standings();
  assert.deepEqual(rows.map(({ username, score: points, tasks }) => [username, points, tasks[0].attempts]), [["ana", 100, 1]]);
  return { explanation, score };
}

const start = (t) => startContest(t, { contest: { tasks: [{ id: "dashed-line" }] }, judges: 1, usernames: ["ana"] });
const laptop = { viewport: { width: 1280, height: 800 } };

test("in Slovak", async (t) => {
  const hall = await start(t);
  const page = await openPage(t, hall.server, "", laptop);
  await reloadPreferring(page, ["sk-SK", "en"]);
  const click = (locator) => locator.click();
  const { explanation, score } = await solve(page, hall, { use: click, enter: click, say: (message) => said("sk", message) });
  assert.doesNotMatch(explanation + score, /\b(the|is|of|your|and|should|case)\b/i);
  assert.match(score, /100,00/);
  await checkLayout(page, "first-solution-sk");
});

test("by keyboard alone", async (t) => {
  const hall = await start(t);
  const page = await openPage(t, hall.server, "", laptop);
  // In the editor Tab indents, unless Escape came just before.
  const enter = async (locator) => {
    await locator.waitFor();
    for (let presses = 0; presses < 100; presses++) {
      const [isThere, isInEditor, isBehind] = await locator.evaluate((target) => {
        const outer = document.activeElement;
        const inner = outer.shadowRoot?.activeElement ?? outer;
        return [inner === target, inner.isContentEditable, outer.compareDocumentPosition(target.getRootNode().host ?? target) === Node.DOCUMENT_POSITION_PRECEDING];
      });
      if (isThere) return;
      if (isInEditor) await page.keyboard.press("Escape");
      await page.keyboard.press(isBehind ? "Shift+Tab" : "Tab");
    }
    assert.fail(`Tab does not reach ${locator}`);
  };
  const use = (locator) => enter(locator).then(() => page.keyboard.press("Enter"));
  const { score } = await solve(page, hall, { use, enter, say: (message) => message });
  assert.match(score, /100\.00/);
});
