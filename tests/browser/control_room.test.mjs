// The control room does one act for one gesture, and says what is so.
import assert from "node:assert/strict";
import test from "node:test";

import { assertHas, eventually } from "../end_to_end/support/checks.mjs";
import { contestPath, startContest } from "../end_to_end/support/contest.mjs";
import { startNats, startWorker } from "../end_to_end/support/nats.mjs";
import { triangulator } from "../end_to_end/support/ranked.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const sees = (page, text) => page.getByText(text).first().waitFor();

async function openRoom(t, options) {
  const contest = await startContest(t, options);
  const page = await openPage(t, contest.server);
  await logIn(page, contest.organiser);
  await page.visit("organise/friday");
  return { ...contest, page };
}

// The second click comes only when the page has shown what the first did.
async function doubleClick(page, name, receipt) {
  await button(page, name).click();
  await sees(page.getByRole("region", { name: "Log of acts" }), receipt);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("a double-click is one act", async (t) => {
  const { page, organiser, spectator } = await openRoom(t);
  await page.getByRole("combobox", { name: "For", exact: true }).selectOption("ana");
  await doubleClick(page, "Extend", "Changed the time of ana");
  await doubleClick(page, "Freeze", "Made the standings frozen");
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  assertHas(await spectator.contest(), { standings: "frozen", duration_ms: 180 * 60_000 });
  const { acts } = await organiser.get(`${contestPath}/acts`);
  assert.equal(acts.filter(({ actor }) => actor === "coach").length, 2);
  assert.equal(await page.getByRole("combobox", { name: "For", exact: true }).inputValue(), "ana");
});

test("the control room tells of the freeze, of unknown contestants and of a jump, which it confirms", async (t) => {
  const { page, organiser, spectator, setClock } = await openRoom(t, { minute: 60, contest: { freeze: "30m", contestants: ["ana", "boor"] } });
  await sees(page, /They are live, and freeze at .*\d:30/);
  await sees(page, /"boor", which has no account; the nearest is bor/);
  setClock(0);
  await sees(page, "The system clock jumped back by 1 h");
  await checkLayout(page, "control-room-jump");
  await organiser.act("end");
  assertHas(await spectator.contest(), { sealed: true });
  await button(page, "Confirm the clock").click();
  await eventually(async () => !(await spectator.contest()).sealed, "the cases to open");
  await sees(page, "The results are final.");
});

test("the control room shows each worker and why one gets no ranked job, and an attempt names its worker", async (t) => {
  const nats = await startNats(t);
  const join = (name) => startWorker(t, nats, { args: ["--name", name, "--languages", "c"] });
  join("<b>lab-2</b>");
  const { page, organiser, users } = await openRoom(t, { args: ["--queue", nats.url, "--reference-worker", "lab-1"] });
  const panel = page.getByRole("region", { name: "Workers" });
  await sees(panel, "<b>lab-2</b> gets no ranked jobs: it cannot be compared with the worker lab-1 yet.");
  await sees(panel, "No worker takes ranked jobs");
  await checkLayout(page, "control-room-workers");
  join("lab-1");
  const { id, worker } = await organiser.judged(await users.ana.upload(triangulator()));
  await sees(panel.getByRole("row", { name: /^lab-1/ }), "All jobs");
  await sees(panel, "Expected wait: none.");
  await page.visit(`attempts/${id}`);
  await sees(page.getByRole("definition"), worker);
});
