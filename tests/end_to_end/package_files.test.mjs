// A server judges by its own copy of a package's files, which it knows by their hashes.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { archive, serveFolder } from "./released/questions.mjs";
import { judgedOn } from "./support/package_judging.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { statusOf } from "./support/processes.mjs";
import { blobsFolder } from "./support/disk.mjs";
import { notUnderSanitizer, run, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const serve = (t, folder) => startServer(t, { judges: 1, args: ["--task", folder] });
const limitOf = async (server, task) => (await server.get(`/api/v1/tasks/${task}`)).limits.cpu_time_ms;

function rewriteLimit(data, milliseconds) {
  const memo = join(data, "time-limits.json");
  writeFileSync(memo, readFileSync(memo, "utf8").replace(":1000", `:${milliseconds}`));
}

test("editing a package changes no verdict until the next start, which makes a new version", async (t) => {
  const folder = writePackage(t, plainPackage(), "sum");
  const server = await serve(t, folder);
  const verdict = async () => (await judgedOn(server, "sum", "a.py", sumSolutions.right)).verdict;
  const blobs = blobsFolder(server.data);
  const copies = () => readdirSync(blobs).map((name) => readFileSync(join(blobs, name), "utf8").trim());

  writeFileSync(join(folder, "data/secret/1.ans"), "150004\n");
  rmSync(join(folder, "data/secret/2.in"));
  assert.equal(await verdict(), "accepted");
  assert(copies().includes("150003"));

  await server.restart();
  assert.equal(await verdict(), "wrong_answer");
  assert.deepEqual(copies().filter((text) => text.startsWith("15000")).sort(), ["150003", "150004"]);
});

test("a case of 400 MB is never whole in memory as it is loaded", notUnderSanitizer("it keeps freed memory"), async (t) => {
  const folder = writePackage(t, plainPackage(), "sum");
  truncateSync(join(folder, "data/secret/1.in"), 400e6);
  const server = await serve(t, folder);
  const peakMib = statusOf(server.pid, "VmHWM") / 1024;
  assert(peakMib < 150, `it took ${peakMib} MiB`);
});

test("a measured time limit outlasts a new statement, but not other cases of the same size", async (t) => {
  const folder = writePackage(t, plainPackage({ "problem.yaml": "limits:\n  time_multiplier: 1\n" }), "sum");
  const server = await serve(t, folder);
  rewriteLimit(server.data, 7000);
  writeFileSync(join(folder, "statement/problem.en.md"), "Add $a$ and $b$.\n");
  await server.restart();
  assert.equal(await limitOf(server, "sum"), 7000);
  writeFileSync(join(folder, "data/secret/2.in"), "-6 6\n");
  await server.restart();
  assert.equal(await limitOf(server, "sum"), 1000);
});

test("a time limit that the release measured stands until the package changes", async (t) => {
  const folder = temporaryFolder(t);
  assert.equal((await run("tar", ["-x", "--no-same-owner", "-f", archive, "-C", folder])).status, 0);
  rewriteLimit(join(folder, "data"), 7000);
  const server = await serveFolder(t, folder);
  assert.equal(await limitOf(server, "guess"), 7000);
  await server.restart();
  assert.equal(await limitOf(server, "guess"), 7000);

  const input = join(folder, "guess/data/secret/1.in");
  writeFileSync(input, readFileSync(input, "utf8").replace("\n", " "));
  await server.restart();
  assert.equal(await limitOf(server, "guess"), 1000);
});
