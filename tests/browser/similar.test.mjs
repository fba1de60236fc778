// The coach reads a copy beside its original.
import assert from "node:assert/strict";
import { test } from "node:test";

import { contestId } from "../end_to_end/support/contest.mjs";
import { cpp, python, startCopying } from "../end_to_end/support/copies.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";

test("the page shows a pair side by side, with the matching lines marked", async (t) => {
  const { server, organiser, send } = await startCopying(t, ["ana", "bor", "cene"]);
  await send("ana", "a.cpp", cpp.original);
  await send("bor", "a.cpp", cpp.copy);
  await send("ana", "a.py", python.original);
  await send("cene", "a.py", `# <b>mine</b>\r\n${python.copy}`);
  const page = await openPage(t, server);
  await logIn(page, organiser);
  await page.visit(`organise/${contestId}`);
  await page.getByRole("link", { name: "Copied code" }).click();
  await page.getByText("2 pairs among 4 uploads").waitFor();
  await page.getByRole("button", { name: "Pupil ana and Pupil cene" }).click();
  const copy = page.getByRole("region", { name: "Pupil cene" });
  await copy.getByText("# <b>mine</b>").waitFor();
  const marked = (await copy.locator("mark").allTextContents()).join("\n");
  assert.match(marked, /heapq\.heappop/);
  assert.doesNotMatch(marked, /mine|import/);
  await page.getByRole("region", { name: "Pupil ana" }).locator("mark", { hasText: "best[at] = cost" }).waitFor();
  await checkLayout(page, "similar");
});
