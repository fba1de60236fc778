// A season's table, a student's progress and the view of its tasks, over the API and the command line.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { contestToml, startContest } from "./support/contest.mjs";
import { parleyServer } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { day, startSmallSeason } from "./support/season.mjs";

const path = "/api/v1/seasons/2026-27";

async function tableFor(person, query = "") {
  const table = await person.get(`${path}/standings${query}`);
  assertFits("season_standings", table);
  return table;
}

const totals = ({ rows }) => rows.map(({ rank, username, score, upsolved }) => [rank, username, score, upsolved]);

test("a season adds up its contests", async (t) => {
  const { server, file, organiser, spectator, users, setClock, create, earn } = await startSmallSeason(t);
  const command = (...words) => parleyServer([...words, "--data", server.data], { env: { PARLEY_CLOCK_FILE: join(dirname(file), "clock") } });
  const printed = async (...words) => {
    const { status, stdout, stderr } = await command("season", ...words);
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const settled = [[1, "cene", 130, 0], [2, "ana", 100, 70], [3, "bor", 70, 0]];

  await t.test("two groups' contests of one week share a column, however the season is spelt", async () => {
    const seasons = await spectator.get("/api/v1/seasons");
    assertFits("seasons", seasons);
    assert.deepEqual(seasons.seasons, [{ id: "2026-27", name: "2026/27", contests: ["friday", "saturday", "both"] }]);
    const table = await tableFor(spectator);
    assert.deepEqual(table.weeks.map(({ monday, contests }) => [monday, ...contests.map(({ id }) => id)]), [["2027-03-22", "friday", "saturday"], ["2027-03-29", "both"]]);
    assert.deepEqual(totals(table), settled);
    assert.deepEqual(table.rows.map(({ label }) => label), ["=Kim Novak (4b)", "=Kim Novak (4a)", undefined]);
    assert.deepEqual(table.rows[2].weeks[1], { score: 0, upsolved: 0, attempts: 0, counted: true });
    assert.deepEqual(await spectator.get("/api/v1/seasons/2026%2F27/standings"), table);
    assert.deepEqual(JSON.parse(await printed("standings", "2026/27", "--json")), table);
    assert.match(await printed("list"), /2026\/27 +friday, saturday, both/);
  });

  await t.test("only each student's best weeks count, and a group is ranked by itself", async () => {
    const best = await tableFor(spectator, "?best=1");
    assert.deepEqual(totals(best), [[1, "cene", 100, 0], [2, "ana", 70, 70], [2, "bor", 70, 0]]);
    assert.deepEqual(best.rows[1].weeks.map(({ counted }) => counted), [false, true]);
    assert.match(await printed("standings", "2026/27", "--best", 1), /2 +ana +=Kim Novak \(4a\) +70\.00\+70\.00 +\(30\.00\)\+70\.00 +70\.00\n/);
    const group = await tableFor(spectator, "?group=4.A&best=5");
    assert.deepEqual(totals(group), [[1, "ana", 100, 70], [2, "bor", 70, 0]]);
    assert.deepEqual(group.weeks[0].contests.map(({ id }) => id), ["friday"]);
  });

  await t.test("a wrong choice is refused with the right ones", async () => {
    for (const [words, message] of [
      [["standings", "2028"], /no season "2028"; choose from 2026\/27/],
      [["standings", "2026/27", "--group", "5c"], /no group "5c"; choose from 4a, 4b/],
      [["standings", "2026/27", "--best", "0"], /"0" is no number of weeks/],
      [["standings", "2026/27", "--best", "2x"], /"2x" is no number of weeks/],
      [["tasks", "2026/27", "--contest", "sunday"], /no contest "sunday"; choose from friday, saturday, both/],
      [["student", "2026/27", "dana"], /nobody with the username "dana"/],
    ]) {
      const { status, stderr } = await command("season", ...words);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });

  await t.test("a student's page has her contests, and the coach sees where each is stuck", async () => {
    const ana = await users.bor.get(`${path}/students/ANA`);
    assertFits("season_student", ana);
    assert.deepEqual(ana.contests.map(({ id, score, upsolved, rank, median }) => [id, score, upsolved, rank, median]), [["friday", 30, 70, 2, 50], ["both", 70, 0, 1, 50]]);
    assert.match(await printed("student", "2026/27", "ana"), /friday +2 +2 +30\.00\+70\.00 +one 30\.00\+70\.00/);

    const all = await organiser.get(`${path}/tasks`);
    assertFits("season_tasks", all);
    assert.deepEqual(all.contests.map(({ tasks: [task] }) => ["solved", "stuck", "untried", "upsolved"].map((key) => task[key].count)), [[0, 2, 0, 1], [1, 0, 0, 0], [0, 2, 1, 0]]);
    const [{ subtasks }] = (await organiser.get(`${path}/tasks?contest=both`)).contests[0].tasks;
    const who = ({ students }) => students.map(({ username }) => username);
    assert.deepEqual(subtasks.map(({ max_score, solved, stuck }) => [max_score, who(solved), who(stuck)]), [[30, ["cene"], ["ana"]], [70, ["ana"], ["cene"]]]);
    const [ofGroup] = (await organiser.get(`${path}/tasks?contest=both&group=4b`)).contests[0].tasks;
    assert.equal(ofGroup.most_stuck, subtasks[1].name);
    assert.match(await printed("tasks", "2026/27", "--contest", "both"), /most are stuck here[^]*three, untried: Bor Zupan\n/);
  });

  await t.test("totals and ranks tell nothing that a frozen or hidden contest does not", async () => {
    // On Monday at 00:30 in Ljubljana, which is still Sunday in UTC.
    const monday = 9 * day + 8 * 60 + 30;
    await create("frozen", "one", monday, { groups: ["4a"], freeze: "3h" });
    await create("hidden", "two", monday, { contestants: ["ana", "dana"], standings: "hidden" });
    assert.equal((await tableFor(organiser)).weeks.length, 2);
    setClock(monday + 1);
    await earn("bor", 100, "one", "frozen");
    await earn("dana", 30, "two", "hidden");
    setClock(monday + day);
    await earn("ana", 100, "one", undefined);
    for (const person of [spectator, users.bor, users.dana]) {
      const table = await tableFor(person);
      assert.deepEqual(totals(table), settled);
      assert.deepEqual(table.weeks[2].contests.map(({ week, state }) => [week, state]), [["2027-04-05", "frozen"], ["2027-04-05", "withheld"]]);
    }
    assert.deepEqual(totals(JSON.parse(await printed("standings", "2026/27", "--json", "--public"))), settled);
    const scoreOf = async (person, username) => (await person.request(`${path}/students/${username}`)).json.score;
    assert.deepEqual([await scoreOf(users.ana, "bor"), await scoreOf(users.bor, "bor"), await scoreOf(users.ana, "dana"), await scoreOf(users.dana, "dana")], [70, 170, undefined, 30]);
    assert.deepEqual(totals(await tableFor(organiser)), [[1, "bor", 170, 0], [2, "cene", 130, 0], [3, "ana", 100, 170], [4, "dana", 30, 0]]);
  });

  await t.test("the CSV keeps a leaver and a name that looks like a formula, and tells no contest from no points", async () => {
    await organiser.get("/api/v1/users/cene/remove", { json: {} });
    const csv = await printed("standings", "2026/27", "--csv");
    assert.deepEqual(csv.split("\n"), [
      "\uFEFFrank,username,name,groups,score,upsolved,2027-03-22 score,2027-03-22 upsolved,2027-03-29 score,2027-03-29 upsolved,2027-04-05 score,2027-04-05 upsolved",
      "1,bor,Bor Zupan,4a,170.00,0.00,70.00,0.00,0.00,0.00,100.00,0.00",
      "2,cene,'=Kim Novak (4b),4b,130.00,0.00,100.00,0.00,30.00,0.00,,",
      "3,ana,'=Kim Novak (4a),4a,100.00,170.00,30.00,70.00,70.00,0.00,0.00,100.00",
      "4,dana,Pupil dana,,30.00,0.00,,,,,30.00,0.00",
      "",
    ]);
    assert.equal((await organiser.request(`${path}/standings.csv`)).text, csv.slice(1));
  });
});

test("a season may be named by a bare year, and needs a letter or a digit", async (t) => {
  const { organiser } = await startContest(t);
  const create = (id, season) => organiser.request("/api/v1/contests", { json: { toml: contestToml({ id, season }) } });
  for (const [id, season] of Object.entries({ a: 2027, b: " 2027 ", c: "Šola 2026–27", d: "sola 2026/27" })) assert.equal((await create(id, season)).status, 200);
  const { seasons } = await organiser.get("/api/v1/seasons");
  assert.deepEqual(seasons.map(({ id, contests }) => [id, ...contests]), [["2027", "a", "b"], ["sola-2026-27", "c", "d"]]);
  for (const season of ["", "/", "x".repeat(65), 2026.27]) assert.match((await create("e", season)).json.message, /season: /);
});
