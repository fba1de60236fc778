// Tasks in the format of CMS and task-maker: their types, scores and filed results.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { adder, cmsYaml, generatedTask, halfChecker, onStreams, storedCases, storedTask } from "./support/cms_tasks.mjs";
import { Person } from "./support/contest.mjs";
import { assertJudged, assertRefused, checkPackage, judgedOn } from "./support/package_judging.mjs";
import { writePackage } from "./support/packages.mjs";
import { parley, root, temporaryFolder } from "./support/programs.mjs";
import { allThatIsShown } from "./support/routes.mjs";
import { startServer } from "./support/server.mjs";

test("an Italian task reads input.txt and writes output.txt, and its cases share the points", async (t) => {
  const files = {
    "task.yaml": "nome_breve: somma\nnome: Somma\ntimeout: 0.5\nmemlimit: 64\ntotal_value: 40\nrisultati: 0, 1\n",
    ...storedCases(4),
    "sol/soluzione.py": 'print(sum(map(int, open("input.txt").read().split())), file=open("output.txt", "w"))\n',
    "sol/one_wrong.py": 'print(min(102, sum(map(int, open("input.txt").read().split()))), file=open("output.txt", "w"))\n',
    "sol/old.hs": "main = return ()\n",
  };
  const report = await assertJudged(t, files, { "sol/soluzione.py": "accepted 40", "sol/one_wrong.py": "wrong_answer 30" });
  assert.equal(report.time_limit_ms, 500);
  assert.deepEqual(report.skipped.map(({ path }) => path), ["sol/old.hs"]);
});

test("each score type gives the score that CMS gives, with the checker's source and not its binary", async (t) => {
  const scores = [
    ["", 35 + 15],
    ["score_type: Sum\nscore_type_parameters: 5\nn_input: 4\nscore_precision: 1\n", 12.5],
    ["score_type: GroupMul\nscore_type_parameters: [[40, 1], [60, 3]]\nn_input: 4\nscore_precision: 2\n", 40 + 7.5],
    ['score_type: GroupMin\nscore_type_parameters: [[40, "000"], [60, "00[0-2]"]]\nn_input: 4\n', 40 + 30],
    ["score_type: GroupMin\nscore_type_parameters:\n- {max_score: 10, testcases: ['000', '003']}\nn_input: 4\n", 5],
  ];
  for (const [scoring, score] of scores) {
    const { results } = await checkPackage(t, storedTask({
      "task.yaml": cmsYaml(onStreams + scoring),
      "check/checker": "\x7fELF",
      "check/checker.py": halfChecker,
      "sol/solution.py": null,
      "sol/halves.py": adder(1, 2, 3),
    }));
    assert.equal(results["sol/halves.py"].score, score, scoring);
  }
});

test("a subtask has the cases of those that it depends on, and @check comments are demands", async (t) => {
  const { results, ok } = await checkPackage(t, storedTask({
    "gen/GEN": "#ST: 30\n#STNAME: easy\n0\n# ST: 20\n#STNAME: odd\n1 # a remark\n#ST: 50\n#STNAME: all\n#STDEP: easy\n2\n3\n",
    "sol/honest.py": `# @check-accepted: odd\n# @check-wrong-answer: ea* all\n${adder(0)}`,
    "sol/boastful.py": `# @check-accepted: easy all\n${adder(3)}`,
    "sol/modest.py": `# @check-zero: odd\n${adder()}`,
  }));
  const got = (name) => [results[`sol/${name}.py`].score, results[`sol/${name}.py`].as_expected];
  assert.deepEqual([got("honest"), got("boastful"), got("modest"), ok], [[20, true], [50, false], [100, false], false]);
  assert.match(results["sol/boastful.py"].message, /secret\/all\/003 got wrong-answer/);
});

test("a grader is built with each solution, and a language that has none is skipped", async (t) => {
  const files = storedTask({
    "sol/sum.h": "int add(int a, int b);\n",
    "sol/grader.c": '#include <stdio.h>\n#include "sum.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }\n',
    "sol/solution.c": '#include "sum.h"\n#ifdef EVAL\nint add(int a, int b) { return a + b; }\n#endif\n',
  });
  const { skipped } = await assertJudged(t, files, { "sol/solution.c": "accepted 100" });
  assert.match(skipped[0].problem, /sol\/solution\.py is in Python, which the task does not take/);
});

test("an output-only task needs no limits, and is checked with its own answers", async (t) => {
  const files = storedTask({ "task.yaml": "name: sum\ntitle: Sum\noutput_only: True\n", "sol/solution.py": null });
  await assertJudged(t, files, { output: "accepted 100" });
});

test("a program alone earns nothing on a case that takes only an output", async (t) => {
  const files = storedTask({ "task.yaml": cmsYaml(`${onStreams}output_only_testcases: 2, 3\n`), "sol/alone.py": adder() });
  await assertJudged(t, files, { "sol/solution.py": "accepted 100", "sol/alone.py": "wrong_answer 30" });
});

test("a broken task is refused with its file, its line and the cause", async (t) => {
  const yaml = (more) => ({ "task.yaml": cmsYaml(more) });
  const scored = (parameters) => yaml(`score_type: GroupMin\nn_input: 4\nscore_type_parameters: ${parameters}\n`);
  const faults = [
    [{ "task.yaml": "" }, /task\.yaml: it is empty/],
    [{ "task.yaml": "name: sum\nmemory_limit: 64\n" }, /task\.yaml: `time_limit` is missing/],
    [{ "task.yaml": "name: sum\ntime_limit: 1,5\n" }, /line 2: `time_limit` must be a number/],
    [yaml("timeout: 3\n"), /line 5: `timeout` says otherwise than `time_limit`/],
    [yaml("InFile: a.txt\n"), /line 5: `InFile` must be spelled `infile`/],
    [yaml("infile: ../a.txt\n"), /`infile` must be a file's name/],
    [yaml("n_input: 5\n"), /`n_input` is 5, but gen\/GEN lists 4 cases/],
    [yaml("score_type: GroupMin\nscore_type_parameters: [[100, 4]]\n"), /counts only together with/],
    [scored("[[50, 3], [50, 2]]"), /number 2, that counts past the 4 cases/],
    [scored('[[100, "1.*"]]'), /which matches no case/],
    [{ "gen/GEN": "#ST: 12,5\n0\n" }, /gen\/GEN, line 1: a subtask's points must be a number/],
    [{ "gen/GEN": "0\n#ST: 100\n1\n" }, /gen\/GEN, line 1: this case comes before the first #ST:/],
    [{ "gen/GEN": "#ST: 100\n#STDEP: none\n0\n" }, /depends on none, which is no subtask/],
    [{ "input/input2.txt": null }, /gen\/GEN, line 5: input\/input2\.txt is missing/],
    [{ "input/input2.txt": { link: "../../outside.txt" } }, /input\/input2\.txt: this link leads out of the package/],
    [{ "output/output1.txt": null, "sol/solution.py": null }, /output\/output1\.txt: it is missing/],
    [{ "check/checker.py": halfChecker, "check/checker.c": "" }, /has the same job/],
    [{ "check/controller.cpp": "" }, /check\/controller\.cpp: a controller/],
  ];
  for (const [changes, message] of faults) await assertRefused(t, storedTask(changes), message);
});

test("the card trick as a communication task gives the built-in task's scores", async (t) => {
  const task = join(temporaryFolder(t), "card-trick");
  cpSync(join(root, "examples/card-trick"), task, { recursive: true, verbatimSymlinks: true });
  const filed = join(root, "client/solutions/cards");
  const expected = { "sol/solution.c": 100 };
  // A stub cannot give a class in Java the judge's functions under their bare names.
  for (const name of readdirSync(filed, { recursive: true }).filter((path) => /\.(c|cpp|py)$/.test(path))) {
    cpSync(join(filed, name), join(task, "sol", basename(name)));
    expected[`sol/${basename(name)}`] = Number(readFileSync(join(filed, name), "utf8").match(/Expected: \w+ (\d+)/)[1]);
  }
  const { submissions, ok } = await checkPackage(t, task);
  assert.deepEqual(Object.fromEntries(submissions.map(({ path, score }) => [path, score])), expected);
  assert.deepEqual([submissions.length, ok], [8, true]);
  assert.deepEqual(new Set(submissions.map(({ verdict }) => verdict)), new Set(["accepted", "wrong_answer"]));
});

test("solvers get att/, the examples and the statement, but no grader, editorial or secret case", async (t) => {
  const folder = writePackage(t, storedTask({
    "gen/GEN": "#ST: 0\n0\n#ST: 100\n1\n2\n3\n",
    "sol/grader.py": "import sum  # SECRET\nprint(sum.add(*map(int, input().split())))\n",
    "sol/solution.py": "def add(a, b):\n    return a + b  # SECRET\n",
    "att/sum.py": "def add(a, b):\n    return 0\n",
    "att/grader.py": "import sum  # public\n",
    "att/large.input.txt": "1 100\n",
    "testo/sum.input0.txt": "0 100\n",
    "testo/sum.output0.txt": "100\n",
    "testo/editorial.tex": "SECRET",
    "testo/italian.pdf": "%PDF-1.4 Somma",
    "testo/english.tex": String.raw`\createsection{\Grader}{Sample \emph{grader}}
Add the numbers in \inputfile.
\Grader It is public. % \exmpfile{editorial.tex}{editorial.tex}
\Examples
\begin{example}
\exmpfile{sum.input0.txt}{sum.output0.txt}%
\exmp{
7 8
}{%
15
}%
\end{example}
\begin{tabular}{ll} In & Out \\ \begin{verbatim}
20
30
\end{verbatim} & 50 \end{tabular}
\begin{solution}\input{editorial}\end{solution}`,
  }), "sum");
  const server = await startServer(t, { judges: 1, args: ["--task", folder] });
  const task = await server.get("/api/v1/tasks/sum");
  assert.match(task.statement, /`stdin`.*## Sample \*grader\*.*## Examples.*input 1.*\n0 100\n.*input 2.*\n7 8\n.*\n15\n.*In\n.*\n20\n30\n.*Out\n\n50/s);
  assert.deepEqual(task.attachments, ["grader.py", "large.input.txt", "sample/1.ans", "sample/1.in", "sample/2.in", "sum.py"]);
  assert.doesNotMatch(JSON.stringify([task, await server.get("/api/v1/tasks/sum/starters")]), /SECRET/);

  const attempt = await judgedOn(server, "sum", "mine.py", "def add(a, b):\n    return b + a\n");
  assert.equal(attempt.score, 100);
  assert.deepEqual((await server.get(`/api/v1/sessions/${attempt.cases[0].id}`)).case, { name: "sample/000" });
  // att/ has the input of case 1, but not its answer.
  assert.doesNotMatch(await allThatIsShown(new Person(server), [attempt]), /sample\/001/);
});

test("no case is open where the grader prints a password", async (t) => {
  const folder = writePackage(t, generatedTask({
    "gen/GEN": "#ST: 0\n#COPY: att/input.txt\n#ST: 100\n1\n",
    "att/input.txt": "1 2\n",
    "sol/grader.py": 'import sum\nprint("k7Hq2mZp", sum.add(*map(int, input().split())))\n',
    "sol/solution.py": "def add(a, b):\n    return a + b\n",
  }), "sum");
  const server = await startServer(t, { judges: 1, args: ["--task", folder] });
  const attempt = await judgedOn(server, "sum", "mine.py", "def add(a, b):\n    return 0\n");
  assert.equal(attempt.verdict, "wrong_answer");
  assert.doesNotMatch(await allThatIsShown(new Person(server), [attempt]), /k7Hq2mZp/);
});

test("the list of tasks names the files that a solution reads and writes", async (t) => {
  const server = await startServer(t, { args: ["--task", writePackage(t, storedTask({ "task.yaml": cmsYaml() }), "sum")] });
  assert.match((await parley(["tasks", "--server", server.url])).stdout, /sum +Sum\n +a whole program, on input\.txt and output\.txt\n/);
});
