// Uploads after a contest, which stand beside its scores, and each account's history.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { archive, serveFolder } from "./released/questions.mjs";
import { eventually } from "./support/checks.mjs";
import { contestId, contestPath, Person } from "./support/contest.mjs";
import { Desk } from "./support/desk.mjs";
import { addZip } from "./support/library_routes.mjs";
import { heptagon, range, resign, win } from "./support/moves.mjs";
import { zipPackage } from "./support/packages.mjs";
import { parleyServer, run, temporaryFolder } from "./support/programs.mjs";
import { recordsOf, rowOf, triangulator } from "./support/ranked.mjs";
import { assertFits } from "./support/schema.mjs";
import { runSql, select } from "./support/uploads.mjs";
import { assertFields, startSums, sums, twoSubtasks } from "./support/upsolving.mjs";

const upsolvedBy = async (viewer, username) => rowOf(await viewer.standings(), username).tasks[0].upsolved;

test("an upload after the contest shows beside its score, and never changes it", async (t) => {
  const { server, organiser, spectator, users: { ana, bor }, send, compete, setClock, addContest, printedStandings } = await startSums(t, { contest: { freeze: "30m", scoring: "best_subtask" } });
  await compete(ana, sums[30]);
  assertFields(await send(bor, sums[100]), { upsolves: undefined, samples_only: true });
  setClock(181);
  assertFields(await send(bor, sums[30]), { upsolves: contestId, score: 30, samples_only: undefined });

  await t.test("but not in frozen or hidden standings", async () => {
    for (const viewer of [spectator, ana, bor]) assert.doesNotMatch(JSON.stringify(await viewer.standings()), /upsolved/);
    assert.equal(await upsolvedBy(organiser, "bor"), 30);
    await organiser.act("hide");
    assertFields(await bor.status(), { score: 0, with_upsolved: 30 });
    await organiser.act("reveal");
  });

  await t.test("by the contest's rule of scoring, in every view", async () => {
    await send(bor, sums[70]);
    await send(bor, sums[0]);
    const rows = (await spectator.standings()).rows.map(({ username, rank, score, with_upsolved }) => [username, rank, score, with_upsolved]);
    assert.deepEqual(rows, [["ana", 1, 30, undefined], ["bor", 2, 0, 100]]);
    const csv = (await organiser.request(`${contestPath}/export/standings.csv`)).text;
    assert.match(csv, /,with upsolved,sum upsolved\r?\n1,ana,.*,30\.00,\r?\n2,bor,Pupil bor,0\.00,.*,100\.00,100\.00\r?\n$/);
    assert.match(await printedStandings(), /with upsolved[^]*bor .* 100\.00 +100\.00/);
    const desk = await new Desk(t, { "a.c": sums[70] }).logIn(bor);
    assert.match((await desk.parley(["standings"])).stdout, /2 +Pupil bor +0\.00 \[100\.00\] +- \[100\.00\][^]*are with upsolving/);
    assert.match((await desk.parley(["status"])).stdout, /You have 0\.00 \[100\.00\] points/);
    assert.match((await desk.parley(["submit", "sum", "a.c", "--server", server.url])).stdout, /^This is upsolving: .* friday/);
  });

  await t.test("unless it is of one case, a guest's or an organiser's", async () => {
    assert.equal((await send(ana, sums[100], { case: { name: "sample/1" } })).upsolves, undefined);
    for (const person of [spectator, organiser]) assert.equal((await send(person, sums[100])).upsolves, undefined);
    assert.equal(await upsolvedBy(organiser, "ana"), undefined);
  });

  await t.test("or another contest has the task, whose attempts stay its own", async () => {
    const act = await addContest("saturday", { tasks: [{ id: "sum" }] });
    const closed = await send(ana, sums[100]);
    assertFields(closed, { upsolves: undefined, samples_only: true });
    assert.match(closed.notes[0], /does not count as upsolved: an unfinished contest keeps the secret cases of sum closed/);
    await act("start");
    await send(ana, sums[100], { contest: "saturday" });
    setClock(400);
    assert.equal(await upsolvedBy(organiser, "ana"), undefined);
    assert.equal((await send(ana, sums[70])).upsolves, "saturday");
    assert.equal(await upsolvedBy(spectator, "ana"), 70);
    assert.equal(rowOf(await spectator.get("/api/v1/contests/saturday/standings"), "bor").with_upsolved, undefined);
  });

  await t.test("a rejudge takes the upsolves to the task's new version", async () => {
    await addZip(organiser, await zipPackage(t, twoSubtasks(1), "sum"));
    assert.match(await organiser.act("rejudge"), /also queued 5 outdated upsolves/);
    await eventually(async () => (await upsolvedBy(spectator, "bor")) === 30 && (await upsolvedBy(spectator, "ana")) === 0, "the rejudging");
  });
});

test("a built-in task is upsolved on the contest's own cases and options, and no others", async (t) => {
  const options = { partial_range: 40 };
  const hall = await startSums(t, { tasks: [{ id: "triangulation", options }], usernames: ["ana", "bor", "cene"], contest: { contestants: ["ana", "bor"] } });
  const { server, organiser, spectator, users: { ana, cene }, send, compete, setClock, addContest } = hall;
  const task = "triangulation";
  const ranked = await compete(ana, triangulator(), { task });
  setClock(181);
  const upsolve = await send(ana, triangulator(), { task });
  assertFields(upsolve, { upsolves: contestId, score: 100, seed: undefined });
  const casesOf = async (attempt) => (await recordsOf(organiser, attempt)).map((record) => [record.case, record.options]);
  assert.deepEqual(await casesOf(upsolve), await casesOf(ranked));

  const receipt = (person, fields) => person.upload("not C", { task, contest: undefined, ...fields });
  assert.equal((await receipt(ana, { options })).upsolves, contestId);
  for (const [fields, reason] of [[{ seed: "1" }, /a seed of your own/], [{ options: { partial_range: 80 } }, /options are not the contest's/]]) {
    const { upsolves, notes } = await receipt(ana, fields);
    assert.equal(upsolves, undefined);
    assert.match(notes[0], reason);
  }
  for (const [person, fields] of [[ana, heptagon], [ana, { params: { n: 7 } }], [cene, {}]]) assertFields(await receipt(person, fields), { upsolves: undefined, notes: undefined });

  await t.test("a shared one closes when the contest is opened again", async () => {
    await ana.get(`/api/v1/attempts/${upsolve.id}/share`, { json: {} });
    const status = async () => (await spectator.request(`/api/v1/sessions/${upsolve.cases[39].id}`)).status;
    assert.equal(await status(), 200);
    await organiser.act("extend", { user: "bor", minutes: 10 });
    assert.equal(await status(), 404);
    assert.doesNotMatch(JSON.stringify(await spectator.standings()), /upsolved/);
    setClock(200);
  });

  await t.test("her next contest with the task is in the way only once it runs", async () => {
    const act = await addContest("saturday", { tasks: [{ id: task }] });
    assert.equal((await receipt(ana)).upsolves, contestId);
    await act("start");
    assert.match((await receipt(ana)).notes[0], /your contest saturday has triangulation, and is unfinished/);
  });

  const { status, stdout } = await parleyServer(["verify", "--data", server.data, "--uploads", 20]);
  assert.equal(status, 0, stdout);
});

test("the practice quota prunes no upsolve that was an improvement", async (t) => {
  const { server, organiser, users: { ana }, send, setClock } = await startSums(t, { env: { PARLEY_ACCOUNT_QUOTA_MIB: "0.0625" } });
  setClock(181);
  const ids = [];
  for (const points of [30, 0, 70, 30]) ids.push((await send(ana, sums[points])).id);
  const client = await ana.connect();
  for (let i = 0; i < 40; i++) await resign(client, undefined, { message: "m".repeat(2000) });
  assert.deepEqual((await select(server.data, "SELECT attempt FROM sources")).flat().sort(), [ids[0], ids[2]].sort());
  assert.equal((await ana.status()).with_upsolved, 70);
  assert.equal((await ana.attempt({ id: ids[2] })).score, 70);
  assert.match((await organiser.request(`${contestPath}/delete`, { json: {} })).json.message, /has attempts/);
});

test("an upload of the last release counts if it met all of a package's cases after the contest", async (t) => {
  const folder = temporaryFolder(t);
  await run("tar", ["-x", "--no-same-owner", "-f", archive, "-C", folder]);
  const data = join(folder, "data");
  // Ana's best ranked upload and her practice on the samples, as if Bor and Žan had sent them a day later.
  const copy = (user, condition) => `
    CREATE TEMP TABLE original AS SELECT * FROM attempts JOIN judgings ON attempt = id
      WHERE user = 'ana' AND task = 'guess' AND ${condition} ORDER BY json_extract(report, '$.score') DESC LIMIT 1;
    INSERT INTO attempts (id, user, task, trust, seed, options, state, created_at, by_account)
      SELECT 'of ${user}', '${user}', task, trust, seed, options, state, created_at + 86400000, 1 FROM original;
    INSERT INTO uploads (attempt, stdio, single_case) VALUES ('of ${user}', 1, '');
    INSERT INTO judgings (attempt, judged_at, report) SELECT 'of ${user}', judged_at, report FROM original;
    DROP TABLE original;`;
  await runSql(data, copy("bor", "contest != ''") + copy("žan", "contest = ''"));
  const { accounts } = JSON.parse(readFileSync(join(folder, "answers.json"), "utf8"));
  const standings = await new Person(await serveFolder(t, folder), accounts.coach).standings();
  const [ana, bor, žan] = ["ana", "bor", "žan"].map((username) => rowOf(standings, username).tasks[1]);
  assert(ana.score > 0);
  assert.deepEqual([ana.upsolved, bor.upsolved, žan.upsolved], [undefined, ana.score, undefined]);
});

test("a history has all her uploads and games, a page at a time, and nothing that is sealed", async (t) => {
  const { server, organiser, spectator, users: { ana, bor }, send, compete, setClock } = await startSums(t, { tasks: [{ id: "triangulation" }] });
  const history = async (person, query = "") => {
    const json = await person.get(`/api/v1/history${query}`);
    assertFits("history", json);
    return json;
  };
  const suite = await ana.play({ indexes: [0, 20] });
  setClock(1);
  const ranked = await compete(ana, sums[30]);
  setClock(2);
  const game = await win(await ana.connect());
  await win(await bor.connect());
  const lines = async (...request) => (await history(...request)).entries.map(({ kind, id, score }) => [kind, id, score]);
  assert.deepEqual(await lines(ana), [["game", game.id, 100], ["upload", ranked.id, 30], ["suite", suite.id, 2.5]]);
  assert.deepEqual(await lines(organiser, "?user=ANA&task=triangulation"), [["game", game.id, 100], ["suite", suite.id, 5]]);
  for (const [person, query, status] of [[spectator, "", 401], [bor, "?user=ana", 403], [organiser, "?user=nobody", 404], [ana, "?before=x", 400]])
    assert.equal((await person.request(`/api/v1/history${query}`)).status, status, query);

  setClock(181);
  const upsolve = await send(ana, sums[100]);
  // All of one moment. A guest of the same name made the last.
  const rows = range(101).map((i) => `('old${i}', 'ana', 'sum', 'remote', '', '{}', 'interrupted', 0, ${Number(i < 100)})`);
  await runSql(server.data, `INSERT INTO attempts (id, user, task, trust, seed, options, state, created_at, by_account) VALUES ${rows}`);
  const ids = [];
  for (let page = await history(ana); ; page = await history(ana, `?before=${page.next}`)) {
    ids.push(...page.entries.map(({ id }) => id));
    if (!page.next) break;
  }
  assert.deepEqual([ids.length, new Set(ids).size], [104, 104]);

  const desk = await new Desk(t).logIn(ana);
  const { stdout } = await desk.parley(["history"]);
  assert.match(stdout, new RegExp(`${upsolve.id} .* sum +upload +100\\.00 / 100 +accepted +friday \\(upsolving\\)\n${game.id} .* game .* practice\n`));
  const older = await desk.paste(/To see older ones: (.*)/.exec(stdout)[1]);
  assert(older.stdout.includes(`${ids[50]} `) && !older.stdout.includes(upsolve.id), older.stdout + older.stderr);
  assert.equal((await desk.json(["history", "--task", "triangulation"], 0)).entries.length, 2);
});
