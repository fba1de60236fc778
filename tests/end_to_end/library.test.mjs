// The commands of the task library, beside a running server, and backups with tasks in them.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { archive } from "./released/questions.mjs";
import { assertHas, eventually } from "./support/checks.mjs";
import { contestMinutes, contestToml, Person, startContest } from "./support/contest.mjs";
import { judgedOn } from "./support/package_judging.mjs";
import { guessSolutions, interactivePackage, plainPackage, sumSolutions, testData, writePackage, zipPackage } from "./support/packages.mjs";
import { blobsFolder } from "./support/disk.mjs";
import { bin, defer, launch, parleyServer, run, temporaryFolder } from "./support/programs.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";
import { post, select } from "./support/uploads.mjs";

async function succeeds(args, options) {
  const { status, stdout, stderr } = await parleyServer(args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

async function refuses(args, message) {
  const { status, stderr } = await parleyServer(args);
  assert.equal(status, 2, stderr);
  assert.match(stderr, message);
}

const tasks = (data, ...args) => succeeds(["tasks", ...args, "--data", data]);
const listed = async (data, id) => JSON.parse(await tasks(data, "list", "--json")).find((task) => task.id === id);
const idsShownTo = async (person) => (await person.get("/api/v1/tasks")).tasks.map(({ id }) => id);
const python = (text) => [{ name: "a.py", text }];

test("a task is added, published, changed and removed while a server runs", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const { data } = server;
  const folder = writePackage(t, plainPackage(), "sum");
  assert.match(await tasks(data, "add", folder), /sum is added, as version 1.*\nIt is closed to students/);
  assert(!(await idsShownTo(server)).includes("sum"));
  assert.equal((await server.request("/api/v1/tasks/sum")).status, 403);
  assert.equal((await post(server, { name: "ana", task: "sum", files: python(sumSolutions.right) })).status, 403);

  await tasks(data, "publish", "sum");
  const first = await judgedOn(server, "sum", "a.py", sumSolutions.right);
  assert.equal(first.verdict, "accepted");
  assert.match(await tasks(data, "add", folder), /unchanged, at version 1/);
  writeFileSync(join(folder, "data/secret/1.ans"), "150004\n");
  assert.match(await tasks(data, "add", folder), /is now version 2/);
  const second = await judgedOn(server, "sum", "a.py", sumSolutions.right);
  assert.equal(second.verdict, "wrong_answer");
  const versionOf = async (attempt) => (await server.get(`/api/v1/sessions/${attempt.cases[0].id}`)).task_version;
  assert.deepEqual([await versionOf(first), await versionOf(second)], [1, 2]);

  const checked = await parleyServer(["tasks", "check", "sum", "--json", "--data", data]);
  assert.deepEqual([checked.status, JSON.parse(checked.stdout).ok], [1, false]);
  const entry = await listed(data, "sum");
  assertFits("library_task", entry);
  assertHas(entry, { published: true, version: 2, check_ok: false });

  await tasks(data, "unpublish", "sum");
  assert(!(await idsShownTo(server)).includes("sum"));
  await tasks(data, "remove", "sum");
  assert.deepEqual(readdirSync(blobsFolder(data)), []);
  assert.equal((await server.request("/api/v1/tasks/sum")).status, 404);
  assertHas(await server.get(`/api/v1/attempts/${first.id}`), { verdict: "accepted", score: 100 });
  assert.equal(await versionOf(first), 1);
});

test("a contest opens its tasks as it starts, and keeps them until it is over", async (t) => {
  const { server, file, users, spectator, organiser, setClock } = await startContest(t, { minute: -1 });
  const clock = ["--clock-file", join(dirname(file), "clock"), "--data", server.data];
  await tasks(server.data, "add", await zipPackage(t, plainPackage(), "Sum v2"), "--id", "sum");
  const other = writePackage(t, plainPackage(testData({ "secret/1": ["1 1", 2] })), "other");
  writeFileSync(file, contestToml({ id: "new", tasks: [{ id: "sum" }, { package: other }] }));
  await succeeds(["check", file, "--data", server.data]);
  await succeeds(["contest", "create", file, ...clock]);
  const packagesOf = async (person) => (await idsShownTo(person)).filter((id) => ["sum", "other"].includes(id));
  assert.deepEqual([await packagesOf(spectator), await packagesOf(users.ana)], [[], []]);
  assert.deepEqual(await packagesOf(organiser), ["sum", "other"]);

  setClock(1);
  assert.deepEqual(await packagesOf(users.ana), ["sum", "other"]);
  await refuses(["tasks", "remove", "sum", ...clock], /contest new needs sum until it is over/);
  writeFileSync(join(other, "data/secret/1.ans"), "3\n");
  await refuses(["contest", "create", file, ...clock], /there is a contest new already/);
  assertHas(await listed(server.data, "other"), { version: 1, published: false, contests: ["new"] });

  setClock(contestMinutes);
  await succeeds(["tasks", "remove", "sum", ...clock]);
  assert.deepEqual(await packagesOf(users.ana), ["other"]);
});

test("a task keeps its settings, and an export is the package as it was", async (t) => {
  const data = temporaryFolder(t);
  const files = plainPackage({ "generators/make.sh": "#!/bin/sh\n", "data/secret/3.in": { link: "1.in" }, "data/secret/3.ans": "150003\r\n", "notes/čebela.txt": "x" });
  const folder = writePackage(t, { ...files, ".git/HEAD": "", "notes/outside": { link: archive } }, "sum");
  chmodSync(join(folder, "generators/make.sh"), 0o755);
  await tasks(data, "add", folder, "--time-limit", "3", "--allow-stress");
  assert.match(await tasks(data, "add", folder), /unchanged.* 3000 ms\nIt keeps --time-limit 3/);
  await tasks(data, "set", "sum", "--open-cases");
  assertHas(await listed(data, "sum"), { open_cases: true, allow_stress: true });
  assert.match(await tasks(data, "add", folder, "--reset"), /version 2; the time limit is 2000 ms/);
  assertHas(await listed(data, "sum"), { open_cases: false, allow_stress: false });

  const cwd = temporaryFolder(t);
  assert.equal(await succeeds(["tasks", "export", "sum", "--data", data], { cwd }), "sum.zip\n");
  const zip = join(cwd, "sum.zip");
  await refuses(["tasks", "export", "sum", "--to", cwd, "--data", data], /sum.zip exists, and is kept/);
  const lister = "import json, sys, zipfile\nz = zipfile.ZipFile(sys.argv[1])\nprint(json.dumps({e.filename: [z.read(e).decode(), e.external_attr >> 16] for e in z.infolist()}))";
  const entryOf = ([name, content]) => [name, typeof content !== "string" ? [content.link, 0o120755] : [content, name.endsWith(".sh") ? 0o100755 : 0o100644]];
  assert.deepEqual(JSON.parse((await run("python3", ["-c", lister, zip])).stdout), Object.fromEntries(Object.entries(files).map(entryOf)));
  assert.match(await tasks(data, "add", zip), /unchanged, at version 2/);
});

test("cases are generated once, and again only when what makes them changes", async (t) => {
  const cwd = temporaryFolder(t);
  await succeeds(["tasks", "new", "sum", "--kind", "batch"], { cwd });
  const write = (name, text) => writeFileSync(join(cwd, "sum", name), text);
  const drawing = "import random\nprint(10**9, random.randint(1, 10**9))\n";
  write("gen/GEN", "#ST: 100\n1\n2\n");
  write("gen/generator.py", drawing);
  const data = join(cwd, "data");
  const add = async () => {
    const { stdout, stderr } = await parleyServer(["tasks", "add", "sum", "--data", data], { cwd });
    return [/version (\d)/.exec(stdout)?.[1], stderr.includes("generating cases"), (await select(data, "SELECT 1 FROM secret_cases")).length];
  };
  assert.deepEqual(await add(), ["1", true, 2]);
  assert.deepEqual(await add(), ["1", false, 2]);
  write("statement/english.md", "Count them.\n");
  assert.deepEqual(await add(), ["2", false, 2]);
  write("gen/generator.py", `${drawing}\n`);
  assert.deepEqual(await add(), ["3", true, 4]);
});

for (const sandbox of ["landlock", "bubblewrap"]) {
  test(`a package under /usr is hidden from a running server's programs once it is added, in ${sandbox}`, async (t) => {
    const shown = dirname(writePackage(t, plainPackage(), "sum"));
    writeFileSync(join(shown, "open.txt"), "");
    chmodSync(shown, 0o755);
    const wrapper = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--bind", shown, "/usr/src"];
    const server = await startServer(t, { judges: 1, wrapper, args: ["--sandbox", sandbox] });
    const adding = await run("bwrap", [...wrapper.slice(1), join(bin, "parley-server"), "tasks", "add", "/usr/src/sum", "--publish", "--data", server.data]);
    assert.equal(adding.status, 0, adding.stderr);
    const looking = `import glob, os\nopen("/usr/src/open.txt")\nassert not glob.glob("/usr/src/sum/*") and not os.path.exists("/usr/src/sum/problem.yaml")\n`;
    assert.equal((await judgedOn(server, "sum", "a.py", looking + sumSolutions.right)).verdict, "accepted");
  });
}

test("a mistake is named, and changes nothing", async (t) => {
  const data = join(temporaryFolder(t), "data");
  const refused = (args, message) => refuses(["tasks", ...args, "--data", data], message);
  await refused(["add", "gone"], /gone: No such file/);
  assert(!existsSync(data));
  const folder = writePackage(t, interactivePackage({ "output_validator/validator.py": null, "output_validator/v.c": "int main( {" }), "guess");
  await refused(["add", folder], /guess: output_validator: it does not compile/);
  const sum = writePackage(t, plainPackage(), "сумма");
  await refused(["add", sum], /will not do as its id.*--id/);
  await refused(["add", sum, "--id", "../sum"], /will not do as its id/);
  await refused(["add", sum, "--id", "cards"], /there is a task cards already/);
  for (const command of ["publish", "export", "remove"]) {
    await refused([command, "guess"], /the library has no task "guess"/);
    await refused([command, "cards"], /cards is built in/);
  }
  assert(JSON.parse(await tasks(data, "list", "--json")).every((task) => task.built_in));
});

test("a kill while a task is copied leaves the library as it was", async (t) => {
  const data = temporaryFolder(t);
  const folder = writePackage(t, plainPackage(), "sum");
  await tasks(data, "add", folder);
  const blobs = () => readdirSync(blobsFolder(data)).sort();
  const before = blobs();
  truncateSync(join(folder, "data/secret/1.in"), 200e6);
  const adding = launch(join(bin, "parley-server"), ["tasks", "add", folder, "--data", data]);
  defer(t, () => adding.child.kill("SIGKILL"));
  adding.child.stderr.on("data", () => adding.output.stderr.includes("copying") && adding.child.kill("SIGKILL"));
  assert.equal((await adding.ended).signal, "SIGKILL");
  assertHas(await listed(data, "sum"), { version: 1 });
  await startServer(t, { data });
  assert.deepEqual([blobs(), readdirSync(join(data, "scratch"))], [before, []]);
});

test("a backup alone brings back every result, also when all is rejudged", async (t) => {
  const sources = [writePackage(t, plainPackage({ "problem.yaml": "" }), "sum"), await zipPackage(t, interactivePackage(), "guess")];
  const contest = { tasks: sources.map((path) => ({ package: path })) };
  const { server, file, users, organiser } = await startContest(t, { contest, judges: 2, minute: 1 });
  const uploads = [["ana", "sum", sumSolutions.right], ["bor", "sum", sumSolutions.wrong], ["ana", "guess", guessSolutions.wrong], ["bor", "guess", guessSolutions.right]];
  const receipts = [];
  for (const [user, task, text] of uploads) receipts.push(await users[user].upload("", { task, files: python(text) }));
  const resultsBy = async (coach) => {
    const attempts = await Promise.all(receipts.map((receipt) => coach.judged(receipt)));
    return attempts.map(({ verdict, score, cases }) => [verdict, score, cases.map((item) => item.verdict)]);
  };
  const results = await resultsBy(organiser);
  assert.deepEqual(results.map(([, score]) => score), [100, 0, 0, 100]);
  const backup = (await succeeds(["backup", temporaryFolder(t), "--data", server.data])).trim();
  await refuses(["restore", backup, "--data", server.data], /is a data folder already, and is kept/);
  await server.stop();

  const data = join(temporaryFolder(t), "restored");
  const bad = join(temporaryFolder(t), "bad.db");
  const whole = readFileSync(backup);
  const flipped = Buffer.from(whole.toString("latin1").replaceAll("70001 80002\n", "70001 80003\n"), "latin1");
  const faults = [[whole.subarray(0, whole.length / 2), /cut short/], ["name,score\n", /not a backup/], [flipped, /damaged/], [readFileSync(join(server.data, "parley.db")), /lacks the tasks/]];
  for (const [bytes, message] of faults) {
    writeFileSync(bad, bytes);
    await refuses(["restore", bad, "--data", data], message);
    assert(!existsSync(join(data, "parley.db")));
  }

  for (const path of [server.data, ...sources]) rmSync(path, { recursive: true });
  assert.match(await succeeds(["restore", backup, "--data", data]), /restored 2 tasks and 1 contest/);
  const restored = await startServer(t, { data, judges: 2, args: ["--clock-file", join(dirname(file), "clock")] });
  const coach = new Person(restored, { token: organiser.token });
  assert.match(await coach.act("rejudge"), /4 uploads/);
  await eventually(async () => (await select(data, "SELECT count(*) FROM judgings"))[0][0] === 8, "the rejudging");
  assert.deepEqual(await resultsBy(coach), results);
  assert.deepEqual(await select(data, "SELECT count(*) FROM judgings WHERE report LIKE '%judge_error%'"), [[0]]);
});

test("a backup of the release is restored, and tells which tasks to add", async (t) => {
  const folder = temporaryFolder(t);
  assert.equal((await run("tar", ["-x", "--no-same-owner", "-f", archive, "-C", folder])).status, 0);
  // The release's backups were made by this very statement.
  const backup = join(folder, "backup.db");
  await select(join(folder, "data"), `VACUUM INTO '${backup}'`);
  const data = join(folder, "restored");
  const { status, stderr } = await parleyServer(["restore", backup, "--data", data]);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /the library has no task guess.*tasks add PATH --id guess/);
  await refuses(["contest", "rejudge", "friday", "--now", "--data", data], /the library has no task guess/);
  const sessions = "SELECT id, verdict, score, transcript FROM sessions";
  assert.deepEqual(await select(data, sessions), await select(join(folder, "data"), sessions));
});
