// A game by hand is never lost unawares: not to a limit, a slip of the hand or a silent network.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../end_to_end/support/checks.mjs";
import { startProxy } from "../end_to_end/support/proxy.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, isFirefox, openPage } from "./support/browser.mjs";
import { button, card, endsAs, pickVertices, sees, shows } from "./support/playing.mjs";

test("a pair gets the code first, and plays on after a connection has died silently", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const host = await openPage(t, server, "play/cards", { viewport: { width: 375, height: 600 } });
  await host.getByLabel("Play with a classmate").check();
  await button(host, "Start the game").click();
  const code = host.getByLabel("Join code");
  const isFirstInView = async () => {
    const [{ y, height }, deck] = [await code.boundingBox(), await host.locator(".card-row").boundingBox()];
    return y >= 0 && y + height <= Math.min(600, deck.y);
  };
  await eventually(isFirstInView, "the code to be in view, above the deck");
  await sees(host, "Time for a classmate to join");

  const guest = await openPage(t, proxy, `join/${await code.textContent()}`);
  await guest.clock.install();
  await button(guest, "Join").click();
  await sees(guest, "Time for the whole game");
  proxy.silenceAll();
  await button(host, "Done swapping").click();
  await eventually(async () => {
    await guest.clock.fastForward(1000);
    return guest.getByText("The connection to the server is lost").isVisible();
  }, "the silence to be noticed");
  await sees(guest, "Second player: find card");
  await sees(guest, "Time for the next move");
});

test("a game by hand tells its limits, and asks before it ends", async (t) => {
  const page = await openPage(t, await startServer(t, { args: ["--move-deadline", 100] }));

  await t.test("the server's deadline shows, and the last query leaves only the answer", async () => {
    await page.visit("play/triangulation");
    await page.getByLabel("Vertices (n)").fill("5");
    await button(page, "Start the game").click();
    await page.getByRole("timer").getByText(/Time for the next move: 1:[0-4]\d/).waitFor();
    await page.getByRole("alert").getByText("Without a move, the game will soon be lost.").waitFor();
    for (const left of ["5 queries", "4 queries", "3 queries", "2 queries", "1 query"]) {
      await sees(page, `${left} left`);
      await pickVertices(page, [0, 2]);
    }
    await sees(page, "That was your last query.");
    await pickVertices(page, [0, 3]);
    await checkLayout(page, "play-last-query");
    await shows(page, "Queries", "5");
    await button(page, "Send the answer").click();
    await endsAs(page, /accepted|wrong answer/);
  });

  await t.test("a game with no turn left says that it is lost", async () => {
    await page.visit("play/cards");
    await page.getByLabel("Cards to turn").fill("1");
    await button(page, "Start the game").click();
    const firstCard = Number(await card(page, 0).textContent());
    await button(page, "Done swapping").click();
    const target = Number(/\d+/.exec(await page.getByText("Second player: find card").textContent()));
    await card(page, target === firstCard ? 1 : 0).click();
    await sees(page, "No turn is left, so this game is lost.");
    await shows(page, "This game is lost", "0.00");
    await checkLayout(page, "play-cards-lost");
    await button(page, "See where it was").click();
    await endsAs(page, "wrong answer");
  });

  await t.test("the second click of a double click does nothing", async () => {
    await button(page, "Play again").click();
    await card(page, 3).dispatchEvent("click", { detail: 2 });
    // Firefox's driver counts each click as a first one.
    if (isFirefox) await card(page, 4).click().then(() => card(page, 4).dispatchEvent("click", { detail: 2 }));
    else await card(page, 4).dblclick();
    await page.getByRole("button", { name: /^Position 4: .*selected/ }).waitFor();
    await shows(page, "Queries", "0");
  });

  await t.test("Home, Back, a reload and Give up ask first", async () => {
    const questions = [];
    let isWilling = false;
    page.removeAllListeners("dialog");
    page.on("dialog", async (dialog) => {
      await (isWilling ? dialog.accept() : dialog.dismiss());
      questions.push(dialog.message());
    });
    const home = page.getByRole("link", { name: "Home" });
    const isReloadAskedAbout = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await home.click();
    await button(page, "Give up").click();
    await page.evaluate(() => history.back());
    await eventually(() => questions.length === 3, "three questions");
    const leaving = "Leaving this page ends your game. Leave it?";
    assert.deepEqual(questions, [leaving, "Give up this game?", leaving]);
    assert(await isReloadAskedAbout());
    await card(page, 5).click();
    await shows(page, "Queries", "1");
    assert.equal(await page.evaluate(() => location.hash), "#/play/cards");

    isWilling = true;
    await home.click();
    await card(page, 5).waitFor({ state: "detached" });
    assert.equal(questions.length, 4);
    assert(!(await isReloadAskedAbout()));
  });
});
