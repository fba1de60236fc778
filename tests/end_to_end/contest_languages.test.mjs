// A contest limits the languages, and gives each its time.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { contestId, contestPath, contestToml, startContest } from "./support/contest.mjs";
import { Desk } from "./support/desk.mjs";
import { noSolutions } from "./support/package_judging.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { parleyServer } from "./support/programs.mjs";
import { without } from "./support/toolchains.mjs";

// Right, after 0.5 s of CPU time on the sample.
const slow = `import time\n${sumSolutions.right}while a == 2 and time.process_time() < 0.5: pass\n`;
const tasks = [{ id: "sum" }, { id: "triangulation" }, { id: "dashed-line", accepts: ["remote", "upload"] }];
const languages = ["python", "c", "rust"];

test("a contest's languages and time factors hold for its own uploads alone", async (t) => {
  const sum = { package: writePackage(t, plainPackage(noSolutions), "sum"), time_limit: 0.25 };
  const contest = { languages, "time_factors.python": 8, tasks: [sum, ...tasks.slice(1)] };
  const { server, organiser, users: { ana } } = await startContest(t, { contest, judges: 1, wrapper: without("rustc") });
  const define = async (keys) => (await organiser.get("/api/v1/contests", { json: { toml: contestToml({ tasks, ...keys }), replace: true } })).message;
  const post = (name, text, fields) => ana.post("", { task: "sum", files: [{ name, text }], ...fields });
  const judge = async (...upload) => organiser.judged((await post(...upload)).json);
  const desk = await new Desk(t).logIn(ana);

  await t.test("students are told, and organisers warned of a language that is not installed", async () => {
    const status = await ana.status();
    assertHas(status, { languages, time_factors: { python: 8 } });
    assert.deepEqual(status.tasks.map(({ accepts }) => accepts), [["upload"], ["upload"], ["remote", "upload"]]);
    assert.match((await desk.parley(["status"])).stdout, /^Languages: python, c, rust\.\n.* multiplied by 8 for python\.$/m);
    assertHas(await desk.json(["init", "sum", "--server", server.url], 0), { source: "solution.c" });
    assert.match((await organiser.contest()).warnings.join(), /lists rust, but Rust is not installed/);
  });

  await t.test("another language is refused, and uses no attempt", async () => {
    const { status, json } = await post("a.cpp", "int main() {}");
    assert.deepEqual([status, json.message], [403, "friday takes only Python, C, Rust, and this is C++, so no attempt was used"]);
    assert.match((await post("a.py", slow, { language: "pypy" })).json.message, /this is PyPy.*--language python/);
    assert.deepEqual(await ana.attempts(), []);
  });

  const ranked = await judge("a.py", slow);

  await t.test("the same source has the time of the contest that it is sent to", async () => {
    assertHas(ranked, { verdict: "accepted", time_factor: 8 });
    await define({ id: "other", "time_factors.python": 1.2 });
    const [{ message }] = (await judge("a.py", slow, { contest: "other" })).cases;
    assert.match(message, /more than its 0\.3 s of CPU time/);
    const practice = await judge("a.py", slow, { contest: undefined });
    assert.deepEqual([practice.verdict, practice.time_factor], ["time_limit", undefined]);
    assert.match((await desk.parley(["result", ranked.id])).stdout, /gives this language 8 times/);
  });

  await t.test("on a built-in task the factor replaces the language's own", async () => {
    const { limits } = await server.get("/api/v1/tasks/dashed-line");
    await define({ id: "other", "time_factors.python": 0.2 });
    const { cases } = await judge("a.py", "def dashedLine(length):\n    while True: pass\n", { contest: "other", task: "dashed-line" });
    assert(cases[0].message.includes(`its ${limits.cpu_time_ms / 5000} s of CPU time`), cases[0].message);
  });

  await t.test("verify repeats the factor that an upload had, and a rejudge takes the present one", async () => {
    const previewIs = (state) => eventually(async () => (await organiser.get(`${contestPath}/rejudge`)).state === state, `a preview that is ${state}`);
    await organiser.act("rejudge", { preview: true });
    await previewIs("ready");
    assert.match(await define({ id: contestId, languages }), /Rust is not installed/);
    await previewIs("outdated");
    const { stdout } = await parleyServer(["verify", "--data", server.data, "--uploads", 4]);
    assert.match(stdout, /^Judged 4 uploads again: none differs/m);
    await organiser.act("rejudge");
    const rejudged = await organiser.judged(ranked);
    assert.deepEqual([rejudged.verdict, rejudged.time_factor], ["time_limit", undefined]);
  });
});
