// Programs that misbehave get the verdict of their first mistake, and the server stores the same.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { bin, launch } from "./support/programs.mjs";
import { c, programCases } from "./support/program_cases.mjs";
import { startProxy } from "./support/proxy.mjs";
import { startServer } from "./support/server.mjs";
import { assertVerdict, judgeCase, reportOf, writeFiles } from "./support/solutions.mjs";

const judgesFor = { play: 0, submit: 2 };

for (const [command, judges] of Object.entries(judgesFor)) {
  test(`programs that misbehave under ${command}`, async (t) => {
    const server = await startServer(t, { judges });
    for (const { name, files, task, verdict, message, queries, debug } of programCases) {
      await t.test(`${name}: ${verdict}`, async (t) => {
        const result = await judgeCase(t, server, files, { command, task, stdio: true });
        assertVerdict(result, verdict, message);
        if (queries) assert.equal(result.queries, queries);
        if (debug) assert.match(result.debug_output, debug);
        assertHas(await server.get(`/api/v1/sessions/${result.id}`), { verdict });
      });
    }
  });

  test(`an illegal query before an abort or a loop is invalid_call 200 times under load, under ${command}`, async (t) => {
    const server = await startServer(t, { judges });
    const endings = ["abort();", "for (;;) {}", "return 1;", "raise(SIGKILL);", "return 0;"];
    const reports = await Promise.all(
      endings.map((ending) => {
        const files = writeFiles(t, c(`puts("query 0 100"); fflush(stdout); ${ending}`));
        return reportOf(server, [command, "triangulation", "--stdio", ...files]);
      }),
    );
    const verdicts = reports.flatMap((report) => report.cases.map(({ verdict }) => verdict));
    assert.deepEqual(verdicts, Array(200).fill("invalid_call"));
  });
}

test("slow replies from the judge do not change the verdict", async (t) => {
  const server = await startServer(t);
  // Seven round trips take longer than a program may compute, idle or sleep.
  const slow = await startProxy(t, server, { delayMs: 750 });
  const files = { "a.c": "int query(int, int); int solve(int n) { for (int i = 0; i < 6; i++) query(0, 2); return 12 * query(1, 5); }" };
  const [near, far] = await Promise.all([server, slow].map((venue) => judgeCase(t, venue, files)));
  assertHas(near, { verdict: "accepted", queries: 7 });
  assertHas(far, { verdict: near.verdict, score: near.score, queries: 7 });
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
