// Replays of each task, of uploads, of invalid calls and of records that the rules cannot play again.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../end_to_end/support/checks.mjs";
import { heptagon, largePolygon, range } from "../end_to_end/support/moves.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { reaching, runSql, upload } from "../end_to_end/support/uploads.mjs";
import { checkLayout, openPage } from "./support/browser.mjs";

const markup = "<img src=x onerror=alert(1)>";

// Plays moves such as ["query", 0, 2] and ["return", 12], which must end the case. Gives the record's id.
async function play(client, choice, moves) {
  const { session } = await client.start(choice);
  for (const [name, ...args] of moves) {
    const send = (message) => (args.every(Number.isInteger) ? client.send(message) : client.sendRaw(message));
    if (name === "return") send({ type: "return", session, value: args[0] });
    else if (name === "resign") client.send({ type: "resign", session, message: args[0] });
    else send({ type: "call", session, function: name, args });
  }
  for (;;) {
    const message = await client.next();
    assert.notEqual(message.type, "error", message.message);
    if (message.type === "verdict") return message.id;
  }
}

async function watch(page, id) {
  await page.visit(`replay/${id}`);
  await page.getByRole("listbox").getByRole("option", { selected: true }).waitFor();
}

// Each replay gets a fresh document, so that nothing of the one before can pass for it.
async function viewerOn(t, server, name = "ana") {
  const [client, page] = [await server.guest(name), await openPage(t, server)];
  const show = async (choice, moves) => {
    const id = await play(client, choice, moves);
    await page.goto("about:blank");
    await watch(page, id);
    return id;
  };
  return { page, show };
}

const shows = (page, text) => page.getByRole("region", { name: "Player" }).getByText(text).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const piecesOf = async (page, path) => (await page.locator(`svg[role=img] ${path}`).getAttribute("d")).split("M").length - 1;
const chordCounts = (page, ...kinds) => Promise.all(kinds.map((kind) => piecesOf(page, `.chord-${kind}`)));
const pixelCounts = (page) =>
  Promise.all(["painted", "missing", "extra"].map((kind) => piecesOf(page, `.pixels-${kind} .pixel-squares`)));

test("a failed upload can be stepped through, scrubbed and played", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const text = `#include <stdio.h>
    int query(int x, int y);
    int solve(int n) {
      puts("${markup}");
      query(0, 3), query(1, 4), query(2, 6);
      return 1 * n + 4;
    }`;
  const receipt = await upload(server, { ...heptagon, stdio: false, files: [{ name: "a.c", text }] });
  const [{ id, message }] = (await reaching("done", server, receipt)).cases;
  const page = await openPage(t, server);
  await watch(page, id);

  await page.getByRole("region", { name: "Verdict" }).getByText(message).waitFor();
  await page.locator("pre").getByText(markup).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.getByRole("link", { name: "The whole attempt" }).getAttribute("href"), `#/attempts/${receipt.id}`);
  await shows(page, "Closest to vertex 0: (1,5), at distance 2");
  assert.deepEqual(await chordCounts(page, "secret", "closest", "hit", "miss", "answer"), [4, 1, 1, 2, 1]);
  await checkLayout(page, "replay-upload");

  await page.keyboard.press("Home");
  await shows(page, "Move 1 of 5: solve(7)");
  await page.keyboard.press("ArrowRight");
  await shows(page, "Move 2 of 5: query(0, 3) → 0");
  assert.deepEqual(await chordCounts(page, "hit", "miss", "answer"), [0, 1, 0]);
  await press(page, "Next move");
  await shows(page, "Move 3 of 5: query(1, 4) → 1");
  await press(page, "Go to the first mistake");
  await page.getByRole("option", { name: "5 return 11 ✕ first mistake", selected: true }).waitFor();
  await page.getByRole("slider").fill("4");
  await shows(page, "Move 4 of 5");
  await page.keyboard.press("Space");
  await shows(page, "Move 5 of 5");
  await press(page, "Play");
  await shows(page, /Move [1-4] of 5/);
  await page.getByLabel("Show the secret").uncheck();
  await eventually(async () => (await piecesOf(page, ".chord-secret")) === 0, "the secret to go");
});

test("each task has its picture, with the first mistake marked", async (t) => {
  const { page, show } = await viewerOn(t, await startServer(t));

  const queries = range(4850).map((i) => ["query", i % 100, Math.floor(i / 100)]);
  await show(largePolygon, [...queries.slice(0, 130), ["return", 2]]);
  await checkLayout(page, "replay-large-polygon");
  await show(largePolygon, [...queries, ["query", 0, 2]]);
  await shows(page, "Move 4852 of 4852");
  assert((await page.getByRole("option").count()) < 50);
  await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
  await page.getByRole("option", { name: /^2430 / }).click();
  await shows(page, "Move 2430 of 4852: query(28, 24)");
  await page.keyboard.press("ArrowUp");
  await shows(page, "Move 2429 of 4852");

  await show(heptagon, [...queries.slice(0, 5), ...queries.slice(0, 5), ["return", 12]]);
  await page.keyboard.press("m");
  await shows(page, "Move 9 of 12: query(2, 0) → 0 ✕ first mistake at most 78.57 from here");

  const cards = { task: "cards", case: { S: 1, T: 26, deck: range(52).map((i) => (i + 1) % 52), target: 7 } };
  await show(cards, [["doSwap", 0, 12], ["return"], ["guess", 7], ["guess", 8], ["return"]]);
  await page.getByRole("region", { name: "Cycles before the swaps" }).getByText("1 cycle; the longest has 52").waitFor();
  await page.getByRole("region", { name: "Cycles after the swaps" }).getByText("2 cycles; the longest has 40").waitFor();
  await page.getByLabel("Position 6: card 7, the target").waitFor();
  await page.getByLabel("Position 8: card 9, turned").waitFor();
  await checkLayout(page, "replay-cards");
  await page.getByRole("option", { name: "doSwap" }).click();
  await page.getByLabel("Position 0: card 13, swapped").waitFor();
  await show(cards, [["return"], ["guess", 6]]);
  await page.getByLabel("Position 6: card 7, the target, found").waitFor();
  assert.equal(await page.getByText("first mistake").count(), 0);

  const dash = [["penDown"], ["forward", 5], ["penUp"], ["forward", 5]];
  await show({ task: "dashed-line", case: { length: 23, heading: 90 } }, [...dash, ...dash, ["return"]]);
  assert.deepEqual(await pixelCounts(page), [10, 3, 2]);
  await checkLayout(page, "replay-dashed-line");
  await press(page, "Go to the first mistake");
  await shows(page, "Move 3 of 10: forward(5)");
  assert.deepEqual(await pixelCounts(page), [5, 0, 1]);

  const star = range(10).flatMap(() => [["forward", 2000], ["right", 143]]);
  await show({ task: "dashed-line", case: { length: 1000, heading: 30 } }, [...star, ["return"]]);
  await checkLayout(page, "replay-long-line");
  await press(page, "Show the whole picture");
  await eventually(async () => (await pixelCounts(page))[2] > 15_000, "the whole picture");
  await checkLayout(page, "replay-whole-picture");
});

test("a replay names the move that lost, and shows its picture whole", async (t) => {
  const { page, show } = await viewerOn(t, await startServer(t));
  await page.setViewportSize({ width: 1280, height: 800 });
  const isAboveFold = async (...selectors) => {
    for (const selector of [...selectors, "[role=option][aria-selected=true]"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      assert(y + height <= 800, `${selector} ends at ${y + height}`);
    }
  };

  const neverSwapped = { task: "cards", case: { S: 1, T: 26, deck: range(52).map((i) => (i + 1) % 52), target: 7 } };
  await show(neverSwapped, [["return"], ...range(26).map((i) => ["guess", 7 + i]), ["return"]]);
  await press(page, "Go to the first mistake");
  await shows(page, "Move 29 of 30: guess(32) → 33 ✕ first mistake");
  await isAboveFold(".card-row", ".cycle-pair");
  await checkLayout(page, "replay-never-swapped");

  await show(largePolygon, [...range(40).map((i) => ["query", 0, i + 2]), ["return", 2]]);
  await isAboveFold(".polygon", ".viewer-note");

  await show({ task: "dashed-line", case: { length: 25, heading: 0 } }, [["forward", 3], ["return"]]);
  await isAboveFold(".pixel-grid", ".viewer-note");

  // One pixel short: the turtle points at the pixel that is missing.
  await show({ task: "dashed-line", case: { length: 5, heading: 90 } }, [["forward", 3], ["return"]]);
  const isOnTop = await page.locator("svg[role=img] .pixels-missing").evaluate((missing) => {
    const { x, y, width, height } = missing.getBoundingClientRect();
    return [0.2, 0.5, 0.8].every((part) => missing.contains(document.elementFromPoint(x + part * width, y + height / 2)));
  });
  assert(isOnTop, "the missing pixel is covered");
  await checkLayout(page, "replay-one-short");
});

test("an invalid call draws nothing, markup stays text, and an old record has its transcript", async (t) => {
  const server = await startServer(t);
  const { page, show } = await viewerOn(t, server, "<b>ana</b>");

  for (const move of [["query", markup, 2], ["query", 0, 7], ["query", 1], [markup, 1, 5], ["return", markup], ["return", -3]]) {
    await show(heptagon, [move]);
    assert.deepEqual(await chordCounts(page, "hit", "miss", "answer"), [0, 0, 0], String(move));
    assert.equal(await page.locator("main img, main b, .pointed-out").count(), 0);
  }
  const cards = { task: "cards", params: { S: 1, T: 26 } };
  for (const moves of [[["doSwap", 0, 52]], [["doSwap", "0", 1]], [["guess", 3]], [["return"], ["doSwap", 0, 1]]]) {
    await show(cards, moves);
    assert.equal(await page.locator(".playing-card").count(), 52);
    assert.equal(await page.locator(".playing-card:is(.swapped, .turned, .latest)").count(), 0, String(moves));
  }
  await show({ task: "dashed-line", case: { length: 0, heading: 0 } }, [["forward", 2001]]);
  assert.deepEqual(await pixelCounts(page), [0, 0, 0]);

  await show(heptagon, [["query", 1, 5], ["resign", markup.repeat(20)]]);
  await page.getByRole("region", { name: "Verdict" }).getByText(markup).waitFor();
  await page.getByText("<b>ana</b>").waitFor();
  await page.getByRole("button", { name: "Go to the last move" }).waitFor();

  await runSql(server.data, "UPDATE sessions SET task_version = 0");
  await page.reload();
  await page.getByRole("option", { name: "query(1, 5) → 1" }).waitFor();
  assert.equal(await page.locator(".polygon").count(), 0);
  await checkLayout(page, "replay-plain");

  await page.visit("replay/unknown");
  await page.getByRole("alert").waitFor();
});
