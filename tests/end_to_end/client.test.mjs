// The `parley` program against a real server: results, flags and exit statuses.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import test from "node:test";

import { assertHas } from "./support/checks.mjs";
import { assertRefused, play, playJson } from "./support/play.mjs";
import { bin, parley, run, temporaryFolder } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

const heptagon = '{"n":7,\n"diagonals":[[0,5],[1,5],[1,4],[2,4]]}\n';

function caseFile(t, content) {
  const path = join(temporaryFolder(t), "my case.json");
  writeFileSync(path, content);
  return path;
}

for (const task of ["triangulation", "cards", "dashed-line"]) {
  test(`the ${task} reference scores 100, and the server has each case`, async (t) => {
    const server = await startServer(t);
    const report = await playJson(server.url, task, "--name", "Živa");
    assertFits("report", report);
    assertHas(report, { task, verdict: "accepted", score: 100, trust: "remote" });
    const { groups } = await server.get(`/api/v1/tasks/${task}`);
    assert.deepEqual(
      report.groups,
      groups.map(({ name, max_score }) => ({ name, max_score, score: max_score })),
    );
    assert.equal(new Set(report.cases.map(({ id }) => id)).size, report.cases.length);
    const { id, queries } = report.cases.at(-1);
    assertHas(await server.get(`/api/v1/sessions/${id}`), { user: "Živa", task, queries });
  });
}

test("a seed repeats a suite", async (t) => {
  const server = await startServer(t);
  const first = await playJson(server.url, "triangulation");
  const again = await playJson(server.url, "triangulation", "--seed", first.seed);
  const counts = (report) => report.cases.map(({ queries }) => queries);
  assert.deepEqual(counts(again), counts(first));
});

test("a client stays within the server's limit of open sessions", async (t) => {
  const server = await startServer(t, { args: ["--max-open-sessions", 2] });
  assertHas(await playJson(server.url, "triangulation"), { score: 100 });
});

test("the table has a row for each group, and a pipe gets no progress", async (t) => {
  const server = await startServer(t);
  const { status, stdout, stderr } = await play(server.url, "dashed-line");
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  assert.match(stdout, /^2 +40\.00 \/ 40 +(\d+)\/\1 +\d+ +\d+ /m);
  assert.match(stdout, /\nScore 100\.00 \/ 100: accepted\n$/);
});

test("a terminal shows progress", async (t) => {
  const server = await startServer(t);
  const env = { PARLEY_SERVER: server.url, CLIENT: join(bin, "parley"), SHELL: "/bin/sh" };
  const command = '"$CLIENT" play triangulation --reference';
  const { stdout } = await run("script", ["-qec", command, "/dev/null"], { env });
  assert.match(stdout, /\[#+\] (\d+)\/\1 cases/);
});

test("one case has its own score, no groups, and the login name", async (t) => {
  const server = await startServer(t);
  const report = await playJson(server.url, "triangulation", "--params", '{"n":9}', "--seed", "a");
  assertHas(report, { verdict: "accepted", score: 100, groups: [] });
  assert.equal(report.cases.length, 1);
  const record = await server.get(`/api/v1/sessions/${report.cases[0].id}`);
  assert.equal(record.case.n, 9);
  assert.equal(record.user, userInfo().username);
});

test("a case that cannot be won exits with 1 and says why", async (t) => {
  const server = await startServer(t);
  const deck = Array.from({ length: 52 }, (_, place) => (place + 1) % 52);
  const path = caseFile(t, JSON.stringify({ S: 1, T: 1, deck, target: 25 }));
  const { status, stdout } = await play(server.url, "cards", "--case", path);
  assert.equal(status, 1);
  assert.match(stdout, /(query_limit|wrong_answer) after \d quer.*, score 0\.00\n {2}\S/);
});

test("a case file may have a BOM and CRLF", async (t) => {
  const server = await startServer(t);
  const path = caseFile(t, `\uFEFF${heptagon.replaceAll("\n", "\r\n")}`);
  const report = await playJson(server.url, "triangulation", "--case", path);
  const record = await server.get(`/api/v1/sessions/${report.cases[0].id}`);
  assert.equal(record.case.n, 7);
});

test("a bad case file is named, with its field and the rule", async (t) => {
  const server = await startServer(t);
  for (const [content, rule] of [
    ["", /not JSON/],
    ['{"n":7,\n}', /not JSON.*line 2/],
    [Buffer.from(heptagon, "utf16le"), /UTF-16/],
    ["null", /expected a JSON object/],
    ["[".repeat(30_000), /depth limit/],
    ['{"n":4,"diagonals":[[0,2]]}', /"n" must be an integer in 5\.\.100, not 4/],
    ['{"n":5,"diagonals":[[0,2],[1,3]]}', /"diagonals".*cross/],
    [JSON.stringify({ n: 7, note: "x".repeat(70_000) }), /larger than the server allows/],
    [" ".repeat(2 ** 20 + 1), /1 MiB/],
  ]) {
    const outcome = await play(server.url, "triangulation", "--case", caseFile(t, content));
    assertRefused(outcome, rule);
    assert.match(outcome.stderr, /my case\.json: /);
  }
  const folder = temporaryFolder(t);
  assertRefused(await play(server.url, "cards", "--case", folder), /cannot read .*directory/);
  assertRefused(await play(server.url, "cards", "--case", `${folder}/a`), /a: No such file/);
});

test("a mistake on the command line exits with 2", async (t) => {
  const server = await startServer(t);
  for (const [args, sentence] of [
    [["chess"], /no task "chess"; its tasks are .*cards/],
    [["cards", "--params", "{S:1}"], /--params: this is not JSON/],
    [["cards", "--params", '{"n":1}'], /--params: field "n" is unknown/],
    [["triangulation", "--options", '{"adversary":3}'], /--options: .*true or false/],
    [["cards", "--params", "{}", "--case", "a.json"], /excludes/],
    [["cards", "--fast"], /--fast/],
    [["cards", "--name", "x".repeat(65)], /64/],
  ]) {
    assertRefused(await play(server.url, ...args), sentence);
  }
  assertRefused(await parley(["play", "cards", "--server", server.url]), /--reference/);
  assertRefused(await play("two words", "cards"), /not a server's address/);
  assertHas(await parley([]), { status: 2, stdout: "" });
  assert.match((await parley(["--version"])).stdout, /^parley \d+\.\d+\.\d+\n$/);
});

test("tasks lists what the server at PARLEY_SERVER offers", async (t) => {
  const server = await startServer(t);
  const env = { PARLEY_SERVER: `127.0.0.1:${server.port}` };
  const listed = await parley(["tasks", "--json"], { env });
  assert.deepEqual(JSON.parse(listed.stdout), await server.get("/api/v1/tasks"));
  const { stdout } = await parley(["tasks"], { env });
  assert.match(stdout, /^triangulation .*\n +int solve\(int n\)$/m);
});
