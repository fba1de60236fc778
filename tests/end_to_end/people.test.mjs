// Groups, and accounts that are renamed, moved, disabled, removed or erased on a running server.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { contestId, contestPath, contestToml, Person, startContest } from "./support/contest.mjs";
import { closestDiagonal, playCases, startSuite } from "./support/moves.mjs";
import { parleyServer, temporaryFolder } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";
import { select } from "./support/uploads.mjs";

const tryUsers = (data, args, input) => parleyServer(["users", ...args, "--data", data], { input });

async function users(data, args, input) {
  const done = await tryUsers(data, args, input);
  assert.equal(done.status, 0, done.stderr);
  return done;
}

const listed = async (data, ...flags) => JSON.parse((await users(data, ["list", "--json", ...flags])).stdout);
const groupsIn = async (data) => Object.fromEntries((await listed(data)).map(({ username, groups }) => [username, groups.join()]));
const slipsIn = ({ stdout }) => stdout.trim().split("\n").slice(1).map((row) => ({ username: row.split(",")[0], password: row.split(",").at(-1) }));
const rowsOf = async (person) => (await person.standings()).rows;
const usernamesOf = async (person) => (await rowsOf(person)).map(({ username }) => username).sort();
const oneCase = { indexes: [0] };

// Commands go by the time that the server has stored.
function endContest(data, setClock) {
  setClock(200);
  return eventually(async () => (await select(data, "SELECT has_roll FROM contests"))[0][0] === 1, "the contest's end");
}

// Each column of the database that has this text.
async function columnsWith(data, text) {
  const columns = await select(data, "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'");
  const query = columns.map(([table, column]) => `SELECT '${table}.${column}' FROM ${table} WHERE instr("${column}", '${text}')`);
  return (await select(data, query.join(" UNION "))).flat();
}

test("a class column makes groups however it is spelled, and keeps namesakes apart", async (t) => {
  const data = join(temporaryFolder(t), "new");
  const list = "Priimek;Ime;Razred\nKovač;Ana;4.a\nZupan;Bor;4A\nKovač;Ana;4. b\nKos;Žan;4.č\n";
  const dry = await users(data, ["import", "-", "--dry-run"], list);
  assert.match(dry.stdout, /add +ana\.kovac2 +Ana Kovač +4\. b/);
  assert(!existsSync(data));
  assert.match((await users(data, ["import", "-"], list)).stdout, /ana\.kovac,Ana Kovač \(4\.a\),/);
  const expected = { "ana.kovac": "4.a", "ana.kovac2": "4. b", "bor.zupan": "4.a", "zan.kos": "4.č" };
  assert.deepEqual(await groupsIn(data), expected);

  // The one of 4b is known by her class, and the one of 4c is new.
  await users(data, ["import", "-", "--group", "club"], "name,class\nAna Kovač,4B\nAna Kovač,4c\n");
  assert.deepEqual(await groupsIn(data), { ...expected, "ana.kovac2": "4. b,club", "ana.kovac3": "4c,club" });
  assert.deepEqual((await listed(data, "--group", "4a")).map(({ label }) => label), ["Ana Kovač (4.a)", "Bor Zupan"]);

  // The old list still means the same people.
  await users(data, ["rename", "bor.zupan", "bor.zupanc", "--name", "Bor Zupanc"]);
  assert.match((await users(data, ["import", "-"], list)).stderr, /Added 0 accounts; 4 existed/);
  await users(data, ["move", "--group", "4a", "--to", "5a"]);
  assert.match((await tryUsers(data, ["reset", "--group", "4a"])).stderr, /nobody is in the group "4a"; the groups are 4\. b, 4c, 4\.č, 5a, club/);
});

test("groups say who competes, and no later change alters the standings", async (t) => {
  const contest = { groups: ["4A"], contestants: ["eva"] };
  const { server: { data }, users: { ana, dana }, organiser, setClock } = await startContest(t, { contest, usernames: ["ana", "bor", "cene", "dana", "eva", "fran"] });
  assert.match((await organiser.contest()).warnings[0], /nobody is in the group "4A"/);
  await users(data, ["import", "-", "--group", "4.a"], "username\nana\nbor\ncene\nfran\n");
  await users(data, ["rename", "eva", "--name", "Pupil ana"]);
  assert.deepEqual(await usernamesOf(organiser), ["ana", "bor", "cene", "eva", "fran"]);
  assert.equal((await dana.status()).is_contestant, false);

  // Only the one who has begun stays.
  await ana.play(oneCase);
  for (const username of ["ana", "fran"]) await users(data, ["move", username, "--to", "4b"]);
  await ana.play(oneCase);
  assert.deepEqual(await usernamesOf(organiser), ["ana", "bor", "cene", "eva"]);

  await endContest(data, setClock);
  const final = await rowsOf(organiser);
  assert.deepEqual(final.flatMap(({ label }) => label ?? []), ["Pupil ana (4b)", "Pupil ana (eva)"]);
  assert.match((await organiser.request(`${contestPath}/export/standings.csv`)).text, /ana,Pupil ana \(4b\),/);
  const changes = [["move", "ana", "--to", "5b"], ["move", "bor", "--to", ""], ["move", "dana", "--to", "4a"], ["disable", "eva"], ["remove", "cene"], ["remove", "ana"], ["add", "gal", "--group", "4a"]];
  for (const change of changes) await users(data, change);
  assert.deepEqual(await rowsOf(organiser), final);
  assert.deepEqual(Object.keys(await groupsIn(data)), ["bor", "coach", "dana", "eva", "fran", "gal"]);
});

test("a disabled account is locked out until it is enabled, and one organiser always stays", async (t) => {
  const { server, users: { ana, bor }, organiser } = await startContest(t);
  const post = (path, json = {}) => organiser.request(`/api/v1/${path}`, { json });
  const logIn = ({ username, password }) => server.request("/api/v1/login", { json: { username, password } });
  const client = await ana.connect();
  await post("users/ana/disable");
  assert.equal((await ana.request("/api/v1/me")).status, 401);
  assert.match((await logIn(ana)).json.message, /disabled; ask an organiser/);
  client.send({ type: "start_suite", suite: 1, task: "triangulation" });
  await client.expect({ type: "error", code: "unauthorized" });
  await post("users/ana/enable");
  assert.equal((await logIn(ana)).status, 200);
  for (const [act, json] of [["disable"], ["remove"], ["remove", { erase: true }]]) {
    assert.match((await post(`users/coach/${act}`, json)).json.message, /last organiser/);
  }

  for (const username of ["ana", "coach"]) await post(`users/${username}/move`, { groups: ["4a"] });
  const { json } = await post("groups/reset", { group: "4.A" });
  assertFits("new_passwords", json);
  assert.deepEqual(json.accounts.map(({ username }) => username), ["ana"]);
  const [slip] = slipsIn(await users(server.data, ["reset", "--group", "4a"]));
  const statuses = await Promise.all([ana, json.accounts[0], slip, bor].map(async (each) => (await logIn(each)).status));
  assert.deepEqual(statuses, [401, 401, 200, 200]);
  assertFits("users", await organiser.get("/api/v1/users"));
});

test("a rename carries all along, in the middle of a game too, and the old username inherits nothing", async (t) => {
  const contest = { contestants: ["kovca", "bor"] };
  const { server, file, users: { kovca }, organiser } = await startContest(t, { contest, usernames: ["kovca", "bor"] });
  const { data } = server;
  const ranked = await kovca.play(oneCase);
  await kovca.play({ ...oneCase, contest: undefined });
  await kovca.get(`${contestPath}/messages`, { json: { text: "Why?" } });
  await organiser.act("extend", { user: "kovca", minutes: 5 });
  const client = await kovca.connect();
  await startSuite(client, 1, { task: "triangulation", contest: contestId });

  await users(data, ["rename", "kovca", "kovac", "--name", "Ana Kovač"]);
  await playCases(client, 1, [0], closestDiagonal);
  client.send({ type: "end_suite", suite: 1 });
  await client.expect({ type: "suite_result" });
  await startSuite(client, 2, { task: "triangulation", contest: contestId });
  assert.deepEqual(await columnsWith(data, "kovca"), ["acts.act", "former_names.former_name", "former_names.former_username"]);
  assert.deepEqual((await kovca.attempts()).map(({ user }) => user), ["kovac", "kovac", "kovac"]);
  assert.match((await tryUsers(data, ["rename", "kovac", "BOR"])).stderr, /an account "BOR" already/);

  // The file still has the old username, which is another's now.
  const [slip] = slipsIn(await users(data, ["add", "kovca"]));
  const heir = await Person.logIn(server, slip);
  assert.equal((await heir.request(`/api/v1/attempts/${ranked.id}`)).status, 404);
  await server.stop();
  writeFileSync(file, contestToml({ ...contest, title: "Changed" }));
  const again = new Person(await startServer(t, { data, args: ["--contest", file] }), { token: organiser.token });
  assert.equal((await again.contest()).title, "Changed");
  assert.deepEqual(await usernamesOf(again), ["bor", "kovac"]);
});

test("erasing leaves no byte of a name or a source in the data folder, and changes no rank", async (t) => {
  const contest = { contestants: ["zofka", "bor"] };
  const { server, file, users: { zofka, bor }, organiser, setClock } = await startContest(t, { contest, usernames: ["zofka", "bor"], judges: 1 });
  const { data } = server;
  const source = '#include <stdio.h>\n#warning canary\nint solve(int n) { fputs("canary", stderr); return 0; }';
  await zofka.play();
  const upload = await organiser.judged(await zofka.upload(source));
  await bor.play(oneCase);
  const { id: question } = await zofka.get(`${contestPath}/messages`, { json: { text: "A canary?" } });
  await organiser.act("answer", { question, text: "A canary." });
  await users(data, ["rename", "zofka", "zofija", "--name", "Zofija Žagar"]);
  await organiser.act("announce", { text: "Well done, Zofija Žagar." });
  await zofka.judged(await zofka.upload(source, { contest: undefined, seed: "1" }));
  await endContest(data, setClock);
  const client = await zofka.connect();
  await startSuite(client, 1, { task: "triangulation" });
  const points = async (person) => (await rowsOf(person)).map(({ rank, score, tasks }) => ({ rank, score, tasks }));
  const before = await points(organiser);

  const traces = () =>
    readdirSync(data, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && /zofka|zofija|agar|canary/i.test(readFileSync(join(entry.parentPath ?? entry.path, entry.name), "latin1")))
      .map(({ name }) => name);
  assert(traces().includes("results.jsonl"));
  assert.match((await users(data, ["remove", "zofija", "--erase"])).stderr, /its points stay in past standings as erased-1/);
  await playCases(client, 1, [0], closestDiagonal);
  await eventually(() => traces().length === 0, "the server to drop its builds");
  for (const line of readFileSync(join(data, "results.jsonl"), "utf8").trim().split("\n")) JSON.parse(line);

  assert.deepEqual(await points(organiser), before);
  assert.equal((await rowsOf(organiser))[0].name, "Former student");
  assert.match((await organiser.attempt(upload)).message, /erased/);
  assert.equal((await organiser.request(`${contestPath}/acts`, { json: { action: "rejudge" } })).status, 404);
  assert.equal((await organiser.request(`${contestPath}/export/sources.zip`)).status, 200);
  assert.match((await tryUsers(data, ["reset", "erased-1"])).stderr, /was erased/);

  // Nor does the contest's file bring her back.
  await server.stop();
  const again = new Person(await startServer(t, { data, args: ["--contest", file] }), { token: organiser.token });
  assert.deepEqual([await points(again), traces()], [before, []]);
});
