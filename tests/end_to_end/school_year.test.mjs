// Where changes to people and to contests meet homework, upsolving, sittings and sharing.
import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { contestId, contestPath, contestToml, Person, startContest } from "./support/contest.mjs";
import { addZip } from "./support/library_routes.mjs";
import { plainPackage, zipPackage } from "./support/packages.mjs";
import { rowOf } from "./support/ranked.mjs";
import { assertFields, startSums, sums, twoSubtasks } from "./support/upsolving.mjs";

const post = (person, path, json = {}) => person.get(`/api/v1/${path}`, { json });
const beginSitting = (person) => person.request(`${contestPath}/begin`, { json: { virtual: true } });
const knows = async (person, task) => (await person.get("/api/v1/tasks")).tasks.some(({ id }) => id === task);
const replace = async (organiser, toml) => (await post(organiser, "contests", { toml, replace: true })).message;
const withoutStart = (keys) => contestToml(keys).replace(/^start = .*\n/m, "");

// Ana and Bor are in 4a, whose contest has a package that is not published. Only Ana takes part, and it is over.
async function afterGroupsContest(t) {
  const hall = await startContest(t, { usernames: ["ana", "bor", "cene"], groups: { ana: "4a", bor: "4a", cene: "4b" }, judges: 1 });
  const { organiser, users: { ana }, setClock } = hall;
  await addZip(organiser, await zipPackage(t, twoSubtasks(), "sum"));
  await replace(organiser, contestToml({ groups: ["4a"], season: "2027", tasks: [{ id: "sum" }] }));
  const ranked = await organiser.judged(await ana.upload(sums[30], { task: "sum" }));
  setClock(200);
  return { ...hall, ranked };
}

test("a group's finished contest stays with those who had it", async (t) => {
  const { server, organiser, spectator, ranked, users: { ana, bor, cene } } = await afterGroupsContest(t);

  await t.test("a refused sitting names none of its tasks", async () => {
    const { status, json } = await beginSitting(cene);
    assert.equal(status, 403);
    assert.doesNotMatch(json.message, /sum/);
  });

  await t.test("a shared record opens only to them", async () => {
    await post(ana, `attempts/${ranked.id}/share`);
    const statuses = await Promise.all([bor, cene, spectator].map(async (person) => (await person.request(`/api/v1/attempts/${ranked.id}/source`)).status));
    assert.deepEqual(statuses, [200, 404, 404]);
  });

  await t.test("deleting another group's copy asks before it opens the secret cases to them", async () => {
    await post(organiser, "contests", { toml: withoutStart({ id: "copy", groups: ["4b"], tasks: [{ id: "sum" }] }) });
    assert.match((await organiser.request("/api/v1/contests/copy/delete", { json: {} })).json.message, /would open the secret cases of sum/);
    await post(organiser, "contests/copy/delete", { open_tasks: true });
  });

  await post(organiser, "groups/move", { group: "4a", to: "5a" });
  await t.test("one who missed it upsolves after the class has moved up", async () => {
    assertFields(await organiser.judged(await bor.upload(sums[100], { task: "sum", contest: undefined })), { upsolves: contestId });
    assert.equal(rowOf(await bor.get("/api/v1/seasons/2027/standings"), "bor").upsolved, 100);
  });

  await t.test("next year's class of that name gets nothing of it", async () => {
    const [slip] = (await post(organiser, "users", { username: "dana", groups: ["4a"] })).accounts;
    const dana = await Person.logIn(server, slip);
    assert(!(await knows(dana, "sum")));
    assertFields(await dana.contest(), { tasks: [], tasks_withheld: true });
    assert.equal((await beginSitting(dana)).status, 403);
    await organiser.act("window", { user: "dana" });
    assert(await knows(dana, "sum"));
  });
});

test("a sitting does not open the tasks that its contest gets for a later date", async (t) => {
  const { organiser, users: { ana }, setClock } = await startContest(t, { judges: 1 });
  await addZip(organiser, await zipPackage(t, plainPackage(), "next"));
  setClock(200);
  assert.equal((await beginSitting(ana)).status, 200);
  await replace(organiser, withoutStart({ tasks: [{ id: "next" }] }));
  assert(!(await knows(ana, "next")));
});

test("a rejudge takes the upsolves of a task that nobody tried in the contest", async (t) => {
  const { organiser, users: { ana }, send, setClock } = await startSums(t);
  setClock(200);
  await send(ana, sums[100]);
  await addZip(organiser, await zipPackage(t, twoSubtasks(1), "sum"));
  assert.match(await organiser.act("rejudge"), /queued 1 outdated upsolve/);
  await eventually(async () => (await ana.status()).with_upsolved === 30, "the rejudging");
});

test("an edit says whose attempts stop counting", async (t) => {
  const tasks = [{ id: "triangulation" }, { id: "cards" }];
  const { organiser, users: { ana } } = await startContest(t, { contest: { tasks } });
  await ana.play({ indexes: [0] });
  assert.doesNotMatch(await replace(organiser, contestToml()), /count/);
  const toml = contestToml({ tasks: [tasks[1]] });
  const { losses } = await post(organiser, "contests", { toml, replace: true, check: true });
  assert.deepEqual(losses, ["1 attempt at triangulation will not count unless you undo this"]);
  assert((await replace(organiser, toml)).endsWith(losses[0]));
  assert.match(await replace(organiser, contestToml({ tasks, contestants: ["bor"] })), /1 attempt by ana will not count/);
});

test("a student's homework, upsolves and sitting follow her renaming and moving, and erasing changes no rank", async (t) => {
  const contest = { groups: ["4a"], season: "2027", open_for: "1d", duration: "1h" };
  const { server, organiser, users: { ana, bor }, send, compete, setClock } = await startSums(t, { contest, groups: { ana: "4a", bor: "4a" } });
  const season = async () => (await organiser.get("/api/v1/seasons/2027/standings")).rows.map(({ rank, username, score, upsolved }) => [rank, username, score, upsolved]);
  await post(ana, `contests/${contestId}/begin`);
  await post(organiser, "users/ana/rename", { username: "anja" });
  await post(organiser, "users/anja/move", { groups: ["4b"] });
  await compete(ana, sums[30]);
  setClock(1500);
  await send(ana, sums[70]);
  for (const person of [ana, bor]) assert.equal((await beginSitting(person)).status, 200);
  await post(organiser, "users/anja/rename", { username: "anka" });
  await compete(ana, sums[100]);
  await compete(bor, sums[70]);
  await server.restart();
  setClock(1600);
  assert.deepEqual(await season(), [[1, "anka", 30, 70], [2, "bor", 0, 70]]);

  await organiser.act("rejudge", { preview: true });
  await post(organiser, "users/anka/remove", { erase: true });
  await eventually(async () => (await organiser.get(`${contestPath}/rejudge`)).state === "ready", "the preview");
  assert.match(await organiser.act("apply_rejudge"), /1 upload, which changed the result of 0/);
  assert.deepEqual(await season(), [[1, "erased-1", 30, 70], [2, "bor", 0, 70]]);
  assert.equal((await organiser.get(`${contestPath}/similar`)).uploads, 0);
});
