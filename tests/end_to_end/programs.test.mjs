// Programs that misbehave get the verdict of their first mistake, and the server stores the same.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { bin, launch } from "./support/programs.mjs";
import { programCases } from "./support/program_cases.mjs";
import { startServer } from "./support/server.mjs";
import { assertVerdict, judgeCase, reportOf } from "./support/solutions.mjs";

for (const { name, files, task, verdict, message, queries, debug } of programCases) {
  test(`${name}: ${verdict}`, async (t) => {
    const server = await startServer(t);
    const result = await judgeCase(t, server, files, { task, stdio: true });
    assertVerdict(result, verdict, message);
    if (queries) assert.equal(result.queries, queries);
    if (debug) assert.match(result.debug_output, debug);
    assertHas(await server.get(`/api/v1/sessions/${result.id}`), { verdict });
  });
}

test("an illegal query before an abort or a loop is invalid_call 200 times under load", async (t) => {
  const server = await startServer(t);
  const endings = ["kill -ABRT $$", "while :; do :; done", "exit 1", "kill -KILL $$", "exit 0"];
  const reports = await Promise.all(
    endings.map((ending) =>
      reportOf(server, ["play", "triangulation", "--", "sh", "-c", `echo query 0 100; ${ending}`]),
    ),
  );
  const verdicts = reports.flatMap((report) => report.cases.map(({ verdict }) => verdict));
  assert.deepEqual(verdicts, Array(200).fill("invalid_call"));
});

test("Ctrl-C ends the open sessions at once, without a wait for the client to resume", async (t) => {
  const server = await startServer(t);
  const args = ["play", "cards", "--by-hand", "--server", server.url];
  const { child, ended } = launch(join(bin, "parley"), args, { keepInput: true });
  const hasOpen = async (count) =>
    (await server.request("/metrics")).text.includes(`parley_open_sessions ${count}`);
  await eventually(() => hasOpen(1), "the session to open");
  child.kill("SIGINT");
  await ended;
  await eventually(() => hasOpen(0), "the session to end");
});
