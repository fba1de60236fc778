// What solvers get of a TPS task, and may upload to it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { assertJudged, judgedOn } from "./support/package_judging.mjs";
import { writePackage, zipPackage } from "./support/packages.mjs";
import { startServer } from "./support/server.mjs";
import { adders, alone, exportedTask, exportProblem, passwords, sourceTask } from "./support/tps_tasks.mjs";

test("solvers get the listed public files, and no secret of the grader or the cases", async (t) => {
  const server = await startServer(t, { judges: 1, args: ["--task", writePackage(t, sourceTask(), "adder")] });
  const path = "/api/v1/tasks/adder";
  const task = await server.get(path);
  const names = task.attachments;
  assert.deepEqual(names, ["py/adder.py", "py/grader.py", "sample/01.ans", "sample/01.in"]);
  const { starters } = await server.get(`${path}/starters`);
  assert.deepEqual(starters.map(({ language, name }) => [language, name]), [["python", "adder.py"], ["pypy", "adder.pypy"]]);
  assert.equal(starters[0].grader[0].text, "from adder import add\nprint(add(*map(int, input().split())))\n");

  const attempt = await judgedOn(server, "adder", "mine.py", adders.offByOne);
  assert.equal(attempt.score, 53.33);
  const seen = [task, starters, attempt];
  for (const name of names) seen.push((await server.request(`${path}/attachment?name=${name}`)).text);
  for (const { id } of attempt.cases) seen.push((await server.request(`/api/v1/sessions/${id}`)).text);
  for (const word of Object.values(passwords)) assert(!JSON.stringify(seen).includes(word), word);
});

test("outputs are taken for an output-only task, and for the marked subtasks of a mixed one", async (t) => {
  const outputOnly = exportedTask({ "problem.json": exportProblem({ task_type: "OutputOnly", task_type_params: ["diff"], time_limit: null, memory_limit: null }) });
  const mixed = exportedTask({
    "problem.json": exportProblem({ task_type: "BatchAndOutput" }),
    "subtasks/02-large.json": JSON.stringify({ score: 70, output_only: true, testcases: ["2-01"] }),
    "solutions/correct/right.py": alone(adders.right),
  });
  await assertJudged(t, mixed, { "solutions/correct/right.py": "wrong_answer 30" });
  const server = await startServer(t, { judges: 1, args: ["--task", writePackage(t, outputOnly, "only"), "--task", writePackage(t, mixed, "mixed")] });
  assert.equal((await server.request("/api/v1/tasks/only/attachment?name=input_2-01.txt")).text, "500 6\n");
  assert.deepEqual((await server.get("/api/v1/tasks/mixed")).output_files, ["output_2-01.txt"]);
  for (const task of ["only", "mixed"]) assert.equal((await judgedOn(server, task, "output_2-01.txt", "506\n")).score, 70);
  assert.equal((await judgedOn(server, "mixed", "a.py", alone(adders.right))).score, 30);
});

test("a starter and examples come out of an export's attached zip", async (t) => {
  const folder = writePackage(t, exportedTask({
    "problem.json": exportProblem({ task_type_params: ["grader", ["", ""], "diff"] }),
    "graders/grader.cpp": "// the judges'\n",
    "graders/adder.h": "// the judges'\n",
    "attachments/adder.zip": "",
    "en.pdf": "%PDF",
    "translations/pt_BR.pdf": "%PDF",
    "editorial.pdf": "%PDF",
  }), "adder");
  const zip = await zipPackage(t, { "cpp/adder.cpp": "// start\n", "cpp/adder.h": "// header\n", "cpp/grader.cpp": "// public\n", "examples/1.in.txt": "7 8\r\n" });
  writeFileSync(`${folder}/attachments/adder.zip`, readFileSync(zip));
  const server = await startServer(t, { judges: 1, args: ["--task", folder] });
  const [starter, ...others] = (await server.get("/api/v1/tasks/adder/starters")).starters;
  assert.deepEqual([starter.text, starter.headers, starter.grader, others], ["// start\n", [{ name: "adder.h", text: "// header\n" }], [{ name: "grader.cpp", text: "// public\n" }], []]);
  assert.equal((await server.request("/api/v1/tasks/adder/attachment?name=sample/1.in")).text, "7 8\n");
  assert.deepEqual((await server.get("/api/v1/tasks/adder")).statements.map(({ language }) => language), ["en", "pt-BR"]);
});
