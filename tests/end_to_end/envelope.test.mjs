// Saying hello, and the messages that are refused without harm to the connection.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { heptagon, heptagonAnswer, taskIds, win } from "./support/moves.mjs";
import { startServer } from "./support/server.mjs";

test("the subprotocol is accepted and not required", async (t) => {
  const server = await startServer(t);
  assert.equal((await server.guest()).socket.protocol, "");
  const client = await server.guest("ana", { protocols: ["other", "parley.v1"] });
  assert.equal(client.socket.protocol, "parley.v1");
});

test("a guest is welcomed by a name that need not be unique", async (t) => {
  const server = await startServer(t);
  for (const client of [await server.guest("Žiga Čeh"), await server.guest("Žiga Čeh")]) {
    assertHas(client.welcome, { protocol: 1, user: "Žiga Čeh", max_open_sessions: 256 });
    assert.deepEqual([...client.welcome.tasks].sort(), taskIds);
    await win(client);
  }
});

test("until a hello is accepted, the client may try again", async (t) => {
  const client = await (await startServer(t)).connect();
  for (const [message, code] of [
    [{ type: "start", session: 1, ...heptagon }, "unauthorized"],
    [{ type: "hello", protocol: 2, name: "ana" }, "unsupported_protocol"],
    [{ type: "hello", protocol: "1", name: "ana" }, "bad_message"],
    [{ type: "hello", protocol: 1, token: "unknown" }, "unauthorized"],
    [{ type: "hello", protocol: 1, name: "č".repeat(65) }, "limit"],
  ]) {
    client.sendRaw(message);
    await client.expect({ type: "error", code });
  }
  client.sendRaw({ type: "hello", protocol: 1 });
  assert.match((await client.expect({ type: "error" })).message, /name/);
  client.send({ type: "hello", protocol: 1, name: "č".repeat(64) });
  await client.expect({ type: "welcome", user: "č".repeat(64) });
  await win(client);
});

test("a second hello does not change the user", async (t) => {
  const server = await startServer(t);
  const client = await server.guest("ana");
  client.send({ type: "hello", protocol: 1, name: "bor" });
  await client.expect({ type: "error", code: "bad_message" });
  assertHas(await server.get(`/api/v1/sessions/${(await win(client)).id}`), { user: "ana" });
});

test("unknown fields are ignored", async (t) => {
  const client = await (await startServer(t)).connect();
  const novelty = { colour: ["blue"] };
  client.send({ type: "hello", protocol: 1, name: "ana", novelty });
  await client.expect({ type: "welcome" });
  const { session } = await client.start({ ...heptagon, novelty });
  client.send({ type: "return", session, value: heptagonAnswer, novelty });
  await client.expect({ verdict: "accepted" });
});

test("a malformed message gets an error and changes nothing", async (t) => {
  const client = await (await startServer(t)).guest();
  const { session } = await client.start(heptagon);
  const call = { type: "call", session, function: "query", args: [1, 5] };
  const badNumbers = [undefined, 0, -1, 1.5, "1", 2 ** 53];
  for (const message of [
    ...["", "query 1 5", "{", "[]", "7", "null", "{}", `${JSON.stringify(call)} more`],
    ...[7, "dance", "welcome"].map((type) => ({ type })),
    ...badNumbers.map((number) => ({ ...call, session: number })),
    { type: "start", session: 2 },
    { type: "start", session: 2, task: "cards", seed: 7 },
    { type: "start", session: 2, task: "cards", params: [] },
  ]) {
    client.sendRaw(message);
    await client.expect({ type: "error", code: "bad_message" });
  }
  for (const message of [
    { ...call, function: undefined },
    { ...call, function: 7 },
    { ...call, args: undefined },
    { ...call, args: "1 5" },
    ...["accepted", "partial", "judge_error", "withheld", "tired"].map((reason) => ({
      type: "resign",
      session,
      reason,
    })),
  ]) {
    client.sendRaw(message);
    await client.expect({ type: "error", code: "bad_message", session });
  }
  client.sendRaw(call, { binary: true });
  await client.expect({ type: "error", code: "bad_message" });
  client.send({ type: "return", session, value: heptagonAnswer });
  await client.expect({ verdict: "accepted", queries: 0 });
});

test("a refused start does not use up its number", async (t) => {
  const client = await (await startServer(t)).guest();
  const task = "triangulation";
  for (const [fields, code] of [
    [{ task: "chess" }, "unknown_task"],
    [{ task, params: { n: 4 } }, "bad_case"],
    [{ task, params: { m: 7 } }, "bad_case"],
    [{ task, options: { adversary: "yes" } }, "bad_case"],
    [{ task, case: { n: 5, diagonals: [[0, 2], [1, 3]] } }, "bad_case"],
    [{ task: "cards", case: { S: 1, T: 51, deck: Array(52).fill(0), target: 1 } }, "bad_case"],
    [{ task: "dashed-line", case: { length: 1001, heading: 0 } }, "bad_case"],
  ]) {
    client.send({ type: "start", session: 1, ...fields });
    await client.expect({ type: "error", code, session: 1 });
  }
  assertHas(await win(client), { session: 1 });
});

test("session numbers must rise, up to 2^53 - 1", async (t) => {
  const client = await (await startServer(t)).guest();
  for (const [session, reply] of [
    [5, { type: "invoke" }],
    [5, { type: "error", code: "bad_message" }],
    [4, { type: "error", code: "bad_message" }],
    [Number.MAX_SAFE_INTEGER, { type: "invoke" }],
  ]) {
    client.send({ type: "start", session, ...heptagon });
    await client.expect({ ...reply, session });
  }
});

test("a move is dropped for an ended session, and refused for one never started", async (t) => {
  const client = await (await startServer(t)).guest();
  const { session } = await win(client);
  for (const move of [
    { type: "call", function: "query", args: [1, 5] },
    { type: "return", value: 1 },
    { type: "resign" },
  ]) {
    client.send({ ...move, session });
    client.send({ ...move, session: session + 1 });
    await client.expect({ type: "error", code: "unknown_session", session: session + 1 });
  }
  await win(client);
});
