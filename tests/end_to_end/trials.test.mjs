// The server tries its sandbox when it starts, and a language at its first upload. A failure may pass, so it is not final.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { Desk } from "./support/desk.mjs";
import { diskOf, onSmallDisk } from "./support/disk.mjs";
import { startServer } from "./support/server.mjs";
import { withBroken, without } from "./support/toolchains.mjs";
import { attemptOf, post, reaching, submission, upload } from "./support/uploads.mjs";

const cpp = [{ name: "a.cpp", text: '#include <cstdio>\nint main() { std::puts("return 12"); }\n' }];

test("a disk that is full during the trials turns no language off, and uploads wait for room", async (t) => {
  const server = await startServer(t, { judges: 1, wrapper: onSmallDisk });
  const disk = diskOf(server);
  disk.fill();
  await server.get("/api/v1/judge"); // which waits for the sandbox's trial
  await disk.free(1 << 20);
  const receipt = await upload(server, { files: cpp });
  await eventually(async () => /disk is full/.test((await attemptOf(server, receipt)).problem), "the reason for the wait");

  disk.free();
  const attempt = await reaching("done", server, receipt);
  assertHas(attempt, { verdict: "accepted" });
  assert.equal(attempt.problem, undefined);
  await eventually(async () => (await server.get("/api/v1/judge")).languages.every(({ works }) => works), "every language to work");
});

test("a broken toolchain is found by its first upload, which is not blamed", async (t) => {
  const server = await startServer(t, { judges: 1, wrapper: withBroken("python3") });
  const python = async () => (await server.get("/api/v1/judge")).languages.find(({ id }) => id === "python");
  assertHas(await reaching("done", server, await upload(server)), { verdict: "accepted" });
  assertHas(await python(), { works: true });

  const { status, json } = await post(server, submission({ files: [{ name: "a.py", text: 'print("return 12")' }] }));
  // On a busy machine, the trial may outlast the wait for a receipt.
  const problem = status === 503 ? json.message : await eventually(async () => (await attemptOf(server, json)).problem, "the trial");
  assert.match(problem, /Python does not work in the sandbox .* package python3/);
  assertHas(await python(), { works: false });
  await eventually(() => /Python does not work/.test(server.log), "the warning");
});

test("a language that is not installed is not offered or logged, and is refused with the remedy", async (t) => {
  const server = await startServer(t, { judges: 1, wrapper: without("rustc") });
  const judged = (await server.get("/api/v1/judge")).languages.map(({ id }) => id);
  assert(judged.includes("go") && !judged.includes("rust"), judged.join());
  assert.deepEqual((await server.get("/api/v1/tasks/cards/starters")).starters.map(({ language }) => language), judged);
  assert.match((await new Desk(t).parley(["init", "cards", "--lang", "rust", "--server", server.url])).stderr, /on this server, cards takes only C\+\+, /);
  const { status, json } = await post(server, submission({ files: [{ name: "a.rs", text: "fn main() {}" }] }));
  assert.equal(status, 503);
  assert.match(json.message, /Rust is not installed.*install-dependencies --languages rust/);
  assert.doesNotMatch(server.log, /rust/i);
});
