// Editing, copying, archiving and deleting contests on a running server.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestPath, contestToml, startContest } from "./support/contest.mjs";
import { plainPackage, writePackage } from "./support/packages.mjs";
import { parleyServer } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

const minutesInWeek = 7 * 24 * 60;

async function startSeason(t, options) {
  const hall = await startContest(t, options);
  const env = { PARLEY_DATA: hall.server.data, PARLEY_CLOCK_FILE: join(dirname(hall.file), "clock") };
  const ending = (wanted, stream) => async (args, input) => {
    const result = await parleyServer(args.split(" "), { env, input });
    assert.equal(result.status, wanted, result.stderr);
    return result[stream];
  };
  const create = (toml, fields) => hall.organiser.get("/api/v1/contests", { json: { toml, ...fields } });
  return { ...hall, env, create, command: ending(0, "stdout"), refusal: ending(2, "stderr") };
}

const withoutStart = (keys) => contestToml(keys).replace(/^start = .*\n/m, "");
const idsOf = ({ contests }) => contests.map(({ id }) => id);

test("a contest's file comes back whole", async (t) => {
  const { command, create, organiser } = await startSeason(t);
  const toml = String.raw`id = "all"
title = "\"Čas\" \\ \u007f\nline"
season = "2027"
start = 2027-10-31T02:30:15+01:00
time_zone = "Europe/Ljubljana"
duration = "1h30m"
open_for = "7 days"
standings = "hidden"
scoring = "best_subtask"
groups = ["4 a"]
contestants = ["ana"]
languages = ["cpp", "python"]
time_factors = { python = 2.5 }
[[tasks]]
id = "triangulation"
attempts = 5
accepts = ["remote", "upload"]
options = { adversary = true, partial_range = 60 }
[[tasks]]
id = "cards"
honour_system = true
[[tasks]]
id = "dashed-line"
`;
  const meaningOf = async (text) => {
    const file = join(dirname(organiser.server.data), "given.toml");
    writeFileSync(file, text);
    return JSON.parse(await command(`check ${file} --json`)).contest;
  };
  for (const [id, text] of [["all", toml], ["plain", withoutStart({ id: "plain", freeze: "20m", statements: "open" })]]) {
    await create(text);
    const written = await command(`contest file ${id}`);
    assert.deepEqual(await meaningOf(written), await meaningOf(text));
    const file = await organiser.get(`/api/v1/contests/${id}/file`);
    assertFits("contest_file", file);
    assert.equal(file.toml, written);
  }
  await command("contest create - --replace", (await command("contest file friday")).replace("Friday practice", "Renamed"));
  assertHas(await organiser.contest(), { title: "Renamed", start: "2027-03-26T14:00:00.000Z" });
});

test("a form's problem names its key, and no file's line or syntax", async (t) => {
  const { create, organiser } = await startSeason(t, { minute: 1 });
  const check = (keys, fields) => create(contestToml({ id: "new", ...keys }), { check: true, ...fields });
  const problems = [
    [{ id: "a b" }, "id"],
    [{ id: "friday" }, "id"],
    [{ duration: "3" }, "duration"],
    [{ freeze: "4h" }, "freeze"],
    [{ time_zone: "Ljubljana" }, "time_zone"],
    [{ languages: [] }, "languages"],
    [{ tasks: [] }, "tasks"],
    [{ tasks: [{ id: "cards", attempts: 0 }] }, "tasks.cards.attempts"],
    [{ tasks: [{ id: "cards", accepts: ["remote"] }] }, "tasks.cards.accepts"],
    [{ tasks: [{ id: "triangulation", options: { partial_range: 91 } }] }, "tasks.triangulation.options.partial_range"],
  ];
  for (const [keys, key] of problems) {
    const answer = await check(keys);
    assertFits("contest_check", answer);
    assert.equal(answer.problem.key, key);
    assert.doesNotMatch(answer.problem.message, /file|line|quotes|=|\[/);
  }
  assert.deepEqual(await check({}), { start_is_past: true });
  assert.deepEqual(await check({ id: "friday" }, { replace: true }), { start_is_past: false });
  assert.deepEqual(idsOf(await organiser.get("/api/v1/contests")), ["friday"]);
});

test("a copy keeps the local hour when the clocks change, and none of the acts", async (t) => {
  const contest = { time_zone: "Europe/Ljubljana", contestants: ["ana"] };
  const { command, refusal, organiser, setClock } = await startSeason(t, { contest, minute: -5 });
  const keysOf = async (id) => (await organiser.get(`/api/v1/contests/${id}/file`)).keys;
  await organiser.act("extend", { minutes: 30 });
  assert.match(await command("contest copy friday next --title Next"), /starts on Fri 2027-04-02 15:00:00 CEST/);
  assertHas(await organiser.get("/api/v1/contests/next"), { title: "Next", start: "2027-04-02T13:00:00.000Z", end: "2027-04-02T16:00:00.000Z" });

  await command("contest copy friday others --group 4b --group 4c");
  const others = await keysOf("others");
  assert.deepEqual([others.start, others.groups, others.contestants], ["2027-03-26 15:00", ["4b", "4c"], undefined]);

  setClock(2 * minutesInWeek);
  await organiser.get(`${contestPath}/copy`, { json: { id: "late" } });
  assert.equal((await keysOf("late")).start, "2027-04-16 15:00");
  assert.match(await command("contest copy friday old --start 2027-03-01T09:00"), /09:00:00 CET, which is past/);
  assert.match(await refusal("contest copy friday next"), /there is a contest next already/);
  assert.match(await refusal("contest copy friday other --start soon"), /start: write the year/);
});

test("an archived contest is off the lists, opens nothing, and never runs", async (t) => {
  const args = ["--task", writePackage(t, plainPackage(), "sum")];
  const { command, refusal, create, organiser, setClock, users: { ana } } = await startSeason(t, { args, minute: -5 });
  const listed = async (query = "") => idsOf(await ana.get(`/api/v1/contests${query}`));
  assert.match(await refusal("contest archive friday"), /still to come/);
  await organiser.act("extend", { user: "ana", minutes: 30 });
  setClock(190);
  assert.match(await refusal("contest archive friday"), /not over for everyone/);
  setClock(220);
  await command("contest archive friday");
  assert.deepEqual([await listed(), await listed("?archived=true")], [[], ["friday"]]);
  assert.match(await command("contest list --archived"), /^friday +over/m);
  assertHas(await ana.standings(), { archived: true, final: true });
  await command("contest unarchive friday");
  await organiser.act("archive");
  assert.match(await organiser.act("window", { user: "bor" }), /out of the archive/);

  await create(withoutStart({ id: "draft", tasks: [{ id: "sum" }] }));
  assert.match(await command("contest archive draft"), /keeps its tasks closed/);
  assert.deepEqual(await listed(), ["friday"]);
  assert(!(await ana.get("/api/v1/tasks")).tasks.some(({ id }) => id === "sum"));
  await command("contest start draft");
  assert.deepEqual(await listed(), ["friday", "draft"]);
});

test("deleting opens no task unasked, spares attempts, and outlasts a restart", async (t) => {
  const args = ["--task", writePackage(t, plainPackage(), "sum")];
  const { command, refusal, create, organiser, server, env, file, users: { ana } } = await startSeason(t, { args, minute: 1 });
  const knowsSum = async () => (await ana.get("/api/v1/tasks")).tasks.some(({ id }) => id === "sum");
  for (const id of ["one", "two"]) await create(withoutStart({ id, tasks: [{ id: "sum" }] }));
  assert.equal(await command("contest delete one"), "deleted the contest one\n");
  assert.match(await refusal("contest delete two"), /would open sum to students.*--open-tasks/);
  assert.match((await organiser.get("/api/v1/contests/two/delete", { json: { dry_run: true } })).message, /opens sum/);
  assert(!(await knowsSum()));
  await command("contest delete two --open-tasks");
  assert(await knowsSum());

  await create(contestToml({ id: "played" }));
  await ana.play({ contest: "played", indexes: [0] });
  assert.match(await refusal("contest delete played --open-tasks"), /has attempts.*archive/);

  await organiser.act("extend", { user: "ana", minutes: 5 });
  await ana.get(`${contestPath}/messages`, { json: { text: "May n be 4?" } });
  await command("contest delete friday");
  assert.equal((await ana.request(contestPath)).status, 404);
  const restart = () => startServer(t, { data: server.data, args: ["--contest", file, "--clock-file", env.PARLEY_CLOCK_FILE] });
  await server.stop();
  const second = await restart();
  assert.deepEqual(idsOf(await second.get("/api/v1/contests")), ["played"]);
  await second.stop();
  writeFileSync(file, contestToml({ title: "Again" }));
  assert.deepEqual(idsOf(await (await restart()).get("/api/v1/contests")), ["played", "friday"]);
  for (const view of ["clocks", "questions"]) assert.equal(await command(`contest ${view} friday --json`), "[]\n");
  assert.doesNotMatch(await command("contest log friday"), /time of ana/);
});

test("organisers see each clock of one's own, and its end", async (t) => {
  const { command, create, organiser, users: { bor } } = await startSeason(t, { usernames: ["ana", "bor", "cene"], minute: 10 });
  const clocksOf = async (id) => {
    const answer = await organiser.get(`/api/v1/contests/${id}/clocks`);
    assertFits("contest_clocks", answer);
    return answer.clocks.map(({ username, kind, extra_minutes, phase, end }) => [username, kind, extra_minutes, phase, end?.slice(11, 16)]);
  };
  await organiser.act("window", { user: "ana", in_minutes: 60 });
  await organiser.act("extend", { user: "bor", minutes: 15 });
  assert.deepEqual(await clocksOf("friday"), [["bor", "extra_time", 15, "running", "17:15"], ["ana", "window", 0, "upcoming", "18:10"]]);
  assert.match(await command("contest clocks friday"), /^bor +Pupil bor +extra_time +15 +running .*T17:15/m);

  await create(contestToml({ id: "home", open_for: "7d", duration: "2h", contestants: ["ana", "bor"] }));
  await bor.get("/api/v1/contests/home/begin", { json: {} });
  assert.deepEqual(await clocksOf("home"), [["bor", "homework", 0, "running", "16:10"], ["ana", "homework", 0, "upcoming", undefined]]);
});
