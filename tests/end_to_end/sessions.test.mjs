// How a practice session is chosen, played, counted and ended.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { heptagon, heptagonAnswer, range, resign, taskIds, win } from "./support/moves.mjs";
import { startServer } from "./support/server.mjs";

test("a call that does not fit the task is invalid, and counts", async (t) => {
  const client = await (await startServer(t)).guest();
  // As text, since JavaScript would respell some of the numbers.
  const notVertices = ["4294967298", "2.9", "2.0", "1e30", '"3"', "true", "null", "[2]", "7", "-1"];
  for (const [name, args] of [
    ["peek", "0,2"],
    ["query", "0"],
    ["query", "0,2,4"],
    ["query", "0,18446744073709551618"],
    ...notVertices.map((vertex) => ["query", `0,${vertex}`]),
  ]) {
    const { session } = await client.start(heptagon);
    client.sendRaw(`{"type":"call","session":${session},"function":"${name}","args":[${args}]}`);
    const { message } = await client.expect({
      ...{ session, verdict: "invalid_call", score: 0 },
      ...{ queries: 1, calls: { [name]: 1 } },
    });
    assert.match(message, new RegExp(name));
  }
});

test("a function of the other role is invalid", async (t) => {
  const client = await (await startServer(t)).guest();
  const { session } = await client.start({ task: "cards" });
  client.call(session, "guess", 0);
  await client.expect({ session, verdict: "invalid_call" });
});

test("a return needs an integer, and any wrong integer is a wrong answer", async (t) => {
  const client = await (await startServer(t)).guest();
  for (const [verdict, values] of [
    ["invalid_call", [undefined, null, 12.5, "12", [12]]],
    ["wrong_answer", [5, 0, -12, 49, 2 ** 32 + heptagonAnswer]],
  ]) {
    for (const value of values) {
      const { session } = await client.start(heptagon);
      client.sendRaw({ type: "return", session, value });
      await client.expect({ session, verdict, score: 0 });
    }
  }
});

test("calls need not wait, and the score falls with their number", async (t) => {
  const client = await (await startServer(t)).guest();
  for (const [queries, verdict, score] of [
    [7, "accepted", "100.00"],
    [8, "partial", "78.57"],
    [14, "partial", "10.00"],
    [15, "query_limit", "0.00"],
  ]) {
    const { session } = await client.start(heptagon);
    for (const i of range(queries)) client.call(session, "query", 1, i % 2 ? 5 : 3);
    client.send({ type: "return", session, value: heptagonAnswer });
    for (const i of range(Math.min(queries, 14))) await client.expect({ session, value: i % 2 });
    const ended = await client.expect({ session, verdict, queries, calls: { query: queries } });
    assert.equal(ended.score.toFixed(2), score);
  }
});

test("a resignation's reason is the verdict, and the record says who reported it", async (t) => {
  const server = await startServer(t);
  const client = await server.guest();
  const reportedByClient = async ({ id }) =>
    (await server.get(`/api/v1/sessions/${id}`)).reported_by_client;
  assertHas(await resign(client), { verdict: "abandoned", score: 0 });
  for (const reason of ["idle", "time_limit", "runtime_error", "wrong_answer"]) {
    const verdict = await resign(client, heptagon, { reason, message: "it broke" });
    assertHas(verdict, { verdict: reason, score: 0, message: "it broke" });
    assert.equal(await reportedByClient(verdict), true);
  }
  assert.equal(await reportedByClient(await win(client)), false);
});

test("a seed gives the same case on every server", async (t) => {
  const servers = [await startServer(t), await startServer(t)];
  const casesOn = async (server, seed) => {
    const client = await server.guest();
    const cases = [];
    for (const task of taskIds) {
      const { id } = await resign(client, { task, seed });
      cases.push((await server.get(`/api/v1/sessions/${id}`)).case);
    }
    return cases;
  };
  const first = await casesOn(servers[0], "one");
  assert.deepEqual(await casesOn(servers[1], "one"), first);
  assert.notDeepEqual(await casesOn(servers[1], "two"), first);
  assert.notDeepEqual(await casesOn(servers[1]), await casesOn(servers[1]));
});

test("params and options shape the case, and the record keeps them", async (t) => {
  const server = await startServer(t);
  const choice = { task: "triangulation", params: { n: 9 }, options: { adversary: true } };
  const { id } = await resign(await server.guest(), choice);
  const record = await server.get(`/api/v1/sessions/${id}`);
  assert.deepEqual(record.options, { adversary: true, partial_range: 80 });
  assert.equal(record.case.n, 9);
  assert.equal(record.case.diagonals.length, 6);
});

test("a connection cannot reach the sessions of another", async (t) => {
  const server = await startServer(t);
  const [ana, bor] = [await server.guest("ana"), await server.guest("bor")];
  const { session } = await ana.start(heptagon);
  bor.send({ type: "resign", session });
  await bor.expect({ code: "unknown_session" });
  assertHas(await resign(bor), { session });
  ana.send({ type: "return", session, value: heptagonAnswer });
  await ana.expect({ verdict: "accepted" });
});

test("the open sessions of a lost connection are stored as abandoned", async (t) => {
  const server = await startServer(t);
  const client = await server.guest();
  await client.start(heptagon);
  await client.start({ task: "cards" });
  client.socket.terminate();
  await eventually(async () => (await server.results()).length === 2, "two records");
  for (const row of await server.results()) assertHas(row, { verdict: "abandoned", score: 0 });
});

test("a client that only answers pings stays connected, and its move deadline expires", async (t) => {
  const server = await startServer(t, { args: ["--ping-interval", 1, "--move-deadline", 3.5] });
  const client = await server.guest();
  let pings = 0;
  client.socket.on("ping", () => pings++);
  const { session } = await client.start(heptagon);
  const { message } = await client.expect({ session, verdict: "time_limit", score: 0 });
  assert.match(message, /move deadline of 3\.5 s/);
  assert(pings > 0);
  await win(client);
});

test("the session deadline ends a session that keeps moving", async (t) => {
  const server = await startServer(t, { env: { PARLEY_SESSION_DEADLINE: "0.5" } });
  const client = await server.guest();
  const { session } = await client.start({ task: "dashed-line" });
  const moving = setInterval(() => client.call(session, "penUp"), 20);
  t.after(() => clearInterval(moving));
  const { message } = await client.expect({ session, verdict: "time_limit" });
  assert.match(message, /session deadline of 0\.5 s/);
});
