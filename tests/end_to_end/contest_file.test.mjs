// The contest file, as `check`, `serve --contest` and the HTTP API read it.
import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { contestPath, contestToml, startContest } from "./support/contest.mjs";
import { plainPackage, problemYaml, writePackage } from "./support/packages.mjs";
import { parleyServer, root, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const example = join(root, "examples/contest.toml");
const task = '[[tasks]]\nid = "triangulation"\n';
// What is added starts on line 2, and on line 4.
const withKeys = (keys) => `id = "friday"\n${keys}\n${task}`;
const withTaskKeys = (id, keys) => `id = "friday"\n[[tasks]]\nid = "${id}"\n${keys}\n`;
const inLjubljana = (start) => withKeys(`start = ${start}\ntime_zone = "Europe/Ljubljana"`);

function save(t, content) {
  const file = join(temporaryFolder(t), "friday.toml");
  writeFileSync(file, content);
  return file;
}

async function read(t, content) {
  const { status, stdout } = await parleyServer(["check", save(t, content), "--json"]);
  assert.equal(status, 0, stdout);
  return JSON.parse(stdout);
}

test("09:00 in Ljubljana on the day that summer time begins is 07:00 UTC, however it is typed", async (t) => {
  for (const start of ["2027-03-28T09:00:00", "2027-03-28 09:00:00", '"2027-03-28 09:00"', '"2027-03-28 9:00"',
    '"2027-03-28T09:00:00"', "2027-03-28T09:00:00+02:00", '"2027-03-28 07:00Z"', '"2027-03-28 03:30-03:30"']) {
    const { schedule } = await read(t, inLjubljana(start));
    assert.deepEqual(schedule.start, { utc: "2027-03-28T07:00:00.000Z", local: "Sun 2027-03-28 09:00:00 CEST" }, start);
  }
});

test("the schedule is in elapsed time across a change of the clocks", async (t) => {
  const file = save(t, withKeys('start = "2027-03-28 01:00"\ntime_zone = "europe/ljubljana"\nfreeze = "30min"'));
  const { stdout } = await parleyServer(["check", file]);
  assert.match(stdout, /^start +Sun 2027-03-28 00:00:00 UTC = Sun 2027-03-28 01:00:00 CET$/m);
  assert.match(stdout, /^freeze +Sun 2027-03-28 02:30:00 UTC = Sun 2027-03-28 04:30:00 CEST$/m);
  assert.match(stdout, /^end +Sun 2027-03-28 03:00:00 UTC = Sun 2027-03-28 05:00:00 CEST$/m);
});

test("a duration may be spelled in several ways", async (t) => {
  for (const duration of ["1h30m", "90min", "90m", " 1 H 30 Min ", "1 hour 30 minutes"]) {
    assert.equal((await read(t, withKeys(`duration = "${duration}"`))).contest.duration_ms, 90 * 60_000, duration);
  }
});

test("keys that are left out have defaults, and each key takes effect", async (t) => {
  const plain = (await read(t, withTaskKeys("cards", ""))).contest;
  assertHas(plain, { title: "friday", duration_ms: 10_800_000, hides_standings: false, best_per_subtask: false, opens_statements_early: false });
  assertHas(plain.tasks[0], { accepts_remote: false, accepts_upload: true, honour_system: false, attempt_limit: 30 });

  const { contest } = await read(t, contestToml({
    standings: "Hidden", scoring: "best_subtask", statements: "open", contestants: ["ana"], freeze: "1h",
    tasks: [{ id: "cards", honour_system: true }, { id: "triangulation", accepts: ["remote"], attempts: 3, options: { adversary: true } }],
  }));
  assertHas(contest, { hides_standings: true, best_per_subtask: true, opens_statements_early: true, contestants: ["ana"], freeze_ms: 3_600_000 });
  assertHas(contest.tasks[0], { accepts_remote: true, accepts_upload: true, honour_system: true });
  assertHas(contest.tasks[1], { accepts_upload: false, attempt_limit: 3, options: { adversary: 1, partial_range: 80 } });
});

test("languages are named as on the command line, and each task must take one of them", async (t) => {
  const { stdout } = await parleyServer(["check", save(t, withKeys('languages = ["C++", "py", "cpp"]\n[time_factors]\nPython = 2.5'))]);
  assert.match(stdout, /^languages +cpp, python\ntime factor +2\.5 for python$/m);
  const inJava = writePackage(t, plainPackage({ "problem.yaml": problemYaml("Sum", "pass-fail", "languages: [java]\n") }), "sum");
  const { stderr } = await parleyServer(["check", save(t, contestToml({ languages: ["c"], tasks: [{ package: inJava }] }))]);
  assert.match(stderr, /sum takes only java; add one of those to languages/);
});

test("a file saved by Notepad reads the same as a clean one", async (t) => {
  const clean = `# Čez teden\ntitle = "Petkova vaja: čšž „1“"\n${inLjubljana("2027-03-26T15:00:00")}`;
  assert.deepEqual(await read(t, `\uFEFF${clean.replaceAll("\n", "\r\n").trimEnd()}`), await read(t, clean));
});

const refusals = [
  [inLjubljana("2027-03-28T02:30:00"), 2, /02:30 does not exist in Europe\/Ljubljana.* from 02:00 to 03:00/],
  [inLjubljana('"2027-10-31 02:30"'), 2, /exists twice.*2027-10-31T02:30:00\+02:00 .*2027-10-31T02:30:00\+01:00/],
  [inLjubljana('"2040-07-01 09:00"'), 2, /known until 2037; add an offset/],
  [inLjubljana('"03/04/2027 15:00"'), 2, /year, month, day/],
  [inLjubljana('"2027-02-30 15:00"'), 2, /year, month, day/],
  [inLjubljana('"2027-03-26 3:00 PM"'), 2, /24-hour/],
  [inLjubljana("2027-03-26"), 2, /24-hour time/],
  [inLjubljana("2027-03-26 15:00"), 2, /in quotes/],
  [withKeys("start = 2027-03-26T15:00:00"), 2, /add a line such as time_zone/],
  [withKeys('time_zone = "New York"'), 2, /not a time zone.*America\/New_York/],
  [withKeys("duration = 3"), 2, /"3" is ambiguous.*"3h"/],
  [withKeys('duration = "1h30"'), 2, /ambiguous/],
  [withKeys('duration = "1.5h"'), 2, /not a duration.*"1h30m"/],
  [withKeys('duration = "-1h"'), 2, /not a duration/],
  [withKeys('duration = "0m"'), 2, /at least/],
  [withKeys('duration = "4000000000d"'), 2, /limit of 366 days/],
  [withKeys("duration = 3h"), 2, /in quotes/],
  [withKeys('freeze = "4h"'), 2, /no longer than the duration/],
  [withKeys('duraton = "3h"'), 2, /unknown key "duraton".*duration/],
  [withKeys('id = "again"'), 2, /give each key once/],
  [withKeys("title = 5"), 2, /title: must be text/],
  [withKeys(`title = "${"x".repeat(201)}"`), 2, /200 characters/],
  [withKeys('standings = "frozen"'), 2, /"live" or "hidden"/],
  [withKeys("contestants = []"), 2, /one or more/],
  [withKeys("languages = []"), 2, /one or more/],
  [withKeys('languages = ["cobol"]'), 2, /no language "cobol"; the languages are cpp, c, /],
  [withKeys("time_factors = 2"), 2, /a number for each language/],
  ...["0", "21", "nan", '"2"', "true"].map((factor) => [withKeys(`time_factors.java = ${factor}`), 2, /give java a number in 0\.1\.\.20/]),
  [withKeys("time_factors = { py = 2, python = 3 }"), 2, /python is given twice/],
  [withKeys('time_factors.java = 2\nlanguages = ["c"]'), 2, /java is not among the contest's languages/],
  [withKeys('[time_factors]\nduration = "1h"'), 2, /move it above \[time_factors\]/],
  [withKeys("title = “Friday”"), 2, /curly quotes/],
  [withKeys('title = "Friday”'), 2, /curly quotes/],
  [Buffer.from(`\uFEFF${withKeys("")}`, "utf16le"), 1, /UTF-16.*UTF-8/],
  [Buffer.from(withKeys('title = "Café"'), "latin1"), 2, /not in UTF-8/],
  [withKeys("").replaceAll("\n", "\r"), 1, /end in CR alone/],
  [`\`\`\`toml\n${withKeys("")}`, 1, /marks code.*delete such lines/],
  [`id = "friday."\n${task}`, 1, /"friday\." will not do/],
  [task, 1, /needs an id/],
  [`id = "../x"\n${task}`, 1, /needs an id/],
  ['id = "friday"\n', 1, /\[\[tasks\]\]/],
  ['id = "friday"\n[tasks]\nid = "cards"\n', 2, /\[\[tasks\]\]/],
  ['id = "friday"\n[[tasks]]\n', 2, /this task has none/],
  [withTaskKeys("card", ""), 3, /no task "card"; the tasks are/],
  [withTaskKeys("triangulation", task), 5, /listed twice/],
  [withTaskKeys("cards", 'duration = "1h"'), 4, /move it above/],
  [withTaskKeys("cards", 'accepts = ["remote"]'), 4, /several roles.*honour_system = true/],
  [withTaskKeys("cards", 'accepts = ["email"]'), 4, /"remote" and "upload"/],
  [withTaskKeys("cards", 'honour_system = "yes"'), 4, /true or false/],
  [withTaskKeys("cards", "attempts = 4294967298"), 4, /1\.\.10000/],
  [withTaskKeys("triangulation", "[tasks.options]\nadversery = true"), 5, /unknown key "adversery".*adversary/],
  [withTaskKeys("triangulation", "[tasks.options]\npartial_range = 2.5"), 5, /whole number/],
  [withKeys(`a${".a".repeat(4000)} = 1`), 2, /unknown key "a"/],
  [withKeys(`a${".a".repeat(32_000)} = 1`), 1, /over 4000 dots/],
  [withKeys(`a = ${"[".repeat(32_000)}`), 2, /nested/],
];

test("each refusal names the file, the line and the fix", async (t) => {
  for (const [content, line, message] of refusals) {
    const file = save(t, content);
    const { status, stderr } = await parleyServer(["check", file]);
    assert.equal(status, 1, `${message}: ${stderr}`);
    assert.ok(stderr.startsWith(`${file}, line ${line}: `), `${message}: ${stderr}`);
    assert.match(stderr, message);
  }
});

test("a file that is missing or huge is refused", async () => {
  const missing = await parleyServer(["check", "nowhere.toml"]);
  assert.equal(missing.status, 2);
  assert.match(missing.stderr, /cannot read nowhere.toml: No such file/);
  const huge = await parleyServer(["check", "-", "--json"], { input: "#".repeat(70_000) });
  assertHas(JSON.parse(huge.stdout), { ok: false, message: "standard input is over the 64 KiB that a contest file may have" });
});

test("a server holds several contests, and warns of a task that nobody can attempt", async (t) => {
  const server = await startServer(t, { args: ["--contest", example, "--contest", save(t, withKeys(""))] });
  const { contests } = await server.get("/api/v1/contests");
  assert.deepEqual(contests.map(({ id, tasks }) => [id, tasks.length]), [["example", 3], ["friday", 0]]);
  await eventually(() => /example: cards takes only uploads.*--judges 0/.test(server.log), "the warning");
});

test("the environment names a contest, and a flag wins over the environment", async (t) => {
  const unused = join(temporaryFolder(t), "unused");
  const server = await startServer(t, { env: { PARLEY_CONTEST: example, PARLEY_DATA: unused } });
  assertHas(await server.get("/api/v1/contests/example"), { phase: "upcoming", start: null });
  const { stdout } = await parleyServer(["contest", "list", "--data", server.data], { env: { PARLEY_DATA: unused } });
  assert.match(stdout, /^example +upcoming/m);
  assert.ok(!existsSync(unused));
});

test("two files with one id stop the server before it stores anything", async (t) => {
  const data = join(temporaryFolder(t), "data");
  const files = [save(t, withKeys("")), save(t, withKeys(""))];
  const { status, stderr } = await parleyServer(["serve", "--listen", "127.0.0.1:0", "--data", data, ...files.flatMap((file) => ["--contest", file])]);
  assert.equal(status, 2);
  assert.ok(stderr.includes(`${files[0]} and ${files[1]} both have the id friday`), stderr);
  assert.ok(!existsSync(data));
});

test("only an organiser creates a contest over HTTP, and replaces one only by saying so", async (t) => {
  const { organiser, users, spectator } = await startContest(t);
  const create = (person, json) => person.request("/api/v1/contests", { json });
  const toml = contestToml({ id: "monday" });
  assert.equal((await create(spectator, { toml })).status, 401);
  assert.equal((await create(users.ana, { toml })).status, 403);
  assertHas((await create(organiser, { toml })).json, { id: "monday" });
  assertHas(await spectator.get("/api/v1/contests/monday"), { phase: "running" });

  for (const keys of ["duration = 3", `a${".a".repeat(4000)} = 1`]) {
    const broken = await create(organiser, { toml: withKeys(keys) });
    assert.equal(broken.status, 400);
    assert.match(broken.json.message, /^the contest file, line 2: /);
  }

  const renamed = contestToml({ title: "Renamed" });
  assert.equal((await create(organiser, { toml: renamed })).status, 409);
  assertHas(await spectator.contest(), { title: "Friday practice" });
  assert.equal((await create(organiser, { toml: renamed, replace: true })).status, 200);
  assertHas(await spectator.contest(), { title: "Renamed" });
  assertHas((await organiser.get(`${contestPath}/acts`)).acts.at(-1), { actor: "coach", act: "replaced the definition of friday" });
});
