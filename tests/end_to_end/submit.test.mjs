// `parley submit` and `parley result`, as a contestant uses them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { Desk, heptagon, section } from "./support/desk.mjs";
import { bin, root, run } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";
import { judgeCase } from "./support/solutions.mjs";
import { reaching, sleeper } from "./support/uploads.mjs";

const files = {
  "right.c": '#include <stdio.h>\nint solve(int n) { puts("a win"); return 12; }',
  "wrong.c": '#include <stdio.h>\nint solve(int n) { puts("a guess"); return 2; }',
  "broken.c": "int solve(int n) { return m; }",
  "slow.c": sleeper(2),
};
const oneCase = (...words) => ["submit", "triangulation", "--case", heptagon, ...words];

test("submit, on a server", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const desk = new Desk(t, files);
  desk.env.PARLEY_SERVER = server.url;

  await t.test("prints the receipt, then the diagnosis that play gives", async () => {
    const uploaded = await desk.parley(oneCase("wrong.c"));
    const played = await desk.parley(["play", ...oneCase("wrong.c").slice(1)]);
    assertHas(uploaded, { status: 1, stderr: "" });
    assert.match(uploaded.stdout, /^Submission \w+ was received at .*Z\.\ntriangulation: 1 case\nTrust: isolated/);
    assert.match(section(uploaded.stdout, "The program used"), /s of CPU time and [\d.]+ MiB/);
    for (const heading of ["The transcript", "The program's debug", "The case", "The right", "To repeat"]) {
      assert.equal(section(uploaded.stdout, heading), section(played.stdout, heading));
    }
  });

  await t.test("prints one report with --json", async () => {
    const report = await desk.json(oneCase("right.c"), 0);
    assertFits("report", report);
    assertHas(report.cases[0], { verdict: "accepted", trust: "isolated", debug_output: "a win\n" });
    assert(report.cases[0].peak_memory_kib > 0);
  });

  await t.test("shows a compile error", async () => {
    const { status, stdout } = await desk.parley(["submit", "triangulation", "broken.c"]);
    assert.equal(status, 1);
    assert.match(section(stdout, "The compiler's output"), /broken\.c:1:\d+: error/);
    assert.match(stdout, /Score 0\.00 \/ 100: compile_error\n$/);
  });

  await t.test("passes on --params, --seed, --options and --adversary", async () => {
    const flags = ["--params", '{"n":9}', "--seed", "s", "--options", '{"partial_range":60}', "--adversary"];
    const report = await desk.json(["submit", "triangulation", "wrong.c", ...flags], 1);
    const record = await server.get(`/api/v1/sessions/${report.cases[0].id}`);
    assert.deepEqual([report.seed, record.case.n], ["s", 9]);
    assert.deepEqual(record.options, { adversary: true, partial_range: 60 });
  });

  await t.test("stops an all-or-nothing group at its first failure, and says so", async () => {
    const source = join(root, "client/solutions/cards/wrong_answer/never_swap.cpp");
    const receipt = await desk.json(["submit", "cards", source, "--seed", "s", "--no-wait"], 0);
    const { groups, cases } = await reaching("done", server, receipt);
    for (const { name } of groups) {
      const verdicts = cases.filter(({ group }) => group === name).map(({ verdict }) => verdict);
      assert.deepEqual(verdicts, [...verdicts.slice(1).fill("accepted"), "wrong_answer"]);
    }
    assert(cases.at(-1).index >= cases.length, "no case was skipped");
    const { status, stdout } = await desk.parley(["result", receipt.id]);
    assert.equal(status, 1);
    assert.match(stdout, /^1 .* the rest .*so the rest of it was skipped/ms);
  });

  await t.test("gives with --no-wait a command that shows the result", async () => {
    const { stdout } = await desk.parley(oneCase("right.c", "--no-wait"));
    const pasted = await desk.paste(/To see its result: (.*)/.exec(stdout)[1]);
    assert.equal(pasted.status, 0, pasted.stderr);
    assert.match(pasted.stdout, /100: accepted\n$/);
  });

  await t.test("shows progress on a terminal", async () => {
    const terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
    const words = ["-c", terminal, join(bin, "parley"), ...oneCase("--stdio", "slow.c")];
    const { stdout } = await run("python3", words, { cwd: desk.folder, env: desk.env });
    assert.match(stdout, /\[ +\] judging.*accepted/s);
  });

  await t.test("names each mistake in its input", async () => {
    desk.write("a.txt", "hello");
    for (const [words, message] of [
      [["submit", "triangulation"], /FILE is required/],
      [["submit", "triangulation", "none.c"], /cannot read none\.c/],
      [["submit", "triangulation", "a.txt"], /a\.txt/],
      [["submit", "chess", "right.c"], /no task "chess"/],
      [["submit", "triangulation", "right.c", "--params", '{"n":1}'], /--params: .*"n"/],
      [["result", "nothing"], /no attempt/],
    ]) {
      const { status, stderr } = await desk.parley(words);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });

  const windows1250 = (text) => Buffer.from(text, "latin1");
  const longest = (filler) => Buffer.alloc(256 << 10, filler).fill("int solve(int n) { return 12; } // ", 0, 35);
  for (const [what, name, source, verdict] of [
    ["a Windows-1250 comment in C", "a.c", windows1250('// \xe8\nint solve(int n) { return 6 * sizeof "\xe8"; }'), "accepted"],
    ["a Windows-1250 text in Python", "a.py", windows1250('# coding: cp1250\ndef solve(n): return ord("\xe8") - 257'), "accepted"],
    ["a Windows-1250 comment in Python", "a.py", windows1250("# \xe8\ndef solve(n): return 12")],
    ["a Windows-1250 comment in Java", "A.java", windows1250("// \xe8\nclass A { static int solve(int n) { return 12; } }")],
    ["256 KiB of control characters", "a.c", longest(0x01), "accepted"],
    ["256 KiB that are not UTF-8", "a.c", longest(0xe8), "accepted"],
  ]) {
    await t.test(`gives ${what} the verdict of play`, async (t) => {
      const played = await judgeCase(t, server, { [name]: source });
      const uploaded = await judgeCase(t, server, { [name]: source }, { command: "submit" });
      assert.deepEqual([played.verdict, uploaded.verdict], Array(2).fill(verdict ?? played.verdict));
    });
  }

  await t.test("waits through a crash of the server", async () => {
    const client = desk.launch(oneCase("--stdio", "slow.c"));
    const id = await eventually(() => /^Submission (\w+) /.exec(client.output.stdout)?.[1], "the receipt");
    await reaching("judging", server, { id });
    await server.kill();
    await server.start();
    const { status, stdout, stderr } = await client.ended;
    assert.equal(status, 0, stderr);
    assert.match(stdout, /100: accepted\n$/);
  });
});

test("submit judges offline, where --no-wait is refused", async (t) => {
  const desk = new Desk(t, files);
  assertHas(await desk.json(oneCase("right.c"), 0), { score: 100, trust: "isolated" });
  const { status, stderr } = await desk.parley(oneCase("right.c", "--no-wait"));
  assert.equal(status, 2);
  assert.match(stderr, /--no-wait needs --server/);
});
