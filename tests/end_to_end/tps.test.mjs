// Tasks of TPS, as source folders and as exports.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startContest } from "./support/contest.mjs";
import { assertJudged, assertRefused, checkPackage } from "./support/package_judging.mjs";
import { plainPackage, writePackage, zipPackage } from "./support/packages.mjs";
import { adders, alone, exportedTask, exportProblem, sourceProblem, sourceTask } from "./support/tps_tasks.mjs";

test("a source folder's cases are generated and validated, and its solutions judged by subtask", async (t) => {
  const report = await checkPackage(t, sourceTask({
    "solutions.json": JSON.stringify({
      "right.py": { verdict: "model_solution" },
      "near.py": { verdict: "partially_correct", except: { small: "correct" } },
      "crash.py": { verdict: "correct", except: { full: "runtime_error" } },
      "misfiled.py": { verdict: "incorrect", except: { full: "correct" } },
      "old.hs": { verdict: "correct" },
    }),
    "solution/near.py": adders.offByOne,
    "solution/crash.py": adders.crashing,
    "solution/misfiled.py": adders.smallOnly,
    "solution/old.hs": "main = return ()\n",
  }));
  assert.deepEqual(report.submissions.map(({ path, verdict, score, as_expected }) => [path, verdict, score, as_expected]), [
    ["solution/right.py", "accepted", 100, true],
    ["solution/crash.py", "runtime_error", 30, true],
    ["solution/misfiled.py", "wrong_answer", 30, false],
    ["solution/near.py", "partial", 53.33, true],
  ]);
  assert.match(report.results["solution/misfiled.py"].message, /subtask2 got wrong_answer, and is filed as accepted/);
  assert.deepEqual(report.skipped.map(({ path }) => path), ["solution/old.hs"]);
  assert.deepEqual([report.inputs.checked, report.inputs.rejected], [4, []]);
});

test("a subtask's validator sees only its cases", async (t) => {
  const { inputs } = await checkPackage(t, sourceTask({ "gen/manual/m.in": "200 3\n" }));
  assert.deepEqual(inputs.rejected.map((one) => one.case), ["secret/subtask1/1-01"]);
});

test("an export is read from its zip, with named files and its parameters in either form", async (t) => {
  const named = { task_type_parameters_Batch_compilation: "alone", task_type_parameters_Batch_io_0_inputfile: "a.in", task_type_parameters_Batch_io_1_outputfile: "a.out" };
  const solution = "a, b = map(int, open('a.in').read().split())\nprint(a + b, file=open('a.out', 'w'))\n";
  for (const parameters of [["alone", ["a.in", "a.out"], "diff"], JSON.stringify(named)]) {
    const files = exportedTask({ "problem.json": exportProblem({ task_type_params: parameters }), "solutions/correct/files.py": solution });
    await assertJudged(t, await zipPackage(t, files), { "solutions/correct/files.py": "accepted 100" });
  }
});

const manager = (ending) => `import sys
writer = open(sys.argv[2], "w")
reader = open(sys.argv[1])
a, b = map(int, input().split())
print(a, b, file=writer, flush=True)
got = int(reader.readline())
${ending}
`;

const stub = (streams) => `import sys
from adder import add
reader, writer = ${streams}
print(add(*map(int, reader.readline().split())), file=writer, flush=True)
`;

test("a stub that takes two arguments gets FIFOs, and a checker may grade what the manager prints", async (t) => {
  const communication = (changes) => exportedTask({
    "problem.json": exportProblem({ task_type: "Communication", task_type_params: "{}" }),
    "solutions/model_solution/right.py": adders.right,
    "solutions/incorrect/small.py": adders.smallOnly,
    ...changes,
  });
  const expected = { "solutions/model_solution/right.py": "accepted 100", "solutions/incorrect/small.py": "wrong_answer 30" };
  await assertJudged(t, communication({
    "graders/manager.py": manager("print(int(got == a + b))"),
    "graders/stub.py": `# Once it opened argv[2].\n${stub("sys.stdin, sys.stdout")}`,
  }), expected);
  await assertJudged(t, communication({
    "graders/manager.py": manager("print('got', got)"),
    "graders/grader.py": stub("open(sys.argv[1]), open(sys.argv[2], 'w')"),
    "checker/checker.py": sourceTask()["checker/checker.py"],
  }), expected);
});

test("the two steps of a task pass on what the first wrote", async (t) => {
  const grader = "import sys\nfrom adder import add\nif sys.argv[1] == '0':\n    print(input(), file=open(sys.argv[2], 'w'))\nelse:\n    print(add(*map(int, open(sys.argv[2]).read().split())))\n";
  await assertJudged(t, sourceTask({
    "problem.json": sourceProblem({ type: "TwoSteps" }),
    "gen/input.header": null,
    "validator/limit.py": "",
    "grader/py/grader.py": grader,
  }), { "solution/right.py": "accepted 100" });
});

test("a contest counts the best on each subtask of such a task, unless its file says otherwise", async (t) => {
  const tasks = [{ package: writePackage(t, exportedTask(), "adder") }, { package: writePackage(t, plainPackage(), "sum") }];
  for (const [keys, scoring, score] of [[{}, "by_task", 100], [{ scoring: "best_submission" }, "best_submission", 70]]) {
    const { users: { ana }, setClock } = await startContest(t, { judges: 1, usernames: ["ana"], contest: { ...keys, tasks } });
    for (const text of [adders.smallOnly, adders.largeOnly]) await ana.judged(await ana.upload(alone(text), { task: "adder", files: [{ name: "a.py", text: alone(text) }] }));
    setClock(181);
    const status = await ana.status();
    assert.deepEqual([status.scoring, status.score], [scoring, score]);
  }
});

test("a broken task is refused with the file and the cause", async (t) => {
  for (const [files, message] of [
    [sourceTask({ "problem.json": '{\n"name": "adder",\n}' }), /problem\.json: it is not JSON: .*line 3/],
    [sourceTask({ "problem.json": sourceProblem({ time_limit: "1,5" }) }), /`time_limit` must be a number, not "1,5"/],
    [sourceTask({ "problem.json": sourceProblem({ memory_limit: 256 << 20 }) }), /problem\.json: the memory limit is .* MiB, outside/],
    [exportedTask({ "problem.json": exportProblem({ memory_limit: 256 }) }), /`memory_limit` is in bytes in an export/],
    [exportedTask({ "problem.json": exportProblem({ task_type: "Communication", task_type_params: [65, "stub", "std_io"] }) }), /`task_type_params.processes` must be a whole number in 1\.\.64/],
    [exportedTask({ "tests/2-01.out": null }), /tests\/2-01\.out: this answer is missing/],
    [sourceTask({ "grader/py/grader.py": null }), /grader: it has no .*"has_grader": false/],
    [sourceTask({ "checker/checker.py": null }), /checker\.cpp: this file is missing/],
    [sourceTask({ "gen/pair.py": null }), /gen\/data:\d+: gen\/ has no generator pair\.cpp/],
    [sourceTask({ "gen/data": "@subtask small\ncopy ../../outside\n" }), /gen\/data:2: the package has no file/],
    [sourceTask({ "gen/data": "@subtask smal\npair 1 2\n" }), /gen\/data: subtasks\.json has no subtask smal/],
    [sourceTask({ "solutions.json": "{}" }), /no solution has the verdict model_solution/],
  ]) await assertRefused(t, files, message);
});
