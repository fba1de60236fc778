// Nothing that an organiser has is lost in silence: the database, a backup, an export.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { contestToml } from "./support/contest.mjs";
import { win } from "./support/moves.mjs";
import { fingerprintIn } from "./support/network.mjs";
import { plainPackage, writePackage } from "./support/packages.mjs";
import { bin, launch, parleyServer, run, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { runSql, select } from "./support/uploads.mjs";

const makers = [
  [["users", "add", "ana"]],
  [["users", "import", "-"], "Ana Kos\n"],
  [["contest", "create", "-"], contestToml()],
];

async function newFolder(t) {
  const data = temporaryFolder(t);
  assert.equal((await parleyServer(["contest", "create", "-", "--data", data], { input: contestToml() })).status, 0);
  return data;
}

const contentsOf = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).map((name) => [name, contentsOf(join(path, name))]) : readFileSync(path, "latin1");

for (const [loss, lose] of Object.entries({ deleted: (file) => rmSync(file), emptied: (file) => writeFileSync(file, "") })) {
  test(`a used folder whose database was ${loss} is refused, and left as it is`, async (t) => {
    const server = await startServer(t);
    await win(await server.guest());
    await server.kill();
    for (const data of [server.data, await newFolder(t)]) {
      lose(join(data, "parley.db"));
      const before = contentsOf(data);
      for (const [args, input] of [...makers, [["users", "list"]], [["backup", temporaryFolder(t)]], [["serve", "--listen", "127.0.0.1:0"]]]) {
        const { status, stderr } = await parleyServer([...args, "--data", data], { input, timeout: 60_000 });
        assert.equal(status, 2, args.join(" "));
        assert(stderr.includes(data) && /parley\.db.*restore a backup/.test(stderr), stderr);
      }
      assert.deepEqual(contentsOf(data), before);
    }
  });
}

test("a command that makes a data folder says so with its path, and only then", async (t) => {
  for (const [args, input] of makers) {
    const cwd = realpathSync(temporaryFolder(t));
    const { status, stderr } = await parleyServer(args, { cwd, input });
    assert.equal(status, 0, stderr);
    assert(stderr.includes(`made a new data folder, ${cwd}/parley-data`), stderr);
    assert.doesNotMatch((await parleyServer(["users", "add", "bor"], { cwd })).stderr, /new data folder/);
  }
  const server = await startServer(t);
  assert((await server.stop()).stderr.includes(`made a new data folder, ${server.data}`));
  await server.start();
  assert.doesNotMatch((await server.stop()).stderr, /new data folder/);
});

test("commands that make one folder at once lose nothing of each other's", async (t) => {
  const data = join(temporaryFolder(t), "new");
  const usernames = ["ana", "bor", "cene", "dan"];
  for (const { status, stderr } of await Promise.all(usernames.map((username) => parleyServer(["users", "add", username, "--data", data])))) {
    assert.equal(status, 0, stderr);
  }
  assert.deepEqual((await select(data, "SELECT username FROM accounts ORDER BY 1")).flat(), usernames);
});

test("an interrupted backup leaves no file or a whole one", async (t) => {
  const data = await newFolder(t);
  await runSql(data, `CREATE TABLE ballast AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 30000)
    SELECT i, zeroblob(2000) FROM n`);
  const backup = (folder) => [join(bin, "parley-server"), "backup", join(folder, "parley.db"), "--data", data];
  for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"]) {
    const folder = temporaryFolder(t);
    const [program, ...args] = backup(folder);
    const { child, ended } = launch(program, args);
    await eventually(() => readdirSync(folder).length > 0, "the backup to begin");
    child.kill(signal);
    await ended;
    if (existsSync(join(folder, "parley.db"))) assert.deepEqual(await select(folder, "SELECT count(*) FROM ballast"), [[30000]]);
    else if (signal !== "SIGKILL") assert.deepEqual(readdirSync(folder), []);
  }
  const folder = temporaryFolder(t);
  const { status, stderr } = await run("prlimit", [`--fsize=${1 << 20}`, ...backup(folder)]);
  assert.deepEqual([status, readdirSync(folder)], [2, []]);
  assert.match(stderr, /no backup was made/);
});

test("a backup restores the certificate and the measured time limits, once", async (t) => {
  const args = ["--task", writePackage(t, plainPackage({ "problem.yaml": "limits:\n  time_multiplier: 1\n" }), "sum")];
  const { data } = await startServer(t, { judges: 1, args });
  const limits = join(data, "time-limits.json");
  // As on a slower machine.
  writeFileSync(limits, readFileSync(limits, "utf8").replace(":1000", ":7000"));
  const fingerprintOf = async (folder, username) => fingerprintIn((await parleyServer(["users", "add", username, "--data", folder])).stderr);
  const fingerprint = await fingerprintOf(data, "ana");
  assert(fingerprint);
  const backup = (await parleyServer(["backup", temporaryFolder(t), "--data", data])).stdout.trim();

  const restored = temporaryFolder(t);
  copyFileSync(backup, join(restored, "parley.db"));
  const server = await startServer(t, { data: restored, judges: 1, args });
  assert.equal((await server.get("/api/v1/tasks/sum")).limits.cpu_time_ms, 7000);
  assert.equal(await fingerprintOf(restored, "bor"), fingerprint);
  const certificate = join(restored, "certificate-and-key.pem");
  assert.equal(statSync(certificate).mode & 0o077, 0);
  rmSync(certificate);
  assert.notEqual(await fingerprintOf(restored, "cene"), fingerprint, "a certificate that was removed does not come back");
});

test("an export keeps the files that have its names, unless told to replace them", async (t) => {
  const data = await newFolder(t);
  const folder = join(temporaryFolder(t), "results");
  const save = (...args) => parleyServer(["contest", "export", "friday", ...args, "--to", folder, "--data", data]);
  mkdirSync(folder);
  writeFileSync(join(folder, "friday-attempts.csv"), "with the coach's remarks");
  for (const args of [[], ["attempts.csv"]]) {
    const { status, stderr } = await save(...args);
    assert.deepEqual([status, contentsOf(folder)], [2, [["friday-attempts.csv", "with the coach's remarks"]]]);
    assert.match(stderr, /friday-attempts.csv exists, and is kept.*--replace/);
  }
  symlinkSync("elsewhere", join(folder, "friday-standings.csv"));
  assert.equal((await save("standings.csv")).status, 2);
  assert.equal((await save("--replace")).status, 0);
  assert.equal(readdirSync(folder).length, 6);
  assert.match(readFileSync(join(folder, "friday-attempts.csv"), "utf8"), /id,created_at,/);
});
