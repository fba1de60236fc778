// With no server named, `parley` starts its own, and leaves nothing behind.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertHas, eventually, inTime } from "./support/checks.mjs";
import { dashes, Desk } from "./support/desk.mjs";
import { bin } from "./support/programs.mjs";

// Each run leaves a temporary file and a process in another session, and never answers.
const untidy = "mktemp >&2; setsid sleep 60 & touch started; while :; do sleep 1; done";

async function startUntidy(desk) {
  const client = desk.launch(["play", "triangulation", "--", "sh", "-c", untidy]);
  await eventually(() => existsSync(join(desk.folder, "started")), "the program to start");
  assert(desk.processes().length >= 5, "the client, the server, the program and their keepers");
  assert.notDeepEqual(readdirSync(desk.scratch), []);
  return client.child;
}

const exitOf = (child) =>
  inTime(new Promise((resolve) => child.once("exit", (_, signal) => resolve(signal))), "its end");

test("a whole suite is played offline, whatever the server's settings say", async (t) => {
  const desk = new Desk(t, { "a.sh": dashes });
  Object.assign(desk.env, { PARLEY_SERVER: "", PARLEY_MAX_MESSAGE_BYTES: "1", PARLEY_DATA: "data" });
  const report = await desk.json(["play", "dashed-line", "--", "sh", "a.sh"], 0);
  assertHas(report, { verdict: "accepted", score: 100 });
  assert.deepEqual(desk.processes(), []);
  assert.deepEqual(readdirSync(desk.scratch), []);
  assert.deepEqual(readdirSync(desk.folder), ["a.sh"]);
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  test(`nothing is left when the client has ended on ${signal}`, async (t) => {
    const desk = new Desk(t);
    const child = await startUntidy(desk);
    // Ctrl-C reaches the whole process group.
    process.kill(signal === "SIGINT" ? -child.pid : child.pid, signal);
    assert.equal(await exitOf(child), signal);
    assert.deepEqual(desk.processes(), []);
    assert.deepEqual(readdirSync(desk.scratch), []);
  });
}

test("every process dies when the client is killed", async (t) => {
  const desk = new Desk(t);
  (await startUntidy(desk)).kill("SIGKILL");
  await eventually(() => desk.processes().length === 0, "the processes to die");
});

test("the client does not wait for a child that its shell left to it", async (t) => {
  const desk = new Desk(t);
  desk.env.CLIENT = join(bin, "parley");
  const { stdout } = await inTime(desk.paste('exec "$CLIENT" tasks > >(cat)'), "the list");
  assert.match(stdout, /^cards /m);
});
