// Each limit holds exactly at its stated value, and is a setting.
import assert from "node:assert/strict";
import { test } from "node:test";
import { promisify } from "node:util";

import { eventually } from "./support/checks.mjs";
import { heptagon, largePolygon, range, win } from "./support/moves.mjs";
import { startServer } from "./support/server.mjs";

// Runs `check` with the default limit, and with one that is set by a flag.
function testLimit(name, flag, [standard, custom], check) {
  test(`${name}: ${standard}`, async (t) => check(await startServer(t), standard));
  test(`${name}: ${flag} ${custom}`, async (t) =>
    check(await startServer(t, { args: [flag, custom] }), custom));
}

testLimit("bytes in a message", "--max-message-bytes", [65536, 2000], async (server, limit) => {
  const [client, other] = [await server.guest(), await server.guest()];
  const start = JSON.stringify({ type: "start", session: 1, ...heptagon });
  client.sendRaw(start.padEnd(limit));
  await client.expect({ type: "invoke" });
  client.sendRaw(start.padEnd(limit + 1));
  assert.equal(await client.closed(), 1009);
  await win(other);
});

test("a message far over the limit is not cut off, and its sender need not close", async (t) => {
  const server = await startServer(t);
  const client = await server.guest();
  await client.start(heptagon);
  client.socket.pause();
  // More than the sockets' buffers hold.
  await promisify(client.socket.send).call(client.socket, " ".repeat(16 * 2 ** 20));
  await eventually(async () => (await server.results())[0]?.verdict === "abandoned", "the session to end");
  client.socket.resume();
  assert.equal(await client.closed(), 1009);
});

testLimit("nesting", "--max-depth", [16, 5], async (server, limit) => {
  const client = await server.guest();
  const startOfDepth = (depth) =>
    `{"type":"start","session":9,"task":"cards","x":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
  for (const depth of [limit + 1, 30_000]) {
    client.sendRaw(startOfDepth(depth));
    const { message } = await client.expect({ type: "error" });
    assert.match(message, new RegExp(`depth limit of ${limit}`));
  }
  client.sendRaw(startOfDepth(limit));
  await client.expect({ type: "invoke" });
});

testLimit("open sessions", "--max-open-sessions", [256, 3], async (server, limit) => {
  const client = await server.guest();
  assert.equal(client.welcome.max_open_sessions, limit);
  for (let i = 0; i < limit; i++) await client.start(heptagon);
  client.send({ type: "start", session: limit + 1, ...heptagon });
  await client.expect({ type: "error", code: "limit", session: limit + 1 });
  client.send({ type: "resign", session: 1 });
  await client.expect({ type: "verdict", session: 1 });
  await win(client);
});

testLimit("characters in a name", "--max-name-characters", [64, 3], async (server, limit) => {
  const client = await server.connect();
  client.send({ type: "hello", protocol: 1, name: "🐢".repeat(limit + 1) });
  assert.match((await client.expect({ code: "limit" })).message, new RegExp(limit));
  await server.guest("🐢".repeat(limit));
});

test("at the limit of connections, play goes on, and a freed place is taken", async (t) => {
  const server = await startServer(t, { args: ["--max-connections", 2] });
  const [first, second] = [await server.guest(), await server.guest()];
  await assert.rejects(server.connect({ handshakeTimeout: 500 }));
  await win(second);
  first.socket.terminate();
  await win(await eventually(() => server.guest().catch(() => null), "a free place"));
});

test("at the guests' quota the oldest records are pruned, and play goes on", async (t) => {
  const server = await startServer(t, { args: ["--guest-quota-mib", 0.25] });
  const client = await server.guest();
  const ids = [];
  // The transcripts come to about 2 MiB.
  while (ids.length < 40) {
    const { session } = await client.start(largePolygon);
    for (const i of range(1000)) client.call(session, "query", 0, i % 100);
    client.send({ type: "resign", session });
    for (let i = 0; i < 1000; i++) await client.expect({ type: "result" });
    ids.push((await client.expect({ type: "verdict" })).id);
  }
  const kept = (await server.results()).map((row) => row.id);
  assert(kept.length > 0 && kept.length < 10, `${kept.length} records are kept`);
  assert.deepEqual(kept.sort(), ids.slice(-kept.length).sort());
  assert.equal((await server.request(`/api/v1/sessions/${ids[0]}`)).status, 404);
  await win(client);
});
