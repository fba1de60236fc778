// What both programs do for someone who mistypes a command, or forgets a flag.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually, inTime } from "./support/checks.mjs";
import { contestMinutes, contestToml, startContest } from "./support/contest.mjs";
import { Desk, heptagon } from "./support/desk.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { bin, defer, launch, parley, parleyServer } from "./support/programs.mjs";

test("a mistyped command gets the nearest one and the list, at any depth of both programs", async () => {
  for (const [program, typed, nearest, listed] of [
    [parley, "sumbit cards a.py --contest friday", "`parley submit`", "standings"],
    [parley, "Paly --help", "`parley play`", "login"],
    [parley, "stand", "`parley standings`", "play"],
    [parleyServer, "sevre", "`parley-server serve`", "backup"],
    [parleyServer, "task check sum", "`parley-server tasks`", "users"],
    [parleyServer, "contest strat end", "`parley-server contest start`", "extend"],
    [parleyServer, "users imprt class.csv", "`parley-server users import`", "reset"],
    [parleyServer, "import class.csv", "`parley-server users import`", "serve"],
    [parleyServer, "list", "`parley-server users list` or `parley-server contest list`", "serve"],
    [parleyServer, `\x1b[2J${"x".repeat(100_000)}`, "`parley-server ", "serve"],
  ]) {
    const { status, stdout, stderr } = await program(typed.split(" "));
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert(stderr.includes(`"; the nearest is ${nearest}`), stderr);
    assert.match(stderr, new RegExp(`^The commands of .*:\\n(.*\\n)*  ${listed} +[A-Z]`, "m"));
    assert(!stderr.includes("\x1b") && stderr.length < 4000, stderr);
  }
});

test("parley says once, beside its answer, that it uses a private server", async (t) => {
  const { status, stdout, stderr } = await new Desk(t).parley(["play", "triangulation", "--reference", "--case", heptagon, "--json"]);
  assert.deepEqual([status, JSON.parse(stdout).score], [0, 100]);
  assert.match(stderr, /^parley: offline: using a private server .*--server.*\n$/);
});

test("a contestant who forgets --contest", async (t) => {
  const tasks = [{ package: writePackage(t, plainPackage(), "sum") }, { id: "triangulation", accepts: ["remote"] }];
  const { server, users: { ana }, organiser, setClock } = await startContest(t, { contest: { tasks }, judges: 1, minute: 1 });
  const desk = await new Desk(t, { "a.py": sumSolutions.wrong }).logIn(ana);
  const named = `--no-wait --server ${server.url}`;
  const questions = (text) => text.split("Should this upload count?").length - 1;

  // Types each answer once it is asked for, and no more may be asked. Gives what the terminal showed.
  async function atTerminal(words, answers, expectedStatus = 0) {
    const command = `'${join(bin, "parley")}' submit ${words}`;
    const { child, output, ended } = launch("script", ["-qec", command, "/dev/null"], { cwd: desk.folder, env: desk.env, keepInput: true });
    defer(t, () => child.kill("SIGKILL"));
    for (const [index, answer] of answers.entries()) {
      await eventually(() => questions(output.stdout) > index, "the question");
      child.stdin.write(answer);
    }
    const { status, stdout } = await inTime(ended, "the command to end");
    assert.deepEqual([status, questions(stdout)], [expectedStatus, answers.length], stdout);
    return stdout;
  }
  const contestOf = async (shown) => (await ana.attempt({ id: /Submission (\w+)/.exec(shown)[1] })).contest ?? null;

  await t.test("is asked until she says yes or no, and yes goes to her login's server", async () => {
    const shown = await atTerminal("sum a.py", ["\n", "what?\n", " Y\n"], 1);
    assert.match(shown, /Friday practice \(friday\)/);
    assert.doesNotMatch(shown, /offline|nothing counts/);
    assert.equal(await contestOf(shown), "friday");
    assert.equal(await contestOf(await atTerminal(`sum a.py ${named}`, ["n\n"])), null);
    assert.match(await atTerminal("sum a.py --no-wait", ["no\n"], 2), /offline result is not kept/);
    assert.match(await atTerminal("sum a.py", ["\x04"], 2), /nothing was sent/);
    assert.doesNotMatch(await atTerminal("sum a.py", ["\x03"], 130), /Submission/);
  });

  await t.test("is not asked in a script, nor where the upload could not count", async () => {
    const { stdout, stderr } = await desk.parley(`submit sum a.py ${named}`.split(" "), { input: "y\n" });
    assert.deepEqual([stderr, await contestOf(stdout)], ["", null]);
    for (const words of ["sum a.py --json", "sum a.py | cat", "sum a.py < /dev/null", "sum a.py --case sample/1", "triangulation a.py", "cards a.py"])
      await atTerminal(words.replace("a.py", `a.py ${named}`), []);
    assert.equal((await ana.attempts()).length, 1);
  });

  await t.test("chooses between two contests with the task", async () => {
    const input = contestToml({ id: "league", title: "The league", tasks: [{ id: "sum" }] });
    assertHas(await parleyServer(["contest", "create", "-", "--data", server.data], { input, env: { PARLEY_CLOCK_FILE: join(server.data, "../clock") } }), { status: 0 });
    const shown = await atTerminal(`sum a.py ${named}`, ["y\n", "3\n", "2\n"]);
    assert.match(shown, /1\. Friday practice \(friday\)\s+2\. The league \(league\)/);
    assert.equal(await contestOf(shown), "league");
    assert.equal((await organiser.attempts()).length, 1);
  });

  await t.test("is not asked once her time is over, or her server is out of reach", async () => {
    setClock(contestMinutes);
    assert.equal(await contestOf(await atTerminal(`sum a.py ${named}`, [])), null);
    await server.stop();
    assert.match(await atTerminal("sum a.py --no-wait", [], 2), /cannot tell whether a contest of yours is running[^]*offline result/);
  });
});
