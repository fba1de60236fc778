// `parley play` with a contestant's own program: the ways to give it, and what a failure tells.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertHas } from "./support/checks.mjs";
import { dashes, Desk, heptagon, section } from "./support/desk.mjs";
import { assertRefused } from "./support/play.mjs";
import { bin, run } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

const guesser = `#include <stdio.h>
int query(int x, int y);
int solve(int n) {
  int drawn = query(0, 3);
  printf("drawn=%d \\033[2J\\n", drawn);
  return 1;
}`;

test("a failure shows its transcript, debug output, case and answer", async (t) => {
  const server = await startServer(t);
  const desk = new Desk(t, { "a.c": guesser });
  const args = ["play", "triangulation", "a.c", "--case", heptagon, "--server", server.url];
  const { status, stdout } = await desk.parley(args);
  assert.equal(status, 1);
  const [{ id }] = await server.results();
  const record = await server.get(`/api/v1/sessions/${id}`);
  assert.equal(record.verdict, "wrong_answer");
  assert(stdout.includes(`wrong_answer after 1 query, score 0.00\n  ${record.message}\n`), stdout);
  assert.equal(section(stdout, "The transcript"), "< solve 7\n> query 0 3\n< 0\n> return 1");
  assert.equal(section(stdout, "The program's debug output"), "drawn=0 \\x1b[2J");
  assert.deepEqual(JSON.parse(section(stdout, "The case")), record.case);
  assert.equal(section(stdout, "The right answer"), record.answer);

  assert.equal(section(stdout, "To watch it in a browser").trim(), `${server.url}/#/replay/${id}`);
  const replayed = await desk.paste(section(stdout, "To see the whole record"));
  assert.equal(replayed.status, 0, replayed.stderr);
  assert.equal(section(replayed.stdout, "The transcript"), section(stdout, "The transcript"));
  assert.deepEqual(await desk.json(["replay", id, "--server", server.url], 0), record);
  assertRefused(await desk.parley(["replay", "a/b", "--server", server.url]), /session|record/);
  assertRefused(await desk.parley(["replay", id]), /offline play keeps no records/);
});

test("a long transcript is cut to its ends, and replay has all of it", async (t) => {
  const server = await startServer(t);
  const desk = new Desk(t);
  const script = "seq 100 | sed 's/^/left /'; echo fly";
  const flags = ["--params", "{}", "--server", server.url];
  const { stdout } = await desk.parley(["play", "dashed-line", ...flags, "--", "sh", "-c", script]);
  assert.match(
    section(stdout, "The transcript"),
    /^< dashedLine \d+\n\.\.\. 89 lines left out \.\.\.\n> left 90\n[^]*> left 100\n> fly$/,
  );
  const replayed = await desk.paste(section(stdout, "To see the whole record"));
  assert.equal(section(replayed.stdout, "The transcript").split("\n").length, 102);
});

test("the server's record has the verdict that the client reports", async (t) => {
  const server = await startServer(t);
  const script = "echo oh no >&2; exit 3";
  const flags = ["--case", heptagon, "--server", server.url];
  const report = await new Desk(t).json(
    ["play", "triangulation", ...flags, "--", "sh", "-c", script],
    1,
  );
  assertFits("report", report);
  const [{ id, message }] = report.cases;
  assertHas(report.cases[0], { verdict: "runtime_error", debug_output: "oh no\n" });
  assertHas(await server.get(`/api/v1/sessions/${id}`), { verdict: "runtime_error", message });
});

const oddName = "it's $HOME.c";
const oddScript = "read -r a n\necho '\\ \"é\" $x' >&2\necho \"return 2\"";
for (const [what, flags, env] of [
  ["a case of a suite", [oddName]],
  ["a large case with no seed", [oddName, "--params", '{"n":100}']],
  ["a large case with no cache", [oddName, "--params", '{"n":100}'], { HOME: "/dev/null" }],
  ["the adversary", [oddName, "--params", '{"n":9}', "--adversary"]],
  ["a script of several lines", ["--case", heptagon, "--", "sh", "-c", oddScript]],
]) {
  test(`the printed command repeats ${what}, offline`, async (t) => {
    const desk = new Desk(t, { [oddName]: guesser });
    Object.assign(desk.env, env);
    const first = await desk.parley(["play", "triangulation", ...flags]);
    const command = section(first.stdout, "To repeat this case");
    assert.equal(command.includes("adversary"), flags.includes("--adversary"));
    const again = await desk.paste(command);
    assert.deepEqual([first.status, again.status], [1, 1], again.stderr);
    const mistake = ({ stdout }) => /^ {2}wrong_answer after.*\n.*/m.exec(stdout)[0];
    assert.equal(mistake(again), mistake(first));
    for (const heading of ["The transcript", "The program's debug", "The case", "To repeat"]) {
      assert.equal(section(again.stdout, heading), section(first.stdout, heading));
    }
  });
}

test("--stdio compiles a program that has its own main", async (t) => {
  const source = '#include <stdio.h>\nint main(void) { puts("return 12"); }';
  const desk = new Desk(t, { "a.c": source });
  const report = await desk.json(["play", "triangulation", "--stdio", "a.c", "--case", heptagon], 0);
  assertHas(report, { verdict: "accepted", score: 100 });
});

test("the words after -- reach the command untouched", async (t) => {
  const words = ["--help", "--json", "--", "", "a b", "[1,2]", "{folder}", "++"];
  const script = 'printf "<%s>" "$@" >&2';
  const report = await new Desk(t).json(
    ["play", "triangulation", "--case", heptagon, "--", "sh", "-c", script, "sh", ...words],
    1,
  );
  assert.equal(report.cases[0].debug_output, words.map((word) => `<${word}>`).join(""));
});

test("a compile error is told, scores 0 and plays nothing", async (t) => {
  const desk = new Desk(t, { "a.c": "void dashedLine(int length) { return missing; }" });
  const { status, stdout } = await desk.parley(["play", "dashed-line", "a.c"]);
  assert.equal(status, 1);
  assert.match(section(stdout, "The compiler's output"), /a\.c:1:.*missing/);
  assert.match(stdout, /\nScore 0\.00 \/ 100: compile_error\n$/);
  const report = await desk.json(["play", "dashed-line", "a.c"], 1);
  assertFits("report", report);
  assertHas(report, { verdict: "compile_error", score: 0, cases: [] });
  assert.deepEqual(
    report.groups.map(({ score, max_score }) => `${score}/${max_score}`),
    ["0/20", "0/40", "0/10", "0/30"],
  );
});

test("what is missing or malformed exits with 2, and leaves no record", async (t) => {
  const server = await startServer(t);
  const desk = new Desk(t, {
    "a.c": guesser,
    "a.sh": dashes,
    "cut.json": '{"n":7,',
    "crossed.json": '{"n":5,"diagonals":[[0,2],[1,3]]}',
  });
  for (const [args, sentence] of [
    [["b.c"], /cannot read b\.c: No such file/],
    [["a.sh"], /a\.sh/],
    [["--", "no-such-command"], /cannot run no-such-command: there is no such command/],
    [["--", "a.sh"], /type \.\/a\.sh/],
    [["--", "./a.sh"], /chmod \+x/],
    [["--"], /say what to play/],
    [["a.c", "--", "sh"], /only one of these/],
    [["a.c", "--case", "cut.json"], /cut\.json: this is not JSON/],
    [["a.c", "--case", "crossed.json"], /crossed\.json: field "diagonals" .* cross/],
    [["--by-hand", "--case", '{"n":3}'], /--case: field "n" must be an integer in 5\.\.100/],
  ]) {
    const outcome = await desk.parley(["play", "triangulation", "--server", server.url, ...args]);
    assertRefused(outcome, sentence);
  }
  assertRefused(await desk.parley(["play", "cards", "--adversary", "--", "sh"]), /--adversary: /);
  assert.deepEqual(await server.results(), []);
});

test("the rest of a lost all-or-nothing group is skipped, and other groups are played", async (t) => {
  // Only a line of length 0 is wrong, which groups 3 and 4 have.
  const script = dashes.replace('[ "$length" -eq 0 ] ||', "");
  const desk = new Desk(t, { "a.sh": script });
  const { stdout } = await desk.parley(["play", "dashed-line", "--", "sh", "a.sh"]);
  assert.match(stdout, /\nScore 60\.00 \/ 100: wrong_answer\n$/);

  const lost = await desk.parley(["play", "cards", "--", "true"]);
  const rows = [...lost.stdout.matchAll(/^\d +0\.00 \/ \d+ +0\/(\d+) +0 +0 +(\d+) /gm)];
  assert.deepEqual(
    rows.map(([, played, skipped]) => Number(played) + Number(skipped)),
    [64, 72, 64, 64, 116],
  );
  assert.match(lost.stdout, /Skipped[^]*the rest of it was skipped/);
});

test("programs that never wait for the judge run one to a core", async (t) => {
  const desk = new Desk(t);
  const script = "mkdir running || touch overlapped; sleep 0.02; rmdir running; exit 1";
  const [, core] = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
  const client = [join(bin, "parley"), "play", "triangulation", "--", "sh", "-c", script];
  const { stdout } = await run("taskset", ["-c", core, ...client], { cwd: desk.folder, env: desk.env });
  assert.match(stdout, /0\/40/);
  assert.deepEqual(readdirSync(desk.folder), []);
});

test("a person plays by hand, and typos are not sent", async (t) => {
  const desk = new Desk(t);
  const args = ["play", "triangulation", "--by-hand", "--case", heptagon];
  const input = "qeury 1 5\nquery 1\nquery 1 x\n\nquery(1, 5);\r\nreturn\nreturn 12\n";
  const { status, stdout } = await desk.parley(args, { input });
  assert.equal(status, 0);
  assert.match(stdout, /query x y .*\n.*return VALUE[^]*< solve 7\n/);
  assert.equal(stdout.match(/^Not sent: /gm).length, 4);
  assert.match(stdout, /> query\(1, 5\);\n< 1\n[^]*accepted after 1 query/);

  const report = await desk.json(["play", "cards", "--by-hand"], 1, { input: "doSwap 0 1\nreturn" });
  assert.equal(report.cases.length, 1);
  assertHas(report.cases[0], { verdict: "abandoned", calls: { doSwap: 1 } });
});
