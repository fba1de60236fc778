// The messages of a problem package's session, from a client that shares no code with Parley.
import assert from "node:assert/strict";
import { writeFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { startSuite } from "./support/moves.mjs";
import { interactivePackage, plainPackage, writePackage } from "./support/packages.mjs";
import { temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

// The next message of this type. Only the judge's input and waiting may come before it.
async function next(client, type) {
  while (true) {
    const message = await client.next();
    if (message.type === type) return message;
    assert.match(message.type, /^(input|waiting|run)$/, JSON.stringify(message));
  }
}

// Gives the session's number, once its validator waits.
async function open(client, task = "guess") {
  const session = client.newSession();
  client.send({ type: "start", session, task });
  await client.expect({ type: "run", session, pass: 1, args: [] });
  assertHas(await next(client, "waiting"), { session, outputs: 0 });
  return session;
}

test("sessions in text", async (t) => {
  const clock = join(temporaryFolder(t), "clock");
  const setClock = (minutes) => {
    writeFileSync(`${clock}.new`, String(Date.now() + minutes * 60_000));
    renameSync(`${clock}.new`, clock);
  };
  setClock(0);
  const withValidator = (source) => interactivePackage({ "output_validator/validator.py": source });
  const packages = {
    guess: interactivePackage(),
    sum: plainPackage(),
    sink: withValidator("import sys\nwhile sys.stdin.buffer.read(65536): pass\nsys.exit(42)\n"),
    broken: withValidator("1 / 0\n"),
  };
  const tasks = Object.entries(packages).flatMap(([name, files]) => ["--task", writePackage(t, files, name)]);
  const server = await startServer(t, { judges: 1, args: [...tasks, "--clock-file", clock] });

  await t.test("waiting counts the outputs, and the verdict follows the exit", async () => {
    const client = await server.guest();
    const session = await open(client);
    client.send({ type: "output", session, text: "0" });
    await client.expect({ type: "waiting", outputs: 1 });
    client.call(session, "query", 1);
    await client.expect({ code: "bad_message", session });
    client.send({ type: "output", session, text: "7\n" });
    await client.expect({ type: "input", text: "correct\n", end: false });
    await client.expect({ type: "input", text: "", end: true });
    client.send({ type: "exit", session });
    assertHas(await next(client, "verdict"), { verdict: "accepted", queries: 1 });
  });

  await t.test("messages that do not wait for run count in their order", async () => {
    const client = await server.guest();
    for (let session = 1; session <= 10; ++session) {
      client.send({ type: "start", session, task: "sum" });
      client.send({ type: "output", session, text: "4\n" });
      client.send({ type: "exit", session });
      client.send({ type: "output", session, text: "too late\n" });
      client.send({ type: "resign", session });
      assertHas(await next(client, "verdict"), { session, verdict: "accepted" });
    }
  });

  await t.test("a validator that crashes is the judge's error", async () => {
    const client = await server.guest();
    client.send({ type: "start", session: 1, task: "broken" });
    assertHas(await next(client, "verdict"), { verdict: "judge_error" });
    await eventually(() => server.log.includes("a session of broken"), "the cause in the log");
  });

  await t.test("a flood of output ends at the limit, and the connection plays on", async () => {
    const client = await server.guest();
    const session = await open(client, "sink");
    for (let sent = 0; sent < 290; ++sent) client.send({ type: "output", session, text: "x".repeat(60_000) });
    const { verdict, message } = await next(client, "verdict");
    assert.equal(verdict, "output_limit");
    assert.match(message, /16 MiB/);
    await open(client);
    client.dispose();
  });

  await t.test("a connection has eight, which are abandoned when it drops", async () => {
    const client = await server.guest("eight");
    for (let count = 0; count < 8; ++count) await open(client);
    client.send({ type: "start", session: 9, task: "guess" });
    await client.expect({ code: "limit", session: 9 });
    client.dispose();
    await eventually(async () => (await server.results("--user", "eight", "--verdict", "abandoned")).length === 8, "8 records");
  });

  await t.test("a silent client misses the move deadline", async () => {
    const client = await server.guest();
    await open(client);
    setClock(11);
    const { verdict, message } = await next(client, "verdict");
    assert.equal(verdict, "time_limit");
    assert.match(message, /move deadline/);
  });

  await t.test("stopping the server ends them as its own error", async () => {
    const client = await server.guest("stopped");
    const suite = await startSuite(client, 1, { task: "guess" });
    client.send({ type: "start_case", session: 1, suite: 1, index: 0 });
    await next(client, "waiting");
    assertHas(await server.stop(), { status: 0 });
    assertHas(await next(client, "verdict"), { verdict: "judge_error" });
    const [record] = await server.results("--user", "stopped");
    assertHas(record, { verdict: "judge_error", attempt: suite.id });
  });
});
