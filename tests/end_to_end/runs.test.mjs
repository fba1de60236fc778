// Runs try a program on the samples, on an input of one's own or on random cases, and are no attempts.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { contestId, contestMinutes, startContest } from "./support/contest.mjs";
import { Desk } from "./support/desk.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { triangulator } from "./support/ranked.mjs";
import { assertFits } from "./support/schema.mjs";
import { functions, tasksOfEachType } from "./support/student_tasks.mjs";
import { select, sleeper } from "./support/uploads.mjs";

function post(person, task, files, fields) {
  const json = { name: "guest", task, files: Object.entries(files).map(([name, text]) => ({ name, text })), ...fields };
  return person.request("/api/v1/runs", { json });
}

async function start(...request) {
  const { status, text, json } = await post(...request);
  assert.equal(status, 202, text);
  return `/api/v1/runs/${json.id}`;
}

function reaching(state, person, path) {
  return eventually(async () => {
    const answer = await person.get(path);
    assertFits("run_state", answer);
    return answer.state === state && answer;
  }, `a run to be ${state}`);
}

const run = async (person, ...request) => reaching("done", person, await start(person, ...request));
const refusalOf = async (...request) => (await post(...request)).json.message;
const outputOf = ({ transcript }) => transcript.flatMap(({ type, text }) => (type === "output" ? text : [])).join("");
const input = (text) => ({ case: { input: text } });
const stress = (generate, fields) => ({ case: { generate }, ...fields });

test("runs of a built-in task", async (t) => {
  const contest = { languages: ["c"], "time_factors.c": 0.1, tasks: [{ id: "triangulation", attempts: 1, options: { adversary: true } }] };
  const { server, users: { ana, bor }, organiser, spectator, setClock } = await startContest(t, { contest, judges: 1 });
  const right = { "a.c": triangulator() };
  const inContest = { contest: contestId };

  await t.test("the samples have their exchange, what was printed, and a replay", async () => {
    const { cases } = await run(spectator, "dashed-line", { "a.py": "def dashedLine(n):\n    print('n is', n)\n    forward(n - 1)\n" });
    assert.deepEqual(cases.map(({ verdict, debug_output }) => [verdict, debug_output.match(/n is \d+/)[0]]), [["accepted", "n is 5"], ["wrong_answer", "n is 15"], ["wrong_answer", "n is 37"]]);
    assertHas(cases[1].transcript[1], { function: "forward", args: [14] });
    assert.equal(cases[1].frames.length, cases[1].transcript.length);
  });

  await t.test("the same params give the same case, and bad ones are refused", async () => {
    const once = async (fields) => (await run(ana, "triangulation", right, fields)).cases[0].case;
    const first = await once({ params: { n: 30 } });
    assert.deepEqual([await once({ params: { n: 30 } }), await once({ case: first })], [first, first]);
    assert.match(await refusalOf(ana, "triangulation", right, { params: { n: 4 } }), /"n"/);
    assert.match(await refusalOf(ana, "triangulation", right, stress(1001)), /"generate"/);
    assert.match((await run(ana, "triangulation", { "a.c": "int solve(" })).compiler_output, /a\.c:1/);
  });

  await t.test("a stress test finds the case that the command finds, or says how many passed", async () => {
    const files = { "a.c": "void dashedLine(int n) { if (n > 0) forward(n - 1); }\n" };
    const found = await run(ana, "dashed-line", files, stress(30, { seed: "s" }));
    const desk = new Desk(t, files);
    const report = await desk.json(["stress", "dashed-line", "a.c", "--cases", 30, "--seed", "s"], 1);
    assert.deepEqual([found.tried, found.cases[0].case], [report.cases.length, JSON.parse(desk.read(report.case_file))]);
    const passed = await run(ana, "triangulation", right, stress(12, inContest));
    assert.deepEqual([passed.tried, passed.cases], [12, undefined]);
  });

  await t.test("a contest's options, languages and time factors hold", async () => {
    const slow = { "a.c": "#include <time.h>\nint solve(int n) { while (clock() < CLOCKS_PER_SEC / 3); return 0; }\n" };
    const only = async (fields) => (await run(ana, "triangulation", slow, fields)).cases[0];
    assertHas(await only({ params: { n: 5 } }), { verdict: "wrong_answer", options: { adversary: false, partial_range: 80 } });
    for (const fields of [{ params: { n: 5 } }, stress(1)])
      assertHas(await only({ ...fields, ...inContest }), { verdict: "time_limit", options: { adversary: true, partial_range: 80 } });
    assert.match(await refusalOf(ana, "triangulation", { "a.py": "" }, inContest), /friday takes only C,/);
    assert.match(await refusalOf(ana, "cards", right, inContest), /not among the tasks/);
  });

  await t.test("a run gives way to a ranked upload, is its author's alone, and can be stopped", async () => {
    const source = { "a.c": `#include <unistd.h>\n#define solve quick\n${triangulator()}\n#undef solve\nint solve(int n) { usleep(300000); return quick(n); }\n` };
    const path = await start(bor, "triangulation", source, stress(1000));
    await reaching("judging", bor, path);
    await ana.judged(await ana.upload(sleeper(0), { stdio: true }));
    assertHas(await bor.get(path), { state: "judging" });
    for (const other of [ana, organiser, spectator]) assert.equal((await other.request(`${path}/stop`, { json: {} })).status, 404);
    await bor.get(`${path}/stop`, { json: {} });
    assert.equal((await bor.request(path)).status, 404);
    // It would wait for her own run, if that went on.
    await run(bor, "triangulation", right, { params: { n: 5 } });
  });

  await t.test("none of them is stored, or is an upsolve", async () => {
    setClock(contestMinutes);
    assertHas((await run(bor, "triangulation", right, inContest)).cases[0], { verdict: "accepted" });
    assert.deepEqual(await select(server.data, "SELECT user FROM attempts UNION SELECT user FROM sessions"), [["ana"]]);
    assert.deepEqual(await select(server.data, "SELECT count(*) FROM attempts"), [[1]]);
  });
});

test("runs of each type of package, during a contest and after it", async (t) => {
  // Its secret grader says so.
  const total = { ...functions.files, "sol/grader.c": functions.files["sol/grader.c"].replace("int main() {", '$& fputs("secret grader", stderr);') };
  const driver = plainPackage({ "include/c/main.c": "int main() { return 0; }\n" });
  const packages = { ...Object.fromEntries(Object.entries(tasksOfEachType).map(([id, { files }]) => [id, files])), total, driver, sum: plainPackage() };
  const tasks = Object.entries(packages).map(([id, files]) => ({ package: writePackage(t, files, id), allow_stress: true }));
  const { users: { ana }, organiser, setClock } = await startContest(t, { contest: { tasks }, minute: -1, judges: 1 });
  const sourceOf = (files) => Object.fromEntries(Object.entries(files).filter(([name]) => !name.endsWith(".txt")));
  const rightFor = (id) => sourceOf(tasksOfEachType[id].right);

  await t.test("nothing runs before the start", async () => {
    assert.match(await refusalOf(ana, "files", rightFor("files")), /is closed/);
  });

  setClock(1);
  await t.test("the samples are judged, and no other stored case", async () => {
    for (const id of ["total", "files", "talk", "mixed", "guess", "code"]) {
      const { cases } = await run(ana, id, rightFor(id), { contest: contestId });
      for (const record of cases) assert.deepEqual([id, record.verdict, record.case.name.split("/")[0]], [id, "accepted", "sample"]);
    }
    assert.match(await refusalOf(ana, "outputs", rightFor("files")), /runs no program/);
    assert.match(await refusalOf(ana, "sum", rightFor("files"), { case: { name: "secret/1" } }), /the case of a run/);
  });

  await t.test("her own input is run without the judge, and with the public grader", async () => {
    const [wrong] = (await run(ana, "total", functions.wrong, input("4\r\n1 2 3 4"))).cases;
    assertHas(wrong, { verdict: "withheld", answer: "", debug_output: "", case: { input: "4\n1 2 3 4\n" } });
    assert.equal(outputOf(wrong), "6\n");
    assert.equal(outputOf((await run(ana, "files", rightFor("files"), input("21"))).cases[0]), "42\n");
    assertHas((await run(ana, "sum", { "a.py": sumSolutions.right }, input("x"))).cases[0], { verdict: "runtime_error" });
    assert.match(await refusalOf(ana, "driver", { "a.c": "" }, input("1 2")), /no public grader in C/);
  });

  await t.test("what would answer for an input is refused", async () => {
    for (const id of ["talk", "guess", "code"]) {
      assertHas(await ana.get(`/api/v1/tasks/${id}`), { runs_unjudged: false });
      assert.equal((await post(ana, id, rightFor(id), input("5"))).status, 403, id);
    }
    assert.match(await refusalOf(ana, "total", functions.wrong, stress(6)), /while a contest uses total/);
  });

  setClock(contestMinutes);
  await t.test("afterwards it is judged, and a stress test gives the input that fails", async () => {
    const [judged] = (await run(ana, "total", functions.wrong, input("4\n1 2 3 4\n"))).cases;
    assertHas(judged, { verdict: "wrong_answer", answer: "10\n", debug_output: "secret grader" });
    assert.match((await run(ana, "guess", rightFor("guess"), input("5 6"))).problem, /the secret is too large/);
    const path = await start(ana, "total", functions.wrong, stress(6));
    assert.match((await reaching("done", ana, path)).cases[0].case.input, /^6\n/);

    await organiser.act("extend", { minutes: 30 });
    assert.equal((await ana.request(path)).status, 403);
  });
});
