// The languages that are files: those of server/languages/, and an operator's own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { storedTask } from "./support/cms_tasks.mjs";
import { Desk, heptagon } from "./support/desk.mjs";
import { moreLanguages } from "./support/more_languages.mjs";
import { judgedOn } from "./support/package_judging.mjs";
import { interactivePackage, writePackage } from "./support/packages.mjs";
import { parley, parleyServer, root, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { assertVerdict, cases, writeFiles } from "./support/solutions.mjs";
import { post, submission } from "./support/uploads.mjs";

const manual = readFileSync(join(root, "docs/languages.md"), "utf8");
const [, bashFile] = /```toml\n(.*?)```/s.exec(manual);
const withLanguages = (t, files) => ({ PARLEY_LANGUAGES: dirname(writeFiles(t, files)[0]) });

function filled(starter, ...bodies) {
  const text = starter.replaceAll(/(\/\/|#) Your solution goes here\./g, () => bodies.shift());
  assert.deepEqual(bodies, [], starter);
  return text;
}

const graders = Object.values(moreLanguages).flatMap(({ grader = {} }) =>
  Object.entries(grader).filter(([name]) => name.startsWith("grader.")),
);

async function serverWithTasks(t, env) {
  const data = temporaryFolder(t);
  const guess = writePackage(t, interactivePackage(), "guess");
  const inSol = Object.fromEntries(graders.map(([name, text]) => [`sol/${name}`, `${text}\n`]));
  const sum = writePackage(t, storedTask({ ...inSol, "sol/solution.py": null }), "sum");
  for (const folder of [guess, sum]) {
    const { status, stdout, stderr } = await parleyServer(["tasks", "add", "--publish", "--data", data, folder]);
    assert.equal(status, 0, stdout + stderr);
  }
  return startServer(t, { data, judges: 2, env });
}

test("languages that are files", { concurrency: 2 }, async (t) => {
  const env = withLanguages(t, { "bash.toml": bashFile, "python.toml": 'like = "python"\ntitle = "Snake"' });
  const server = await serverWithTasks(t, env);
  const starterOf = async (task, id) =>
    (await server.get(`/api/v1/tasks/${task}/starters`)).starters.find(({ language }) => language === id).text;
  // The result of one case, or the report if none was run.
  const judge = async (...upload) => {
    const report = await judgedOn(server, ...upload);
    return report.cases[0] ?? report;
  };

  const ofShipped = Object.entries(moreLanguages).map(([id, source]) =>
    t.test(id, { concurrency: 1 }, async (t) => {
      const name = `a.${source.ending}`;

      await t.test("wins triangulation", async () => {
        const path = join(root, `client/solutions/triangulation/accepted/reference.${source.ending}`);
        const report = await judgedOn(server, "triangulation", name, readFileSync(path, "utf8"));
        assert.equal(report.score, 100, JSON.stringify(report).slice(0, 2000));
      });

      await t.test("may print, recurse deeply and have a main, and is told why it fails", async () => {
        const withSize = (n) => judge("triangulation", name, source.moody, { params: { n } });
        assertVerdict(await withSize(5), "runtime_error", source.crash);
        assertVerdict(await withSize(6), "time_limit", /endless loop/);
        assertVerdict(await withSize(8), "memory_limit", /memory/);
        const won = await judge("triangulation", name, source.moody, { case: cases.triangulation });
        assertVerdict(won, "accepted", /^/);
        assert.equal((await server.get(`/api/v1/sessions/${won.id}`)).debug_output, "return 1\n");
      });

      await t.test("is told the line of a syntax error", async () => {
        assertVerdict(await judge("triangulation", name, source.broken), "compile_error", /a\.\w+(:|", line )2\b/);
      });

      await t.test("plays both roles of cards from its starter", async () => {
        const text = filled(await starterOf("cards", id), ...source.cards);
        assertVerdict(await judge("cards", name, text, { case: cases.cards }), "accepted", /^/);
      });

      await t.test("plays a package as a whole program, from its starter", async () => {
        const starter = (await starterOf("guess", id)).replace(...(source.imports ?? ["", ""]));
        const result = await judge("guess", name, filled(starter, source.whole), { case: { name: "sample/1" } });
        assertVerdict(result, "accepted", /^/);
      });

      await t.test("plays dashed-line at home, from the starter that init writes", async (t) => {
        const desk = new Desk(t);
        await desk.json(["init", "dashed-line", "--language", id], 0);
        const file = `solution.${source.ending}`;
        desk.write(file, filled(desk.read(file), source.dashes));
        await desk.json(["play", "dashed-line", "--case", '{"length":13,"heading":90}', file], 0);
      });

      if (!source.grader) return;
      await t.test("is called by a task's grader, and cannot read it", async () => {
        const { solution, thief } = source.grader;
        const report = await judgedOn(server, "sum", name, solution);
        assert.equal(report.score, 100, JSON.stringify(report));
        if (!thief) return;
        const caught = await judgedOn(server, "sum", name, thief);
        assert.equal(caught.score, 0);
        assert.doesNotMatch(JSON.stringify(caught), /split\(|writeln|Scan/);
      });
    }),
  );
  await Promise.all(ofShipped);

  await t.test("a user chooses PyPy for files in Python", async (t) => {
    const files = {
      "a.py": "from b import answer\ndef solve(n): return answer",
      "b.py": "import sys\nanswer = 12 if sys.implementation.name == 'pypy' else 2",
    };
    const desk = new Desk(t, files);
    const words = ["triangulation", "--case", heptagon, "a.py", "b.py"];
    await desk.json(["play", ...words, "--language", "pypy"], 0);
    await desk.json(["submit", ...words, "--language", "pypy", "--server", server.url], 0);
    const { stdout } = await desk.parley(["play", ...words, "--language", "python"]);
    assert.match(stdout, /To repeat.*\n.* --language python /);

    const text = `${files["b.py"]}\ndef solve(n): return answer`;
    const onCase = { case: cases.triangulation };
    assertVerdict(await judge("triangulation", "a.py", text, { ...onCase, language: "pypy" }), "accepted", /^/);
    assertVerdict(await judge("triangulation", "a.py", text, onCase), "wrong_answer");
    for (const [language, message] of [["pypy", /a\.c is C, not PyPy/], ["cobol", /there is no language "cobol"/]]) {
      const { json } = await post(server, submission({ language }));
      assert.match(JSON.stringify(json).replaceAll("\\", ""), message);
    }
  });

  await t.test("a whole program that does not flush, or has no main, is told so", async () => {
    const onLines = { stdio: true, case: cases.triangulation };
    const silent = "begin readln; writeln('query 1 5'); readln end.";
    assertVerdict(await judge("triangulation", "a.pas", silent, onLines), "idle", /flush\(output\)/);
    assertVerdict(await judge("triangulation", "a.rs", "fn solve() {}", onLines), "compile_error", /has no main/);
    assertVerdict(await judge("triangulation", "a.go", "package main"), "compile_error", /func solve\(n int\) int/);
  });

  await t.test("an operator adds the manual's language, and changes another", async (t) => {
    const text = filled(await starterOf("triangulation", "bash"), "query 1 5; value=$((12 * value))");
    assertVerdict(await judge("triangulation", "a.bash", text, { case: cases.triangulation }), "accepted", /^/);
    const desk = new Desk(t, { "a.bash": text });
    await desk.json(["play", "triangulation", "--case", heptagon, "a.bash"], 0, { env });
    const { starters } = await server.get("/api/v1/tasks/cards/starters");
    assert.equal(starters.find(({ language }) => language === "python").title, "Snake");
  });
});

const badFiles = {
  'title = "A"\nrun = [': /a\.toml:2: Error while parsing/,
  'like = "go"\ntitle = "A"\nextensions = [".a"]\nflsh = ""': /a\.toml:4: there is no key `flsh`; the keys are .*flush/,
  'title = "A"\nextensions = [".py"]': /a\.toml:2: `extensions` has \.py, which is Python's/,
  'extensions = [".a"]\ncpu_time_factor = "2"': /a\.toml:2: `cpu_time_factor` takes a whole number/,
  'extensions = [".a"]\ncrashes = [\n["(", ""]]': /a\.toml:3: in `crashes`: missing \)/,
  'extensions = [".a"]\nrun = ["{{nmae}}"]': /a\.toml:2: in `run`: there is no \{\{nmae\}\}/,
  'like = "cobol"': /a\.toml:1: `like` names no language/,
  'title = "A"\nextensions = [".a"]': /a\.toml:1: `compiler` is missing/,
};

test("a bad language file stops both programs, with its line and its cause", async (t) => {
  for (const [text, message] of Object.entries(badFiles)) {
    const env = withLanguages(t, { "a.toml": text });
    for (const { status, stderr } of [await parley(["tasks"], { env }), await parleyServer(["doctor"], { env })]) {
      assert.equal(status, 2, stderr);
      assert.match(stderr, message);
    }
  }
});
