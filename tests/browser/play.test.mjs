// Each task played by hand, alone and with a classmate, and over a network that fails.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "../end_to_end/support/checks.mjs";
import { startContest } from "../end_to_end/support/contest.mjs";
import { closestDiagonal, range } from "../end_to_end/support/moves.mjs";
import { startProxy } from "../end_to_end/support/proxy.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { checkLayout, logIn, openPage } from "./support/browser.mjs";
import { button, card, endsAs, pickVertices, sees, shows } from "./support/playing.mjs";

// `ask` makes one query on the page. Gives the ends of a closest diagonal.
async function findDiagonal(page, n, ask) {
  const player = closestDiagonal(n);
  let step = player.next();
  while (!step.done) {
    const ends = step.value.slice(1);
    await ask(ends);
    step = player.next((await page.getByText(`(${ends.join(", ")}) is`).textContent()).endsWith("is drawn."));
  }
  return [Math.floor(step.value / n), step.value % n];
}

async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    assert(presses < 40, `Tab does not reach ${target}`);
    await page.keyboard.press("Tab");
  }
}

async function enter(page, commands) {
  // As a paste: in Firefox, fill presses Enter at the end of each line.
  await page.getByLabel("Commands").clear();
  await page.evaluate((text) => document.execCommand("insertText", false, text), commands);
  await page.keyboard.press("Enter");
}

test("triangulation is won by clicks, and by the keyboard alone", async (t) => {
  const page = await openPage(t, await startServer(t), "play/triangulation");
  await page.getByLabel("Adversary").check();
  await checkLayout(page, "play-setup");
  await button(page, "Start the game").click();
  const answer = await findDiagonal(page, 9, (ends) => pickVertices(page, ends));
  await shows(page, "Queries", "6");
  for (const vertex of [3, 4, 5, 6]) await pickVertices(page, [2, vertex]);
  await shows(page, "Score if you win", "85.56");
  await checkLayout(page, "play-triangulation");
  await page.getByRole("radio", { name: "Answer" }).check();
  await pickVertices(page, answer);
  await button(page, "Send the answer").click();
  await endsAs(page, "partial");
  await sees(page, "secret diagonal");
  await checkLayout(page, "play-triangulation-over");
  assert.match(await page.getByRole("link", { name: "Watch the replay" }).getAttribute("href"), /^#\/replay\/\w+$/);

  await button(page, "Play again").click();
  await shows(page, "Queries", "0");
  await tabTo(page, button(page, "Vertex 0"));
  const keyVertices = async (vertices) => {
    for (const vertex of vertices) {
      for (const key of ["Home", ...Array(vertex).fill("ArrowRight"), "Enter"]) await page.keyboard.press(key);
    }
  };
  const keyed = await findDiagonal(page, 9, keyVertices);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await tabTo(page, page.getByLabel("One end"));
  for (const key of [String(keyed[0]), "Tab", String(keyed[1]), "Enter"]) await page.keyboard.press(key);
  await endsAs(page, "accepted");
  await shows(page, "Score", "100.00");

  await button(page, "Change the case").click();
  await page.getByLabel("Vertices (n)").fill("100");
  await button(page, "Start the game").click();
  await pickVertices(page, [0, 49, 0, 63, 17, 88]);
  await sees(page, "(17, 88) is not drawn.");
  await checkLayout(page, "play-triangulation-100");
  await button(page, "Give up").click();
  await endsAs(page, "abandoned");
});

// The positions of the permutation's longest cycle, in order.
function longestCycle(deck) {
  const cycleFrom = (start) => {
    const cycle = [start];
    while (deck[cycle.at(-1)] !== start) cycle.push(deck[cycle.at(-1)]);
    return cycle;
  };
  return deck.map(cycleFrom).sort((a, b) => b.length - a.length)[0];
}

async function halveLongestCycle(page) {
  await sees(page, "1 swap left");
  const deck = (await page.locator(".playing-card").allTextContents()).map(Number);
  const cycle = longestCycle(deck);
  await card(page, cycle[0]).click();
  await card(page, cycle[cycle.length >> 1]).click();
  await shows(page, "Queries", "1");
}

async function isFaceDown(page) {
  await page.locator(".playing-card").first().waitFor();
  assert.deepEqual(await page.locator(".playing-card").allTextContents(), Array(52).fill(""));
}

// Follows the cycle from the target's position, and gives the cards that it saw before the target.
async function followCycle(page, beforeTurn = () => {}) {
  const target = Number(/\d+/.exec(await page.getByText("Second player: find card").textContent()));
  const seen = [];
  for (let position = target; ; position = seen.at(-1)) {
    await beforeTurn();
    await card(page, position).click();
    const reply = await page.getByText(new RegExp(`Position ${position} has card|was at position`)).textContent();
    if (reply.includes("was at")) return seen;
    seen.push(Number(/has card (\d+)/.exec(reply)[1]));
  }
}

// One that moved would slip from under a pointer at its edge, come back, and flicker.
test("a card stays in its place under the pointer", async (t) => {
  const page = await openPage(t, await startServer(t), "play/cards");
  await button(page, "Start the game").click();
  await card(page, 0).hover();
  const [pointed, neighbour] = [await card(page, 0).boundingBox(), await card(page, 1).boundingBox()];
  assert.equal(pointed.y, neighbour.y);
});

test("cards is won alone, and from two browsers of which the second never gets the deck", async (t) => {
  const server = await startServer(t);
  const first = await openPage(t, server, "play/cards");
  await button(first, "Start the game").click();
  await halveLongestCycle(first);
  await button(first, "Done swapping").click();
  await followCycle(first);
  await endsAs(first, "accepted");

  await button(first, "Change the case").click();
  await first.getByLabel("Cards to turn").fill("26");
  await first.getByLabel("Your name").fill("<img src=x onerror=alert(1)>");
  await first.getByLabel("Play with a classmate").check();
  await button(first, "Start the game").click();
  const code = await first.getByLabel("Join code").textContent();
  await isFaceDown(first);
  await checkLayout(first, "play-cards-invitation");

  const second = await openPage(t, server, "join/WRONG2");
  const paths = [];
  await second.evaluate(() => {
    window.heard = [];
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => window.heard.push(JSON.parse(data)));
      }
    };
  });
  second.on("response", (response) => paths.push(new URL(response.url()).pathname));
  await second.getByLabel("Your name").fill("Bor");
  await button(second, "Join").click();
  await sees(second, "No game is waiting for this code");
  await checkLayout(second, "join");
  await second.getByLabel("Join code").fill(code.toLowerCase());
  await button(second, "Join").click();
  await sees(second, "It is <img src=x onerror=alert(1)>’s turn");
  await checkLayout(second, "play-cards-waiting");
  await halveLongestCycle(first);
  await checkLayout(first, "play-cards-first");
  await button(first, "Done swapping").click();
  await sees(first, "It is Bor’s turn");
  await isFaceDown(first);
  await card(second, 0).waitFor();
  await checkLayout(second, "play-cards-second");

  // The manifest, and the list of contests that every page polls, are the same for every game. They are
  // all that HTTP may bring during one.
  const seen = await followCycle(second, () => {
    assert.deepEqual(paths.filter((path) => path.startsWith("/api/") && path !== "/api/v1/contests"), ["/api/v1/tasks/cards"]);
  });
  for (const page of [first, second]) await endsAs(page, "accepted");
  await checkLayout(second, "play-cards-over");
  const messages = (await second.evaluate(() => window.heard)).filter(({ type }) => type !== "ack" && type !== "time_left");
  const [joined, invoke, ...rest] = messages.slice(messages.findIndex(({ type }) => type === "joined"), -1);
  assert.deepEqual(messages.slice(0, messages.indexOf(joined)).map(({ type }) => type), ["welcome", "error", "welcome"]);
  assert.deepEqual(Object.keys(joined).sort(), ["partner", "role", "session", "task", "type"]);
  assert.deepEqual(invoke, { type: "invoke", session: 1, role: "second", function: "guessCard", args: [1, 26, Number(invoke.args[2])] });
  const progress = (queries) => ({ type: "progress", session: 1, queries, score: 100, drawing: null });
  assert.deepEqual(rest, [progress(0), ...seen.flatMap((value, i) => [{ type: "result", session: 1, value }, progress(i + 1)])]);
});

test("the dashed line is typed, typos cost nothing, and a cut connection loses nothing", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const page = await openPage(t, proxy, "play/dashed-line");
  await button(page, "Start the game").click();
  for (const [typo, advice] of [
    ["forward 4\nfroward 4", "Line 2: there is no command “froward”. Did you mean forward?"],
    ["forward", "forward takes 1 number"],
    ["forward 2.5", "d must be a whole number"],
    ["left(400)", "degrees must be from -360 to 360"],
  ]) {
    await enter(page, typo);
    await sees(page, advice);
  }
  await shows(page, "Queries", "0");
  // More messages than one ack covers.
  await enter(page, `Forward(4);\n\npen up\n${range(40).map(() => "left 9").join("; ")}`);
  await shows(page, "Queries", "42");
  await checkLayout(page, "play-dashed-line");

  proxy.staysDown = true;
  proxy.cutAll();
  await sees(page, "The connection to the server is lost");
  await enter(page, "forward 6\npenDown()");
  proxy.staysDown = false;
  await shows(page, "Queries", "44");
  await page.getByText("The connection to the server is lost").waitFor({ state: "hidden" });
  
  // A network that swallows a move, and says nothing.
  await page.clock.install();
  proxy.silenceAll();
  await enter(page, "forward 1");
  await page.clock.fastForward(8000);
  await shows(page, "Queries", "45");
  await page.getByLabel("Commands").fill("forward 1");
  await button(page, "Finish the line").click();
  await endsAs(page, "accepted");
  await shows(page, "Queries", "46");

  await button(page, "Play again").click();
  await enter(page, "forward 5");
  await shows(page, "This game is lost", "0.00");
  await sees(page, "4,999 commands and 19,995 steps of travel left");
  await button(page, "Finish the line").click();
  await page.getByRole("img", { name: "6 painted, 3 missing, 1 extra" }).waitFor();
  await checkLayout(page, "play-dashed-line-wrong");

  // Leaving ends the session at once, without the wait for a resume.
  await button(page, "Play again").click();
  await page.getByLabel("Commands").waitFor();
  await page.visit("join");
  await eventually(async () => /open_sessions 0$/m.test((await server.request("/metrics")).text), "the session to end");

  await page.visit("play/dashed-line");
  await button(page, "Start the game").click();
  await page.getByLabel("Commands").waitFor();
  await server.kill();
  await server.start();
  await endsAs(page, "The server has restarted");
});

test("a task with no board of its own is played by typed commands, here by an account", async (t) => {
  const { server, users, setClock } = await startContest(t, { usernames: ["ana"], minute: -1 });
  const page = await openPage(t, server, "play/triangulation");
  await sees(page, "The statement is closed");
  assert.equal(await button(page, "Start the game").count(), 0);
  setClock(0);
  await logIn(page, users.ana);
  await page.visit("contests/friday/play/triangulation");
  await button(page, "Start the game").waitFor();
  await checkLayout(page, "play-in-contest");
  // The page is told that triangulation has another id, and its `start` gets the true one back.
  const manifest = await server.get("/api/v1/tasks/triangulation");
  await page.route("**/tasks/other", (route) => route.fulfill({ json: { ...manifest, id: "other" } }));
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      send.call(this, text.replace('"other"', '"triangulation"'));
    };
  });
  await page.visit("play/other");
  await page.getByRole("spinbutton").first().fill("7");
  await page.getByLabel("Adversary").check();
  await button(page, "Start the game").click();
  await sees(page, "solve(7)");
  // Logging out would end the game, so it asks, and she says no.
  await page.evaluate(() => void (window.confirm = () => false));
  await button(page, "Log out").click();
  await enter(page, "query 0 3; query(0, 2); query 0 4; query 0 5");
  await sees(page, "query(0, 5) → 0");
  await page.getByLabel("Answer").fill(String(1 * 7 + 6));
  await checkLayout(page, "play-plain");
  await button(page, "Return").click();
  await endsAs(page, "accepted");
  const replay = await page.getByRole("link", { name: "Watch the replay" }).getAttribute("href");
  assert.equal((await users.ana.get(replay.replace("#/replay", "/api/v1/sessions"))).user, "ana");
});
