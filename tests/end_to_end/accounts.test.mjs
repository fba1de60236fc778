// Logging in, and managing accounts through the API.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { contestPath, Person, startContest } from "./support/contest.mjs";
import { range } from "./support/moves.mjs";
import { root } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";

const logIn = (server, { username, password }) => server.request("/api/v1/login", { json: { username, password } });
const post = (person, path, json = {}) => person.request(`/api/v1${path}`, { json });
const base64Of = (name) => readFileSync(join(root, "tests/end_to_end/rosters", name), "base64");

test("a login forgives a phone's keyboard, outlives a restart, and ends at logout", async (t) => {
  const { server, users: { ana } } = await startContest(t);
  const { json } = await logIn(server, { username: "Ana ", password: ` ${ana.password.toUpperCase()}` });
  assertFits("login", json);
  assert.deepEqual(json.user, { username: "ana", name: "Pupil ana", organiser: false });
  await server.restart();
  const phone = new Person(server, json);
  const { draft_key: draftKey } = await ana.get("/api/v1/me");
  assert.match(draftKey, /^[0-9a-f]{64}$/);
  assert.deepEqual(await phone.get("/api/v1/me"), { user: json.user, draft_key: draftKey });
  assert.equal((await post(phone, "/logout")).status, 200);
  assert.equal((await phone.request("/api/v1/me")).status, 401);
  assert.equal((await server.request("/api/v1/me")).status, 401);
  await ana.get("/api/v1/me");
  assert.equal((await post(phone, "/login", { username: "ana", password: ana.password })).status, 200);
  const files = readdirSync(server.data).filter((name) => name.startsWith("parley.db"));
  const kept = server.log + files.map((name) => readFileSync(join(server.data, name), "latin1")).join("");
  assert.deepEqual([ana.name, ana.password, ana.token].map((text) => kept.includes(text)), [true, false, false]);
});

test("guessing slows one username, whether or not it exists, and nobody else", async (t) => {
  const { server, setClock, organiser, users: { ana, bor } } = await startContest(t);
  const guess = async (username) => {
    const answers = await Promise.all(range(14).map((i) => logIn(server, { username, password: `guess${i}` })));
    return answers.map(({ status, text }) => `${status} ${text}`).sort();
  };
  const answers = await guess("ana");
  assert.deepEqual(answers.map((answer) => answer.slice(0, 3)), range(14).map((i) => (i < 10 ? "401" : "429")));
  assert.match(answers.at(-1), /try again in 10 seconds/);
  assert.deepEqual(await guess("nobody"), answers);
  assert.equal((await logIn(server, { ...ana, username: "ANA" })).status, 429);
  assert.equal((await logIn(server, bor)).status, 200);
  await ana.get("/api/v1/me");
  setClock(0, 10_000);
  assert.equal((await logIn(server, ana)).status, 200);
  assert.deepEqual(await guess("ana"), answers);
  const reset = await post(organiser, "/users/ana/reset");
  assert.equal((await logIn(server, reset.json.accounts[0])).status, 200);
});

test("a whole class logs in at once, and other requests do not wait behind it", async (t) => {
  const { server, organiser } = await startContest(t);
  const { json } = await post(organiser, "/users/import", { text: range(30).map((i) => `Pupil ${i}`).join("\n") });
  let answered = 0;
  const logins = [...json.accounts, ...json.accounts].map((account) => logIn(server, account).finally(() => answered++));
  await Promise.race(logins);
  await server.get("/api/v1/tasks");
  assert.ok(answered < 50, `it waited for ${answered} logins`);
  for (const { status } of await Promise.all(logins)) assert.equal(status, 200);
});

test("an organiser imports, adds, resets and revokes, and each act is logged", async (t) => {
  const { organiser, users: { ana, bor } } = await startContest(t);
  const refused = await post(organiser, "/users/import", { base64: base64Of("windows-1250.csv") });
  assert.deepEqual([refused.status, /UTF-8/.test(refused.json.message)], [400, true]);
  const imported = await post(organiser, "/users/import", { base64: base64Of("excel-semicolons.csv") });
  assertFits("new_passwords", imported.json);
  assert.equal(imported.json.accounts.at(-1).name, "=1+1");
  const again = await post(organiser, "/users/import", { base64: base64Of("clean.csv") });
  assert.deepEqual(again.json, { accounts: [], existing: 4, notes: [] });
  assert.equal((await post(organiser, "/users", { name: "Žiga Kos", organiser: true })).status, 200);
  for (const [path, json, status] of [
    ["/users", { username: "ANA" }, 409],
    ["/users", { username: "a/b" }, 400],
    ["/users", {}, 400],
    ["/users/nobody/reset", {}, 404],
    ["/users/nobody/revoke", {}, 404],
    ["/users/ana/reset", {}, 200],
    ["/users/bor/revoke", {}, 200],
  ]) {
    assert.equal((await post(organiser, path, json)).status, status, path);
  }
  for (const person of [ana, bor]) assert.equal((await person.request("/api/v1/me")).status, 401);
  const list = await organiser.get("/api/v1/users");
  assertFits("users", list);
  assert.deepEqual(list.users.at(-1), { username: "ziga.kos", name: "Žiga Kos", organiser: true, label: "Žiga Kos", groups: [], state: "active" });
  const { acts } = await organiser.get(`${contestPath}/acts`);
  assert.deepEqual(acts.filter(({ act }) => /account|password|logins/.test(act)).map(({ actor, act }) => `${actor} ${act}`), [
    "command line added 2 accounts: ana, bor",
    "command line added 1 account: coach (organiser)",
    "coach added 4 accounts: student01, student02, student03, student04",
    "coach added 1 account: ziga.kos (organiser)",
    "coach reset the password of ana",
    "coach revoked the logins of bor",
  ]);
});

test("two imports of one list at once make each account once", async (t) => {
  const { server, organiser } = await startContest(t);
  const answers = await Promise.all(range(2).map(() => post(organiser, "/users/import", { text: "Cene\nDora\n" })));
  const accounts = answers.flatMap(({ json }) => json.accounts ?? []);
  assert.deepEqual(accounts.map(({ username }) => username), ["cene", "dora"]);
  await Person.logIn(server, accounts[0]);
});

test("only an organiser manages accounts", async (t) => {
  const { spectator, users: { ana } } = await startContest(t);
  for (const [person, status] of [[spectator, 401], [ana, 403]]) {
    assert.equal((await person.request("/api/v1/users")).status, status);
    for (const path of ["/users", "/users/import", "/users/ana/reset", "/users/bor/revoke", "/users/nobody/reset"]) {
      assert.equal((await post(person, path, { name: "Eve", text: "Eve" })).status, status, path);
    }
  }
});

test("a guest cannot use an account's name, however it is typed", async (t) => {
  const { server, organiser } = await startContest(t);
  await post(organiser, "/users", { name: "Žiga Kos" });
  for (const name of ["ZIGA.KOS", " žiga  kos ", "Z\u030ciga\u200b Kos"]) {
    const client = await server.connect();
    client.send({ type: "hello", protocol: 1, name });
    assert.equal((await client.expect({ type: "error" })).code, "unauthorized", name);
  }
  await server.guest("Žiga");
});
