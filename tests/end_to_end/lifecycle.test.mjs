// Starting, stopping and crashing.
import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { heptagon, heptagonAnswer, win } from "./support/moves.mjs";
import { bin, defer, launch, parleyServer, temporaryFolder } from "./support/programs.mjs";
import { listeningUrl, startServer } from "./support/server.mjs";

test("settings come from the environment, and a missing data folder is created", async (t) => {
  const data = join(temporaryFolder(t), "new", "data");
  const env = { PARLEY_LISTEN: "127.0.0.1:0", PARLEY_DATA: data };
  const server = launch(join(bin, "parley-server"), ["serve"], { env });
  defer(t, () => server.child.kill("SIGKILL") && server.ended);
  assert.equal((await fetch(`${await listeningUrl(server)}/healthz`)).status, 200);
  assert(existsSync(data));
});

test("a flag wins over the environment", async (t) => {
  const env = { PARLEY_MAX_OPEN_SESSIONS: "7" };
  const server = await startServer(t, { env, args: ["--max-open-sessions", 9] });
  assertHas((await server.guest()).welcome, { max_open_sessions: 9 });
});

test("a server that cannot start says why, with status 2", async (t) => {
  const { port } = await startServer(t);
  const [data, file] = [temporaryFolder(t), join(temporaryFolder(t), "a-file")];
  writeFileSync(file, "");
  const free = ["--listen", "127.0.0.1:0"];
  for (const [flags, cause] of [
    [["--data", data, "--listen", `127.0.0.1:${port}`], String(port)],
    [["--data", data, "--listen", "127.0.0.1:port"], "127.0.0.1:port"],
    [["--data", data, ...free, "--move-deadline", "soon"], "--move-deadline"],
    [["--data", data, ...free, "--max-open-sessions", 0], "--max-open-sessions"],
    [["--data", file, ...free], "a-file"],
  ]) {
    const { status, stdout, stderr } = await parleyServer(["serve", ...flags], { timeout: 30_000 });
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert(stderr.includes(cause), stderr);
  }
});

for (const signal of ["SIGTERM", "SIGINT"]) {
  test(`${signal} stores the open sessions, says goodbye and exits with 0`, async (t) => {
    const server = await startServer(t);
    const client = await server.guest();
    const { id } = await win(client);
    await client.start(heptagon);
    await server.get("/api/v1/tasks"); // leaves an idle HTTP connection
    assertHas(await server.stop(signal), { status: 0 });
    assert.equal(await client.closed(), 1001);
    const [won, cut] = await server.results();
    assertHas(won, { id, verdict: "accepted" });
    assertHas(cut, { verdict: "judge_error" });
  });
}

test("a client that does not read cannot keep the server from stopping", async (t) => {
  const server = await startServer(t);
  const client = await server.guest();
  await client.start(heptagon);
  client.socket.pause();
  assertHas(await server.stop(), { status: 0 });
  assert.equal((await server.results()).length, 1);
});

test("every verdict that a client received survives kill -9", async (t) => {
  const server = await startServer(t);
  const received = [];
  for (const verdictsBeforeKill of [1, 70, 300]) {
    const client = await server.guest();
    for (let session = 1; session <= 1000; session++) {
      client.send({ type: "start", session, ...heptagon });
      client.send({ type: "return", session, value: heptagonAnswer });
    }
    const killAt = received.length + verdictsBeforeKill;
    for (let message; (message = await client.nextOrClose()); ) {
      assert.notEqual(message.type, "error", message.message);
      if (message.type === "verdict" && received.push(message.id) === killAt) await server.kill();
    }
    await server.restart();
    const stored = new Set((await server.results("--verdict", "accepted")).map((row) => row.id));
    assert.deepEqual(received.filter((id) => !stored.has(id)), []);
    assertHas(await server.get(`/api/v1/sessions/${received.at(-1)}`), { score: 100 });
  }
});
