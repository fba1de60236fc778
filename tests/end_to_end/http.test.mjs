// The HTTP routes.
import assert from "node:assert/strict";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { assertHas, inTime } from "./support/checks.mjs";
import { heptagon, heptagonAnswer, taskIds, win } from "./support/moves.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

test("/healthz answers, and /metrics counts sessions in Prometheus text", async (t) => {
  const server = await startServer(t);
  assert.equal((await server.request("/healthz")).status, 200);
  await win(await server.guest());
  const metrics = await server.request("/metrics");
  assert.match(metrics.headers.get("content-type"), /^text\/plain/);
  for (const line of metrics.text.trimEnd().split("\n")) {
    assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+(\{.*\})? [-+.\de]+)$/);
  }
  assert.match(metrics.text, /^parley_\w+\{.*verdict="accepted".*\} 1$/m);
});

test("each task has its roles, signatures, limits, groups and statement", async (t) => {
  const server = await startServer(t);
  const { tasks } = await server.get("/api/v1/tasks");
  assert.deepEqual(tasks.map((task) => task.id).sort(), taskIds);
  for (const manifest of tasks) {
    assert.deepEqual(manifest.limits, { cpu_time_ms: 1000, memory_mib: 512 });
    assert.equal(manifest.groups.reduce((sum, group) => sum + group.max_score, 0), 100);
    const task = await server.get(`/api/v1/tasks/${manifest.id}?ignored=1`);
    assertHas(task, manifest);
    for (const { entry, calls } of manifest.roles) {
      for (const { name } of [entry, ...calls]) assert(task.statement.includes(name), name);
    }
  }
  const [first, second] = tasks.find((task) => task.id === "cards").roles;
  assert.deepEqual(first.entry.parameters.map(({ type }) => type), ["int[]", "int", "int"]);
  assertHas(second.calls[0], { name: "guess", returns_value: true });
});

test("a session's record is there as soon as its verdict, under an unguessable id", async (t) => {
  const server = await startServer(t);
  const client = await server.guest("ana");
  const verdict = await win(client);
  const record = await server.get(`/api/v1/sessions/${verdict.id}`);
  assertFits("case_result", record);
  assertHas({ ...record, type: "verdict", session: verdict.session }, verdict);
  assertHas(record, {
    task: "triangulation",
    task_version: (await server.get("/api/v1/tasks/triangulation")).version,
    user: "ana",
    options: { adversary: false, partial_range: 80 },
    transcript: [
      { type: "invoke", role: "solver", function: "solve", args: [7] },
      { type: "call", function: "query", args: [1, 5], value: 1 },
      { type: "return", value: heptagonAnswer },
    ],
  });
  assert.equal(record.case.n, 7);
  assert.deepEqual(new Set(record.case.diagonals), new Set(heptagon.case.diagonals));
  assert.match(verdict.id, /^[\w-]{20,}$/);
  assert.notEqual((await win(client)).id.slice(0, 8), verdict.id.slice(0, 8));
});

test("an error is JSON with a code and a message", async (t) => {
  const server = await startServer(t);
  for (const [method, path, status, code] of [
    ["GET", "/api/v1/nothing", 404, "not_found"],
    ["GET", "/api/v1/tasks/chess", 404, "unknown_task"],
    ["GET", "/api/v1/sessions/'%20OR%20''='", 404, "unknown_session"],
    ["GET", "/api/v1/attempts/0", 404, "not_found"],
    ["DELETE", "/api/v1/tasks/cards", 405, "bad_method"],
  ]) {
    const response = await server.request(path, { method });
    assert.deepEqual([path, response.status, response.json.code], [path, status, code]);
    assert(response.json.message.length > 0);
  }
});

test("a request that is not HTTP is turned away, and harms no one", async (t) => {
  const server = await startServer(t);
  const client = await server.guest();
  for (const request of ["hello\r\n\r\n", "GET /%zz HTTP/1.0\r\n\r\n", "GET /ws HTTP/1.0\r\n\r\n"]) {
    const socket = connect(server.port, "127.0.0.1");
    socket.write(request);
    assert.match(await inTime(text(socket), "a reply"), /^HTTP\/1\.[01] 4\d\d /);
  }
  await win(client);
});
