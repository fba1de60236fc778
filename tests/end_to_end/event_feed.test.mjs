// The export event-feed.ndjson. Standings that are worked out from it alone must be ours.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { milliseconds, readFeed, standingsOf, submissionsOf } from "./support/clics.mjs";
import { cmsYaml, onStreams, storedTask } from "./support/cms_tasks.mjs";
import { contestId, contestPath, contestStart, Person, startContest } from "./support/contest.mjs";
import { startSuite } from "./support/moves.mjs";
import { testData, validatorStart, writePackage } from "./support/packages.mjs";
import { parleyServer } from "./support/programs.mjs";
import { someCases } from "./support/ranked.mjs";
import { runSql } from "./support/uploads.mjs";
import { twoSubtasks } from "./support/upsolving.mjs";

const minutes = (count) => count * 60_000;
const timeAt = (minute) => new Date(contestStart + minutes(minute)).toISOString();

// By their points, both at twoSubtasks and at storedTask.
const sumIf = (condition) => `a, b = map(int, input().split())\nprint(a + b if ${condition} else 0)\n`;
const sums = { 0: sumIf("b == 2"), 30: sumIf("b < 5 or a < 2"), 70: sumIf("b != 4 and a > 1"), 100: sumIf("True"), broken: "def (" };

// The judge gives up on an upload that was started so often.
const failJudge = ({ data }) => runSql(data, "CREATE TRIGGER failing AFTER UPDATE ON uploads BEGIN UPDATE uploads SET starts = 20; END;");

async function start(t, options) {
  const hall = await startContest(t, { judges: 1, ...options });
  const { organiser, server, setClock, file } = hall;
  const command = (...args) => parleyServer([...args, "--data", server.data], { env: { PARLEY_CLOCK_FILE: join(dirname(file), "clock") } });
  const feed = async () => readFeed((await organiser.request(`${contestPath}/export/event-feed.ndjson`)).text);
  return {
    ...hall,
    command,
    feed,
    async send(minute, person, task, text, fields) {
      setClock(minute);
      return organiser.judged(await person.upload("", { task, files: [{ name: "a.py", text }], ...fields }));
    },
    // Gives the feed, which must be final and have our standings.
    async finalFeed() {
      const [read, ours] = [await feed(), await organiser.standings()];
      assert.ok(ours.final && read.state.finalized);
      assert.equal(read.judgements.size, read.submissions.size);
      assertSameStandings(standingsOf(read), ours);
      assert.deepEqual(read.awards.get("winner").team_ids.map((id) => read.teams.get(id).label), ours.rows.filter(({ rank }) => rank === 1).map(({ username }) => username));
      return read;
    },
  };
}

function assertSameStandings(theirs, ours) {
  const scores = (cells) => cells.map(({ score }) => score);
  assert.deepEqual(
    Object.fromEntries(theirs.map((row) => [row.label, [row.rank, row.score, scores(row.cells)]])),
    Object.fromEntries(ours.rows.map((row) => [row.username, [row.rank, row.score, scores(row.tasks)]])),
  );
}

// Of one team, as "MINUTE TYPE SCORE".
const historyOf = (feed, team) => submissionsOf(feed).filter(({ team_id }) => team_id === team)
  .map(({ minute, type, judgement }) => [minute, type?.id, judgement?.score].filter((part) => part !== undefined).join(" "));

const expectedByScoring = {
  by_task: ["10 AC 70", "20 AC 30", "30 AC 70", "150 AC 100"],
  best_submission: ["10 AC 70", "20 AC 30", "30 AC 70", "150 AC 30"],
  best_subtask: ["10 AC 70", "20 AC 100", "30 AC 70", "150 AC 100"],
};

for (const [scoring, expected] of Object.entries(expectedByScoring)) {
  test(`by ${scoring}, the feed gives our standings, and those of the freeze`, async (t) => {
    const byParts = storedTask({ "task.yaml": cmsYaml(`${onStreams}score_mode: max_subtask\n`) });
    const tasks = [{ package: writePackage(t, twoSubtasks(), "whole") }, { package: writePackage(t, byParts, "sum") }];
    const { users: { ana, bor, cene }, send, setClock, spectator, finalFeed } = await start(t, { contest: { scoring, tasks, freeze: "1h" }, usernames: ["ana", "bor", "cene", "dana"] });
    await send(10, ana, "whole", sums[70]);
    await send(20, ana, "whole", sums[30]);
    await send(30, ana, "sum", sums[70]);
    await send(40, bor, "whole", sums.broken);
    await send(50, bor, "whole", sums[0]);
    await send(119, bor, "sum", sums[100]);
    await send(120, cene, "whole", sums[100]);
    await send(150, ana, "sum", sums[30]);
    setClock(180);
    const feed = await finalFeed();
    assert.deepEqual(historyOf(feed, "ana"), expected);
    assert.deepEqual(historyOf(feed, "bor"), ["40 CE 0", "50 WA 0", "119 AC 100"]);
    assertHas(feed.contest, { scoreboard_type: "score", duration: "3:00:00.000", scoreboard_freeze_duration: "1:00:00.000" });
    assertHas(feed.state, { started: timeAt(0), frozen: timeAt(120), ended: timeAt(180) });
    assertHas(feed.problems.get("sum"), { label: "B", name: "Sum", max_score: 100, test_data_count: 4, time_limit: 2 });
    assert.ok(feed.languages.get("python3").extensions.includes("py"));
    assertSameStandings(standingsOf(feed, minutes(120)), await spectator.standings());
  });
}

test("by icpc, the feed gives our solves, penalties and first solves, on each student's own clock", async (t) => {
  const tasks = ["one", "two"].map((id) => ({ package: writePackage(t, twoSubtasks(), id) }));
  const usernames = ["ana", "bor", "cene", "dana", "eva"];
  const { users: { ana, bor, cene, dana }, organiser, server, send, setClock, finalFeed } = await start(t, { contest: { scoring: "icpc", tasks, freeze: "1h" }, usernames });
  await organiser.act("window", { user: "dana", in_minutes: 300 });
  await organiser.act("extend", { user: "cene", minutes: 30 });
  await send(5, ana, "one", sums.broken);
  await send(6, ana, "one", sums[70]);
  await send(10.9, ana, "one", sums[100]);
  await send(11, ana, "one", sums[0]);
  await send(30, bor, "one", sums[100]);
  await send(140, bor, "two", sums[0]);
  await send(200, cene, "two", sums[100]);
  await send(308, dana, "one", sums[100]);
  await failJudge(server);
  await send(309, dana, "one", sums[100]);
  setClock(480);
  const feed = await finalFeed();
  assertHas(feed.contest, { scoreboard_type: "pass-fail", penalty_time: "0:20:00.000", duration: "3:30:00.000", scoreboard_freeze_duration: "1:30:00.000" });
  assert.deepEqual(historyOf(feed, "ana"), ["5 CE", "6 WA", "10 AC", "11 WA"]);
  assert.deepEqual(historyOf(feed, "dana"), ["8 AC", "9 JE"]);
  const penalties = { ana: 30, bor: 30, cene: 200, dana: 8, eva: 0 };
  assert.deepEqual(Object.fromEntries(standingsOf(feed).map((row) => [row.label, row.penalty])), penalties);
  assert.deepEqual(Object.fromEntries((await organiser.standings()).rows.map((row) => [row.username, row.penalty])), penalties);
  assert.deepEqual(["one", "two"].map((id) => feed.awards.get(`first-to-solve-${id}`).team_ids), [["dana"], ["cene"]]);
});

test("homework with any names, where the lowest score wins or a score has no bound", async (t) => {
  const scored = (objective) => ({
    "problem.yaml": `type: scoring\nvalidation: custom score\ngrading:\n  objective: ${objective}\nlimits:\n  time_limit: 2\n`,
    "output_validators/v.py": `${validatorStart}open(feedback + "score.txt", "w").write(input())\nsys.exit(42)\n`,
    ...testData({ "secret/1": [1] }),
  });
  const [least, most] = ["min", "max"].map((objective) => `${"long".repeat(9)}${objective}`);
  const tasks = [{ package: writePackage(t, scored("min"), least) }, { package: writePackage(t, scored("max"), most) }];
  const groups = { žan: "4. č", čan: "4. š", "a+b": "4a", a_b: "4a", "ana.": "4a" };
  const contest = { tasks, open_for: "7d", duration: "2h", standings: "hidden" };
  const { users, server, command, send, setClock, finalFeed } = await start(t, { contest, usernames: Object.keys(groups), groups });
  const added = await command("users", "add", "ana@school", "--name", "Pupil žan");
  const namesake = await Person.logIn(server, { username: "ana@school", password: added.stdout.trim().split(",").at(-1) });
  for (const [day, person, task, score] of [[1, users.žan, least, 9], [2, users.čan, least, 4], [3, namesake, most, 250.5], [4, users["a+b"], most, 7]]) {
    setClock(day * 1440);
    await person.get(`${contestPath}/begin`, { json: {} });
    await send(day * 1440 + 10 * day, person, task, `print(${score})`);
  }
  setClock(7 * 1440);
  const feed = await finalFeed();
  assertHas(feed.contest, { duration: "2:00:00.000", scoreboard_freeze_duration: "2:00:00.000" });
  assert.deepEqual(submissionsOf(feed).map(({ minute, judgement }) => [minute, judgement.score, judgement.cost]), [[10, 100, 9], [20, 100, 4], [30, 250.5, undefined], [40, 7, undefined]]);
  assert.deepEqual([...feed.problems.values()].map(({ max_score }) => max_score), [100, 250.5]);
  const teams = [...feed.teams.values()];
  assert.equal(new Set(teams.map(({ name }) => name)).size, 6);
  assert.equal(feed.teams.get("a_b").label, "a_b");
  assert.deepEqual(Object.fromEntries(teams.flatMap(({ label, group_ids }) => group_ids.map((id) => [label, feed.groups.get(id).name]))), groups);
});

test("remote play counts from its end, and with its hidden cases", async (t) => {
  const { users: { ana, bor }, server, setClock, finalFeed } = await start(t, { contest: { tasks: [{ id: "triangulation" }] } });
  setClock(10);
  await ana.play({ indexes: someCases(1, 2) });
  await ana.play({ indexes: [] });
  await startSuite(await ana.connect(), 1, { task: "triangulation", contest: contestId });
  await server.stop("SIGKILL");
  await server.start();
  setClock(179);
  const client = await bor.connect();
  await startSuite(client, 1, { task: "triangulation", contest: contestId });
  setClock(181);
  client.send({ type: "end_suite", suite: 1 });
  await client.expect({ type: "suite_result" });
  const feed = await finalFeed();
  assert.deepEqual([historyOf(feed, "ana"), historyOf(feed, "bor")], [["10 AC 7.5", "10 RE 0", "10 JE 0"], ["181 RE 0"]]);
  assert.deepEqual([...feed.languages.keys()], ["remote-play"]);
  assert.equal(milliseconds(feed.contest.duration), minutes(181) + 1);
});

test("only final results are finalized, and only the result that counts is there", async (t) => {
  const contest = { tasks: [{ package: writePackage(t, twoSubtasks(), "sum") }] };
  const { users: { ana, bor, cene }, organiser, server, command, send, setClock, feed, finalFeed } = await start(t, { contest, usernames: ["ana", "bor", "cene"], minute: -5 });
  const assertUnfinished = async (ended) => {
    const { status, stdout, stderr } = await command("contest", "export", contestId, "event-feed.ndjson");
    assert.equal(status, 0, stderr);
    assert.match(stderr, /not final yet[^]*resolver/);
    const read = readFeed(stdout);
    assertHas(read.state, { ended, finalized: null });
    assert.equal(read.awards.size, 0);
    return read;
  };
  assert.equal((await assertUnfinished(null)).state.started, null);
  await send(10, ana, "sum", sums[30]);
  assert.equal((await feed()).state.finalized, null);

  await failJudge(server);
  const failed = await send(20, bor, "sum", sums[70]);
  assertHas(failed, { verdict: "judge_error" });
  setClock(180);
  assert.deepEqual(historyOf(await assertUnfinished(timeAt(180)), "bor"), ["20"]);

  await server.stop();
  await runSql(server.data, "DROP TRIGGER failing; UPDATE uploads SET starts = 0;");
  await command("contest", "rejudge", contestId);
  assert.equal((await assertUnfinished(timeAt(180))).judgements.size, 0);
  await server.start();
  await Promise.all((await organiser.attempts()).map((attempt) => organiser.judged(attempt)));

  assertHas(await send(200, ana, "sum", sums[100], { contest: undefined }), { upsolves: contestId });
  await cene.get(`${contestPath}/begin`, { json: { virtual: true } });
  assertHas(await send(210, cene, "sum", sums[100]), { virtual: true });
  const read = await finalFeed();
  assert.deepEqual(["ana", "bor", "cene"].map((team) => historyOf(read, team)), [["10 AC 30"], ["20 AC 70"], []]);
  assert.equal((await command("contest", "export", contestId, "event-feed.ndjson")).stderr, "");
});
