// Watched sessions, and sessions whose roles two clients share.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { heptagon, range, win } from "./support/moves.mjs";
import { startServer } from "./support/server.mjs";

const cards = { task: "cards", case: { S: 1, T: 2, deck: range(52), target: 7 } };

// Gives ana, who has started session 1, bor, and the code.
async function offer(server, fields = {}) {
  const [ana, bor] = [await server.guest("ana"), await server.guest("bor")];
  const start = { type: "start", session: ana.newSession(), ...cards, hand_over: "second", ...fields };
  ana.send(start);
  const { code } = await ana.expect({ type: "join_code", session: 1, role: start.hand_over });
  if (start.hand_over === "second") await ana.expect({ type: "invoke", role: "first" });
  return { ana, bor, code };
}

// Bor's number for the session is 5.
async function join({ ana, bor, code }) {
  bor.send({ type: "join", session: 5, code });
  await ana.expect({ type: "joined", session: 1, task: "cards", partner: "bor" });
  await bor.expect({ type: "joined", session: 5, task: "cards", partner: "ana" });
}

test("a watched session tells the count and the score after each move", async (t) => {
  const client = await (await startServer(t)).guest();
  const { session } = await client.start({ ...heptagon, watch: true });
  await client.expect({ type: "progress", session, queries: 0, score: 100, drawing: { queries_left: 14 } });
  const scores = [];
  for (const earlier of range(14)) {
    client.call(session, "query", 0, 2);
    await client.expect({ type: "result", value: 0 });
    scores.push((await client.expect({ type: "progress", queries: earlier + 1 })).score.toFixed(2));
  }
  assert.deepEqual([scores[6], scores[7], scores[13]], ["100.00", "78.57", "10.00"]);

  const turtle = await client.start({ task: "dashed-line", case: { length: 2, heading: 90 }, watch: true });
  await client.expect({ type: "progress", queries: 0 });
  for (const [score, painted] of [[100, [[0, 0], [1, 0]]], [0, [[1, 0], [2, 0]]]]) {
    client.call(turtle.session, "forward", 1);
    assert.deepEqual((await client.expect({ type: "progress", score })).drawing.painted, painted);
  }
  await win(client);
});

test("a watched game of cards is lost with its last wrong guess, and a turtle's limits are told", async (t) => {
  const client = await (await startServer(t)).guest();
  const { session } = await client.start({ ...cards, watch: true });
  await client.expect({ type: "progress" });
  client.send({ type: "return", session });
  await client.expect({ type: "invoke" });
  await client.expect({ type: "progress" });
  for (const [position, score] of [[0, 100], [1, 0]]) {
    client.call(session, "guess", position);
    await client.expect({ type: "result" });
    await client.expect({ type: "progress", score });
  }

  const turtle = await client.start({ task: "dashed-line", case: { length: 2, heading: 90 }, watch: true });
  await client.expect({ type: "progress" });
  client.call(turtle.session, "back", 30);
  assertHas((await client.expect({ type: "progress" })).drawing, { calls_left: 4999, steps_left: 19_970 });
});

test("an ack of nothing is answered with the time left, which hides a partner's moves", async (t) => {
  const server = await startServer(t, { args: ["--move-deadline", 300, "--session-deadline", 900] });
  const [ana, bor] = [await server.connect(), await server.connect()];
  for (const [name, client] of Object.entries({ ana, bor })) {
    client.send({ type: "hello", protocol: 1, name, resumable: true });
    await client.expect({ type: "welcome" });
  }
  const probe = async (client) => {
    client.send({ type: "ack", received: 0 });
    await client.expect({ type: "ack" });
    return client.expect({ type: "time_left" });
  };
  ana.send({ type: "start", session: 1, ...cards, hand_over: "second", watch: true });
  const { code } = await ana.expect({ type: "join_code" });
  for (const type of ["invoke", "progress"]) await ana.expect({ type });

  // A joining and a move each put off the move deadline, and a probe does not.
  const gap = async () => {
    const { move_ms } = await probe(ana);
    await eventually(async () => (await probe(ana)).move_ms < move_ms - 2, "time to pass");
    const later = await probe(ana);
    return later.session_ms - later.move_ms;
  };
  assert.equal(await gap(), 600_000);
  await join({ ana, bor, code });
  const afterJoining = await gap();
  assert(afterJoining < 600_000);
  ana.call(1, "doSwap", 0, 1);
  await ana.expect({ type: "progress" });
  assert((await gap()) < afterJoining);
  assert.deepEqual(Object.keys(await probe(bor)).sort(), ["session", "session_ms", "type"]);
});

test("a pair is held to the move deadline", async (t) => {
  const players = await offer(await startServer(t, { args: ["--move-deadline", 1] }));
  await players.ana.expect({ type: "verdict", verdict: "time_limit", message: "no move came within the move deadline of 1 s" });
});

test("each of two players moves in turn, and hears only of their own role", async (t) => {
  const { ana, bor, code } = await offer(await startServer(t), { watch: true });
  await ana.expect({ type: "progress" });
  await join({ ana, bor, code: code.toLowerCase().replace(/^.../, "$& ") });
  for (const early of [{ type: "call", function: "doSwap", args: [0, 1] }, { type: "return" }]) {
    bor.send({ ...early, session: 5 });
    await bor.expect({ type: "error", code: "conflict", session: 5 });
  }
  ana.call(1, "doSwap", 0, 7);
  await ana.expect({ type: "progress", queries: 1 });
  ana.send({ type: "return", session: 1 });
  await bor.expect({ type: "invoke", session: 5, role: "second", args: [1, 2, 7] });
  await bor.expect({ type: "progress", session: 5, queries: 0, drawing: null });
  ana.call(1, "guess", 0);
  await ana.expect({ type: "error", code: "conflict", session: 1 });
  bor.call(5, "guess", 7);
  await bor.expect({ type: "result", session: 5, value: 0 });
  await bor.expect({ type: "progress", queries: 1 });
  bor.call(5, "guess", 0);
  const { id } = await bor.expect({ type: "verdict", session: 5, verdict: "accepted" });
  await ana.expect({ type: "verdict", session: 1, verdict: "accepted", id });
});

test("a turn waits for a player who joins late, whichever role that is", async (t) => {
  const server = await startServer(t);
  const second = await offer(server);
  second.ana.send({ type: "return", session: 1 });
  await win(second.ana);
  await join(second);
  await second.bor.expect({ type: "invoke", role: "second" });

  const first = await offer(server, { hand_over: "first", watch: true });
  await join(first);
  await first.bor.expect({ type: "invoke", role: "first" });
  first.bor.call(5, "doSwap", 0, 1);
  first.bor.send({ type: "return", session: 5 });
  await first.ana.expect({ type: "invoke", role: "second" });
  await first.ana.expect({ type: "progress", queries: 0 });
});

test("when either player leaves or resigns, the other gets the verdict", async (t) => {
  const server = await startServer(t);
  for (const [one, other] of [["ana", "bor"], ["bor", "ana"]]) {
    const numbers = { ana: 1, bor: 5 };
    for (const quit of [(client) => client.socket.close(), (client) => client.send({ type: "resign", session: numbers[one] })]) {
      const players = await offer(server);
      await join(players);
      quit(players[one]);
      await players[other].expect({ type: "verdict", session: numbers[other], verdict: "abandoned" });
      players[other].call(numbers[other], "guess", 0);
      players[other].send({ type: "start", session: 6, ...heptagon });
      await players[other].expect({ type: "invoke", session: 6 });
    }
  }
});

test("a code works once and while its session is open, and wrong codes are limited", async (t) => {
  const server = await startServer(t);
  const [used, ended, open] = [await offer(server), await offer(server), await offer(server)];
  await join(used);
  ended.ana.send({ type: "resign", session: 1 });
  await ended.ana.expect({ type: "verdict" });

  const cene = await server.guest("cene");
  for (const code of [used.code, ended.code, "", ...range(17).map(String)]) {
    cene.send({ type: "join", session: 1, code });
    await cene.expect({ type: "error", code: "not_found", session: 1 });
  }
  cene.send({ type: "join", session: 1, code: open.code });
  await cene.expect({ type: "error", code: "limit" });
  await join(open);

  cene.send({ type: "start", session: 1, ...cards, hand_over: "third" });
  await cene.expect({ type: "error", code: "bad_case", session: 1 });
  await win(cene);
});
