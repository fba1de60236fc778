// `parley-server doctor` and `parley-server check`, on whole machines and on ones that lack a part.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { plainPackage, writePackage } from "./support/packages.mjs";
import { descendantsOf, isRunning, statusOf } from "./support/processes.mjs";
import { bin, defer, launch, parleyServer, root, run, temporaryFolder } from "./support/programs.mjs";
import * as toolchains from "./support/toolchains.mjs";

const server = join(bin, "parley-server");

// Runs a server's command on a view of this machine in which some programs cannot be run.
// Without bwrap, it has no Landlock either.
function without(programs, args, program = server) {
  const [wrapper, ...words] = toolchains.without(...programs);
  const env = programs.includes("bwrap") ? { PARLEY_LANDLOCK_ABI: "0" } : {};
  return run(wrapper, [...words, program, ...args], { env });
}

function filedPaths(task) {
  const folder = join(root, "client/solutions", task);
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(join(folder, name)).map((file) => `${name}/${file}`))
    .sort();
}

test("doctor finds that all works, and leaves nothing behind", async (t) => {
  const cwd = temporaryFolder(t);
  const { status, stdout } = await parleyServer(["doctor", "--json"], { cwd, env: { TMPDIR: cwd } });
  const findings = JSON.parse(stdout);
  assert.deepEqual([findings.ok, findings.sandbox.works, findings.similar.works], [true, true, true]);
  assert.match(findings.sandbox.mechanism, /^(landlock|bubblewrap)$/);
  const working = findings.languages.filter(({ works }) => works).map(({ id }) => id);
  assert.deepEqual(working.sort(), ["c", "cpp", "csharp", "go", "java", "javascript", "kotlin", "pascal", "pypy", "python", "rust"]);
  assert.equal(status, 0);
  assert.deepEqual(readdirSync(cwd), []);
});

test("doctor fails for a language that is broken, and not for one that is absent", async () => {
  const absent = ["node", "g++", "javac", "rustc", "go", "mcs", "fpc", "pypy3", "/usr/local/lib/parley/kotlin/libexec/kotlin/bin/kotlinc"];
  const fine = await without(absent, ["doctor"]);
  assert.match(fine.stdout, /^Java +not installed\. .* package default-jdk-headless/m);
  assert.match(fine.stdout, /^Python +works/m);
  assert.match(fine.stdout, /^copied code .* package nodejs/m);
  assert.equal(fine.status, 0);
  const [wrapper, ...words] = toolchains.withBroken("python3");
  const broken = await without(absent, [...words, server, "doctor"], wrapper);
  assert.match(broken.stdout, /^Python +Python does not work .* package python3/m);
  assert.equal(broken.status, 1);
});

test("without the sandbox, doctor gives the remedy and check judges nothing", async () => {
  const doctor = await without(["bwrap"], ["doctor"]);
  assert.match(doctor.stdout, /Uploads are refused: .* package bubblewrap/);
  assert.equal(doctor.status, 1);
  const check = await without(["bwrap"], ["check", "dashed-line", "--json"]);
  assertHas(check, { status: 2, stdout: "" });
  assert.match(check.stderr, /nothing can be judged: .* package bubblewrap/);
});

test("a statement in LaTeX is refused with the remedy where pandoc or the sandbox is missing", async (t) => {
  const latex = writePackage(t, plainPackage({ "statement/problem.sl.tex": "Seštej." }));
  const remedies = { pandoc: /problem\.sl\.tex: .* package pandoc/, bwrap: /problem\.sl\.tex: .*sandbox.*parley-server doctor/ };
  for (const [program, remedy] of Object.entries(remedies)) {
    const { status, stderr } = await without([program], ["check", latex]);
    assert.equal(status, 2);
    assert.match(stderr, remedy);
  }
  assert.equal((await without(["pandoc"], ["check", writePackage(t, plainPackage())])).status, 0);

  const printed = plainPackage({ "statement/problem.sl.tex": "Seštej.", "statement/problem.sl.pdf": "%PDF-1.4" });
  const { status, stderr } = await without(["pandoc"], ["check", writePackage(t, printed)]);
  assert.match(stderr, /problem\.sl\.tex: only its PDF is shown/);
  assert.equal(status, 0);
});

test("check judges every filed solution, and leaves nothing behind", async (t) => {
  const cwd = temporaryFolder(t);
  const args = ["check", "dashed-line", "--json"];
  const { status, stdout } = await parleyServer(args, { cwd, env: { TMPDIR: cwd } });
  const { ok, submissions, skipped } = JSON.parse(stdout);
  assert.deepEqual({ status, ok, skipped }, { status: 0, ok: true, skipped: [] }, stdout);
  assert.deepEqual(submissions.map(({ path }) => path).sort(), filedPaths("dashed-line"));
  const partial = submissions.find(({ path }) => path.startsWith("partially_accepted/"));
  assertHas(partial, { verdict: "wrong_answer", score: 60, as_expected: true });
  assert.deepEqual(readdirSync(cwd), []);
});

test("check fails a solution that misses its folder or its line, and names the skipped", async (t) => {
  // The solutions are built in, so they are edited in a copy of the program. The first then misses
  // its line. The second meets its line, by a stray character, but misses its folder.
  const folder = temporaryFolder(t);
  const copy = join(folder, "parley-server");
  cpSync(bin, folder, { recursive: true, filter: (path) => !path.includes("test", bin.length) });
  const misfiled = readFileSync(server, "latin1")
    .replaceAll("Expected: wrong_answer 0..0", "Expected: wrong_answer 1..9")
    .replaceAll("Expected: wrong_answer 60..60\n", "Expected: compile_error 0..0\n@");
  writeFileSync(copy, misfiled, "latin1");

  const { status, stdout } = await without(["javac", "python3"], ["check", "dashed-line"], copy);
  assert.match(stdout, /^wrong_answer\/dashes\S+ +wrong_answer +0\.00 .* 1\.\.9 +NOT AS EXPECTED/m);
  assert.match(stdout, /^partially_accepted\S+ +compile_error .* compile_error 0\.\.0 +NOT AS EXPECTED/m);
  assert.match(stdout, /^accepted\/Reference\.java .* skipped/m);
  assert.match(stdout, /^Skipped: Python is not installed/m);
  assert.match(stdout, /^3 as expected, 2 not, 2 skipped$/m);
  assert.equal(status, 1);
});

test("check lists the tasks when it is given another", async () => {
  const { status, stderr } = await parleyServer(["check", "chess"]);
  assert.match(stderr, /chess.*triangulation/);
  assert.equal(status, 2);
});

for (const words of [["doctor"], ["check", "cards"]]) {
  test(`Ctrl-C in ${words[0]} leaves no folder and no process`, async (t) => {
    const folder = temporaryFolder(t);
    const { child, ended } = launch(server, words, { env: { TMPDIR: folder } });
    defer(t, () => child.kill("SIGKILL") && ended);
    const processes = await eventually(() => {
      const all = descendantsOf(child.pid);
      return all.some((pid) => statusOf(pid, "Name")?.startsWith("cc1")) && all;
    }, "a compiler to run");
    assert.notDeepEqual(readdirSync(folder), []);
    child.kill("SIGINT");
    assertHas(await ended, { signal: "SIGINT" });
    assert.deepEqual([readdirSync(folder), processes.filter(isRunning)], [[], []]);
  });
}
