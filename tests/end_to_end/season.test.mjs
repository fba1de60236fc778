// A season is lived from its class lists to its table, on a clock that the test sets.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { contestStart, contestToml, Person, startContest } from "./support/contest.mjs";
import { parleyServer, temporaryFolder } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { day, earnPoints, writeTasks } from "./support/season.mjs";
import { startServer } from "./support/server.mjs";

const week = 7 * day;

// Each week as points+upsolved. Ana and Cene are the namesakes, Bor is renamed and Dana leaves.
//
//          friday       homework       final
//          4a: one      4a, 4b: two    4b: one, three
//   ana    30+70        100            -
//   boris  70           0+30           -                 He never began the homework, and sat it virtually.
//   cene   -            70+30          100 and 30+40
//   dana   -            30             -
const table = [
  [1, "cene", "Kim Novak (4b)", 200, 70, null, [70, 30], [130, 40]],
  [2, "ana", "Kim Novak (4a)", 130, 70, [30, 70], [100, 0], null],
  [3, "boris", "Boris Zupan", 70, 30, [70, 0], [0, 30], null],
  [4, "dana", "Dana Horvat", 30, 0, null, [30, 0], null],
];

const figuresOf = ({ rows }) => rows.map(({ rank, username, name, label, score, upsolved, weeks }) =>
  [rank, username, label ?? name, score, upsolved, ...weeks.map((cell) => cell && [cell.score, cell.upsolved])]);

test("a season of two groups adds up to the figures that were worked out by hand", async (t) => {
  const keys = { season: "2027", time_zone: "Europe/Ljubljana" };
  const folders = writeTasks(t);
  const contest = { ...keys, groups: ["4a"], tasks: [{ package: folders.one }] };
  const { server, file, organiser, spectator, setClock } = await startContest(t, { contest, usernames: ["visitor"], judges: 1, minute: -1 });
  const clock = join(dirname(file), "clock");
  const command = async (words, { data = server.data, input } = {}) => {
    const { status, stdout, stderr } = await parleyServer([...words, "--data", data], { input, env: { PARLEY_CLOCK_FILE: clock } });
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const enrol = async (group, input) => {
    const rows = (await command(["users", "import", "-", "--group", group], { input })).trim().split(/\r?\n/).slice(1).map((row) => row.split(","));
    return Promise.all(rows.map(([username, , password]) => Person.logIn(server, { username, password })));
  };
  const create = (id, minute, tasks, more) => {
    const toml = contestToml({ ...keys, id, tasks: tasks.map((task) => ({ id: task })), ...more });
    return command(["contest", "create", "-"], { input: toml.replace(/^start = .*/m, `start = ${new Date(contestStart + minute * 60_000).toISOString()}`) });
  };
  const earn = (...values) => earnPoints(organiser, ...values);
  const begin = (person, json = {}) => person.get("/api/v1/contests/homework/begin", { json });
  const knows = async (person, task) => (await person.request(`/api/v1/tasks/${task}`)).status === 200;

  for (const id of ["two", "three"]) await command(["tasks", "add", folders[id]]);
  const [ana, bor] = await enrol("4a", "username,name\nana,Kim Novak\nbor,Bor Zupna\n");
  const [cene, dana] = await enrol("4b", "username,name\ncene,Kim Novak\ndana,Dana Horvat\n");

  // The first week is 4a's. Its task stays a secret from 4b, whose contest with it does not exist yet.
  setClock(1);
  await earn(ana, 30, "one", "friday");
  await earn(bor, 70, "one", "friday");
  setClock(day);
  await earn(ana, 100, "one");
  assert.deepEqual(await Promise.all([ana, cene, spectator].map((person) => knows(person, "one"))), [true, false, false]);
  await command(["users", "rename", "bor", "boris", "--name", "Boris Zupan"]);

  // The second is homework for both, and the server restarts while a clock runs.
  await create("homework", week, ["two"], { groups: ["4a", "4b"], open_for: "5d", duration: "2h" });
  setClock(week + 1);
  await begin(ana);
  await earn(ana, 100, "two", "homework");
  assert.equal(await knows(cene, "two"), false);
  setClock(week + 2 * day);
  await Promise.all([begin(cene), begin(dana)]);
  await earn(dana, 30, "two", "homework");
  await server.restart();
  await earn(cene, 70, "two", "homework");
  setClock(week + 6 * day);
  await earn(cene, 100, "two");
  await begin(bor, { virtual: true });
  await earn(bor, 30, "two", "homework");
  await command(["users", "remove", "dana"]);

  // The third is 4b's, with the first week's task.
  await create("final", 2 * week, ["one", "three"], { groups: ["4b"] });
  setClock(2 * week + 1);
  await earn(cene, 100, "one", "final");
  await earn(cene, 30, "three", "final");
  setClock(2 * week + day);
  await earn(cene, 70, "three");

  const path = "/api/v1/seasons/2027/standings";
  await server.restart();
  const standings = await spectator.get(path);
  assertFits("season_standings", standings);
  assert.deepEqual(figuresOf(standings), table);
  const best = JSON.parse(await command(["season", "standings", "2027", "--best", 1, "--json"]));
  assert.deepEqual(best.rows.map(({ username, score }) => [username, score]), [["cene", 130], ["ana", 100], ["boris", 70], ["dana", 30]]);

  const folder = temporaryFolder(t);
  const [backup, data] = [join(folder, "june.db"), join(folder, "restored")];
  await command(["backup", backup]);
  await server.stop();
  await command(["restore", backup], { data });
  const restored = await startServer(t, { data, args: ["--clock-file", clock] });
  assert.deepEqual(await restored.get(path), standings);
  const boris = await Person.logIn(restored, { username: "boris", password: bor.password });
  assert.deepEqual(figuresOf(await boris.get(path)), table);
  assert.deepEqual(figuresOf(JSON.parse(await command(["season", "standings", "2027", "--json"], { data }))), table);
});
