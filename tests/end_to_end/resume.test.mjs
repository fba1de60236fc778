// Resuming after a cut, as a client written from docs/protocol.md does it.
import assert from "node:assert/strict";
import test from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { heptagon, heptagonAnswer, largePolygon, range, startSuite, win } from "./support/moves.mjs";
import { startServer } from "./support/server.mjs";

async function resumable(server, name = "ana") {
  const client = await server.connect();
  client.send({ type: "hello", protocol: 1, name, resumable: true });
  client.key = (await client.expect({ type: "welcome", received: 0 })).resume_key;
  return client;
}

// A new connection, whose hello must be answered with these fields.
async function resume(server, key, received, answer) {
  const client = await server.connect();
  client.send({ type: "hello", protocol: 1, resume_key: key, received });
  await client.expect(answer);
  return client;
}

const welcome = (received) => ({ type: "welcome", received });
const refusal = { type: "error", code: "cannot_resume" };

const stored = (server, user) =>
  eventually(async () => (await server.results("--user", user))[0], `a record of ${user}'s`);

// Gets `count` results in one session, and acknowledges none.
async function askMany(client, count) {
  const { session } = await client.start(largePolygon);
  range(count).forEach(() => client.call(session, "query", 0, 1));
  for (let results = 0; results < count; ) {
    if ((await client.next()).type === "result") ++results;
  }
}

test("a session goes on where it was, and a call whose result was lost counts once", async (t) => {
  const server = await startServer(t);
  const first = await resumable(server);
  const { session } = await first.start(heptagon);
  first.call(session, "query", 1, 5);
  const result = await first.next();
  first.socket.terminate();

  // The server has the start and the call, so the client resends neither.
  const second = await resume(server, first.key, 1, { ...welcome(2), user: "ana", resume_key: first.key });
  assert.deepEqual(await second.next(), result);
  second.send({ type: "return", session, value: heptagonAnswer });
  const verdict = await second.expect({ type: "verdict", verdict: "accepted", queries: 1 });
  second.socket.terminate();

  const third = await resume(server, first.key, 2, welcome(3));
  assert.deepEqual(await third.next(), verdict);
});

test("the old connection is closed, and its late call is not played", async (t) => {
  const server = await startServer(t);
  const old = await resumable(server);
  const { session } = await old.start(heptagon);
  old.socket.pause(); // so that it does not know of its end
  const fresh = await resume(server, old.key, 1, welcome(1));
  old.call(session, "query", 1, 5);
  old.socket.close(1000);
  old.socket.resume();
  assert.equal(await old.closed(), 1006);

  fresh.call(session, "query", 1, 5);
  await fresh.expect({ type: "result", session, value: 1 });
  fresh.send({ type: "return", session, value: heptagonAnswer });
  await fresh.expect({ type: "verdict", verdict: "accepted", queries: 1 });
});

test("deadlines run while the client is away, and what they ended is delivered", async (t) => {
  const server = await startServer(t, { args: ["--move-deadline", 2] });
  const client = await resumable(server);
  await startSuite(client, 1, { task: "triangulation" });
  client.send({ type: "start_case", session: 1, suite: 1, index: 0 });
  await client.expect({ type: "invoke" });
  client.socket.terminate();
  const { id } = await stored(server, "ana");
  const back = await resume(server, client.key, 2, welcome(2));
  await back.expect({ type: "verdict", session: 1, id, verdict: "time_limit" });
  await back.expect({ type: "suite_result", suite: 1, score: 0 });
});

test("refused messages and their errors are counted, and acks are not", async (t) => {
  const server = await startServer(t);
  const client = await resumable(server);
  client.sendRaw("{");
  client.sendRaw("{}", { binary: true });
  client.send({ type: "ack", received: 1 });
  client.send({ type: "hello", protocol: 1, name: "again" });
  for (let count = 0; count < 3; ++count) await client.expect({ type: "error" });
  await resume(server, client.key, 0, refusal); // the ack let the first error go
  const back = await resume(server, client.key, 2, welcome(3));
  assert.match((await back.next()).message, /said hello already/);
});

test("a wrong key or count is refused, and harms nobody", async (t) => {
  const server = await startServer(t);
  const [client, other] = [await resumable(server), await resumable(server)];
  assert.match(client.key, /^[0-9a-f]{32}$/);
  assert.notEqual(client.key, other.key);
  await resume(server, client.key, 1, refusal);
  const stranger = await resume(server, "0".repeat(32), 0, refusal);
  stranger.send({ type: "hello", protocol: 1, name: "bo" });
  await stranger.expect({ type: "welcome", user: "bo" });
  await win(client);
});

for (const [cause, args, leave] of [
  ["staying away too long", ["--resume-time", 0.2], (client) => client.socket.terminate()],
  ["closing with code 1000", ["--resume-time", 3600], (client) => client.socket.close(1000)],
  ["a message that is too large", ["--resume-time", 3600], (client) => client.sendRaw("x".repeat(70_000))],
]) {
  test(`${cause} abandons the sessions`, async (t) => {
    const server = await startServer(t, { args });
    const client = await resumable(server);
    await client.start(heptagon);
    leave(client);
    assertHas(await stored(server, "ana"), { verdict: "abandoned" });
    await resume(server, client.key, 1, refusal);
  });
}

test("when too many are away, one of them is given up", async (t) => {
  const server = await startServer(t, { args: ["--max-absent-clients", 1, "--resume-time", 3600] });
  const clients = { ana: await resumable(server, "ana"), bo: await resumable(server, "bo") };
  for (const client of Object.values(clients)) {
    await client.start(heptagon);
    client.socket.terminate();
  }
  const { user } = await eventually(async () => (await server.results())[0], "a record");
  await resume(server, clients[user].key, 1, refusal);
  await resume(server, clients[user === "ana" ? "bo" : "ana"].key, 1, welcome(1));
});

test("a client that never acks plays on, but only its latest messages are kept", async (t) => {
  const server = await startServer(t, { args: ["--max-unacked-bytes", 1000] });
  const client = await resumable(server);
  await askMany(client, 100);
  await resume(server, client.key, 50, refusal);
  const back = await resume(server, client.key, 100, welcome(101));
  await back.expect({ type: "result" });
});

test("the server acks a client that asked to resume, and no other", async (t) => {
  const server = await startServer(t);
  const [plain, client] = [await server.guest(), await resumable(server)];
  assert.deepEqual(Object.keys(plain.welcome).sort(), ["max_open_sessions", "protocol", "tasks", "type", "user"]);
  const padded = { type: "start", session: 1, ...heptagon, padding: "x".repeat(20_000) };
  for (const sender of [plain, client]) sender.send(padded);
  await client.expect({ type: "ack", received: 1 });
  await plain.expect({ type: "invoke" });
  plain.send({ type: "ack", received: 1 });
  await plain.expect({ type: "error", code: "bad_message" });
});
