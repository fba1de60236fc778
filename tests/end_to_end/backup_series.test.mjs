// `backup --keep` deletes only what it made of this data folder, and only for a whole new backup.
import assert from "node:assert/strict";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { plainPackage, writePackage } from "./support/packages.mjs";
import { bin, parleyServer, run, temporaryFolder } from "./support/programs.mjs";

test("backup --keep", async (t) => {
  const [data, afresh, scratch] = [temporaryFolder(t), temporaryFolder(t), temporaryFolder(t)];
  const [folder, clock] = [join(scratch, "backups/"), join(scratch, "clock")];
  assertHas(await parleyServer(["tasks", "add", writePackage(t, plainPackage(), "sum"), "--time-limit", 1, "--data", data]), { status: 0 });
  assertHas(await parleyServer(["users", "add", "ana", "--data", afresh]), { status: 0 });
  const backUp = async (day, args, { from = data, wrapper = [] } = {}) => {
    writeFileSync(clock, String(Date.UTC(2027, 2, day)));
    const [program, ...words] = [...wrapper, join(bin, "parley-server"), "backup", folder, ...args, "--data", from, "--clock-file", clock];
    const ended = await run(program, words);
    return { ...ended, name: basename(ended.stdout.trim()) };
  };
  const daily = (day, options) => backUp(day, ["--keep", 2], options);
  const first = await daily(10);
  const others = [(await backUp(1, [])).name, (await daily(2, { from: afresh })).name, `${first.name}.copy`, "notes.txt"];
  for (const name of others.slice(2)) writeFileSync(join(folder, name), "mine");
  const assertKept = (...made) => assert.deepEqual(readdirSync(folder).sort(), [...others, ...made.map(({ name }) => name)].sort());
  let kept;

  await t.test("keeps its last few, and every file that is not its own", async () => {
    assertKept(first);
    kept = [await daily(11), await daily(12)];
    assertKept(...kept);
    assertHas(await parleyServer(["restore", join(folder, kept[1].name), "--data", join(scratch, "restored")]), { status: 0 });
  });

  await t.test("keeps the new one when the clock has gone back", async () => {
    kept[0] = await daily(3);
    assertKept(...kept);
  });

  await t.test("refuses to keep none, or to be given a file", async () => {
    assertHas(await backUp(13, ["--keep", 0]), { status: 2 });
    assert.match((await parleyServer(["backup", join(folder, "monday.db"), "--keep", 1, "--data", data])).stderr, /--keep needs a folder/);
    assertKept(...kept);
  });

  await t.test("deletes nothing when the new one fails, or lacks a task's file", async () => {
    assert.match((await daily(14, { wrapper: ["prlimit", "--fsize=65536"] })).stderr, /no backup was made/);
    assertKept(...kept);
    const blobs = join(data, readdirSync(data).find((name) => name.startsWith("blobs-")));
    for (const name of readdirSync(blobs)) rmSync(join(blobs, name), { recursive: true });
    const lacking = await daily(15);
    assert.equal(lacking.status, 2);
    assert.match(lacking.stderr, /no older one was deleted/);
    assertKept(...kept, lacking);
  });
});
