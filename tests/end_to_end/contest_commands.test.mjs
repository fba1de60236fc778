// `parley-server contest` and `backup`, against a running server.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { contestPath, contestToml, Person, startContest } from "./support/contest.mjs";
import { startSuite } from "./support/moves.mjs";
import { parleyServer, root, run, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const reference = readFileSync(join(root, "client/solutions/triangulation/accepted/reference.c"), "utf8");

async function startDesk(t, options) {
  const contest = await startContest(t, options);
  const clock = join(dirname(contest.file), "clock");
  const env = { PARLEY_DATA: contest.server.data, PARLEY_CLOCK_FILE: clock };
  const ending = (wanted, stream) => async (args, input) => {
    const result = await parleyServer(args, { env, input });
    assert.equal(result.status, wanted, result.stderr);
    return result[stream];
  };
  const command = ending(0, "stdout");
  return { ...contest, clock, command, refusal: ending(2, "stderr"), desk: (...args) => command(["contest", ...args]) };
}

test("commands set the clocks of a running server, and are logged", async (t) => {
  const { desk, setClock, spectator, users: { ana, bor } } = await startDesk(t, { minute: -60 });
  assert.match(await desk("list"), /^friday +upcoming +2027-03-26T14:00/m);
  assert.equal(await desk("start", "friday"), "started friday\n");
  assertHas(await ana.contest(), { phase: "running", end: "2027-03-26T16:00:00.000Z" });

  await desk("extend", "friday", "1h30m");
  await desk("extend", "friday", "1h", "--less");
  await desk("extend", "friday", "15min", "--user", "ana");
  assertHas(await ana.contest(), { end: "2027-03-26T16:45:00.000Z" });
  assertHas(await bor.contest(), { end: "2027-03-26T16:30:00.000Z" });
  await desk("window", "friday", "bor", "--in", "1 day");
  assertHas(await bor.contest(), { start: "2027-03-27T13:00:00.000Z" });

  setClock(10);
  await desk("end", "friday");
  assertHas(await spectator.contest(), { phase: "over", sealed: true });
  const acts = JSON.parse(await desk("log", "friday", "--json"));
  assert.deepEqual(acts.at(-1), { actor: "command line", act: "ended friday", done_at: "2027-03-26T14:10:00.000Z" });
  assert.match(await desk("log", "friday"), /changed the time of ana by \+15 min/);
});

test("a command that is refused says why, and changes nothing", async (t) => {
  const { desk, refusal } = await startDesk(t);
  const before = await desk("log", "friday");
  for (const [args, message] of [
    [["start", "friday"], /has started already/],
    [["freeze", "monday"], /no contest "monday"; the contests are friday/],
    [["extend", "friday", "15"], /ambiguous/],
    [["extend", "friday", "15m", "--user", "nobody"], /nobody/],
    [["answer", "friday", "abc", "Yes"], /abc/],
    [["rejudge", "friday"], /no upload/],
    [["export", "friday", "all.xls"], /the exports are standings.csv/],
    [["export", "friday"], /--to FOLDER/],
    [["list", "--data", temporaryFolder(t)], /no parley.db/],
  ]) {
    assert.match(await refusal(["contest", ...args]), message);
  }
  assert.equal(await desk("log", "friday"), before);
});

test("a contest is created on a running server", async (t) => {
  const { command, refusal, spectator } = await startDesk(t);
  assert.equal(await command(["contest", "create", "-"], contestToml({ id: "monday" })), "created monday\n");
  const renamed = contestToml({ id: "monday", title: "Renamed" });
  assert.match(await refusal(["contest", "create", "-"], renamed), /already/);
  await command(["contest", "create", "-", "--replace"], renamed);
  assertHas(await spectator.get("/api/v1/contests/monday"), { title: "Renamed" });
});

test("standings are frozen, hidden and revealed, and an organiser sees through that", async (t) => {
  const { desk, spectator, users } = await startDesk(t);
  await desk("freeze", "friday");
  await users.ana.play({ indexes: [0] });
  const score = async (...flags) => JSON.parse(await desk("standings", "friday", "--json", ...flags)).rows[0].score;
  assert.ok((await score()) > 0);
  assert.equal(await score("--public"), 0);
  assert.match(await desk("standings", "friday"), /1 +ana +Pupil ana[^]*are frozen/);
  await startSuite(await users.bor.connect(), 1, { task: "triangulation", contest: "friday" });
  assert.match(await desk("standings", "friday"), /1 attempt has no final result yet/);
  await desk("hide", "friday");
  assertHas(await spectator.standings(), { standings: "hidden", rows: [] });
  await desk("reveal", "friday");
  assertHas(await spectator.standings(), { standings: "live" });
});

test("questions are listed as harmless text, and answered", async (t) => {
  const { desk, users: { ana, bor } } = await startDesk(t);
  const { id } = await ana.get(`${contestPath}/messages`, { json: { text: "Is n even?\x1b[2J" } });
  const listed = await desk("questions", "friday");
  assert.match(listed, new RegExp(`^${id} .* ana .*Is n even`, "m"));
  assert.ok(!listed.includes("\x1b"));
  await desk("answer", "friday", id, "No");
  assert.deepEqual([(await ana.messages())[0].answer, await bor.messages()], ["No", []]);
  await desk("answer", "friday", id, "Not always", "--public");
  await desk("announce", "friday", "Ten minutes left");
  assert.deepEqual((await bor.messages()).map(({ answer, text }) => answer ?? text), ["Not always", "Ten minutes left"]);
});

test("a rejudging keeps the earlier result, and exports keep hostile names as text", async (t) => {
  const contest = { tasks: [{ id: "triangulation" }, { id: "cards", honour_system: true }] };
  const { desk, command, server, organiser, spectator, users } = await startDesk(t, { judges: 1, contest });
  const name = '=HYPERLINK("x"), Žan';
  const added = await command(["users", "add", "con", "--name", name]);
  const con = await Person.logIn(server, { username: "con", password: added.trim().split(",").at(-1) });
  const headers = ["C:evil.h", "C?evil.h", "aux.h", "-rf.h", "čšž.h", "A.h", "a.h"];
  const files = [{ name: "a.c", text: reference }, ...headers.map((header) => ({ name: header, text: `// ${header}\n` }))];
  const receipt = await con.upload(reference, { files });
  await organiser.judged(receipt);
  await users.ana.play({ indexes: [] });
  assert.match(await desk("rejudge", "friday", "--user", "con", "--task", "triangulation", "--attempt", receipt.id), /queued 1 upload/);
  await eventually(async () => (await organiser.judged(receipt)).earlier, "the rejudging");

  const folder = join(temporaryFolder(t), "results");
  await desk("export", "friday", "--to", folder);
  const saved = (file) => readFileSync(join(folder, `friday-${file}`), "utf8");
  const [heading, first] = saved("standings.csv").split("\n");
  assert.match(heading, /^\uFEFFrank,username,name,score,triangulation score,.*,cards score \(honour system\),/);
  assert.ok(first.startsWith(`1,con,"'=HYPERLINK(""x""), Žan",100.00,100.00,`), first);
  assert.match(saved("attempts.csv").split("\n")[1], /,con,"'=HYPERLINK.*,triangulation,isolated,false,done,true,accepted,100.00,100.00,\d+$/);
  assert.deepEqual(JSON.parse(saved("standings.json")), await organiser.standings());
  const { attempts } = JSON.parse(saved("attempts.json"));
  assert.deepEqual(attempts.map((attempt) => [attempt.name, attempt.score, attempt.earlier?.length]), [[name, 100, 1], ["Pupil ana", 0, undefined]]);

  const unzip = "import json, sys, zipfile\nz = zipfile.ZipFile(sys.argv[1])\nprint(json.dumps({n: z.read(n).decode() for n in z.namelist()}))";
  const entries = JSON.parse((await run("python3", ["-c", unzip, join(folder, "friday-sources.zip")])).stdout);
  const safeNames = ["a.c", "C_evil.h", "2-C_evil.h", "_aux.h", "_-rf.h", "čšž.h", "A.h", "2-a.h"];
  assert.deepEqual(entries, {
    "friday/attempts.csv": saved("attempts.csv"),
    ...Object.fromEntries(files.map(({ text }, i) => [`friday/_con/triangulation/01-${receipt.id}/${safeNames[i]}`, text])),
  });

  for (const file of ["standings.csv", "standings.json", "attempts.csv", "attempts.json", "sources.zip", "event-feed.ndjson"]) {
    const path = `${contestPath}/export/${file}`;
    assert.deepEqual([(await spectator.request(path)).status, (await con.request(path)).status], [401, 403]);
    const response = await organiser.request(path);
    assert.equal(response.headers.get("content-disposition"), `attachment; filename=friday-${file}`);
    assert.equal(response.text, saved(file).replace(/^\uFEFF/, "")); // fetch drops the mark
  }
  assert.equal(await desk("export", "friday", "attempts.csv"), saved("attempts.csv"));
});

test("a backup of a running server restores to the same standings and logins, and overwrites nothing", async (t) => {
  const { command, refusal, desk, clock, organiser, users } = await startDesk(t);
  await users.bor.play({ indexes: [0, 1] });
  await desk("extend", "friday", "15min");
  const standings = await organiser.standings();
  assert.ok(standings.rows[0].score > 0);

  const folder = temporaryFolder(t);
  const backup = (await command(["backup", folder])).trim();
  assert.equal(backup, join(folder, "parley-20270326T140000Z.db"));
  assert.equal(statSync(backup).mode & 0o077, 0);
  await users.ana.play({ indexes: [0] });
  for (const target of [folder, backup]) assert.match(await refusal(["backup", target]), /File exists/);
  await command(["backup", join(folder, "second.db")]);
  assert.deepEqual(readdirSync(folder).sort(), ["parley-20270326T140000Z.db", "second.db"]);

  const data = temporaryFolder(t);
  copyFileSync(backup, join(data, "parley.db"));
  const restored = await startServer(t, { data, args: ["--clock-file", clock] });
  assert.deepEqual(await new Person(restored, { token: organiser.token }).standings(), standings);
});
