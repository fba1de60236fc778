// A sandbox that cannot start fails closed, and one that is given a cgroup uses it.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { playJson } from "./support/play.mjs";
import { defer, temporaryFolder } from "./support/programs.mjs";
import { assertSucceeded, postUpload, probe, upload } from "./support/sandbox.mjs";
import { startServer } from "./support/server.mjs";
import { assertVerdict } from "./support/solutions.mjs";

async function assertFailsClosed(t, server, ...sentences) {
  const { status, json } = await postUpload(server, probe("return 1;"));
  assert.equal(status, 503);
  const message = JSON.stringify(json);
  t.diagnostic(message);
  for (const sentence of sentences) assert.match(message, sentence);
  assert.equal((await server.get("/api/v1/judge")).sandbox.works, false);
  await playJson(server.url, "triangulation");
}

// A new cgroup below the test's own, or the reason why there is none.
function childCgroup(t) {
  const mount = /^\S+ (\S+) cgroup2 /m.exec(readFileSync("/proc/mounts", "utf8"))?.[1];
  const own = /^0::(.*)$/m.exec(readFileSync("/proc/self/cgroup", "utf8"))?.[1];
  if (!mount || !own) return { reason: "there is no version 2 cgroup hierarchy" };
  try {
    const path = mkdtempSync(join(mount, own, "parley-test-"));
    defer(t, () => rmdirSync(path));
    return { path };
  } catch (failure) {
    return { reason: `cannot make a cgroup: ${failure.message}` };
  }
}

test("without user namespaces, uploads are refused with the remedy and remote play works", async (t) => {
  // The limit is that of a new namespace, so the machine's own is untouched.
  const forbid = 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"';
  const wrapper = ["unshare", "--map-user=1000", "--map-group=1000", "--keep-caps", "sh", "-c", forbid, "sh"];
  wrapper.push("setpriv", "--inh-caps=-all", "--ambient-caps=-all");
  const server = await startServer(t, { judges: 1, wrapper });
  await assertFailsClosed(t, server, /cannot start \(bwrap: /, /user\.max_user_namespaces/, /Remote play still works/);
  assert.match(server.log, /uploads are refused/);
});

test("a --cgroup that is none refuses uploads", async (t) => {
  const server = await startServer(t, { judges: 1, args: ["--cgroup", temporaryFolder(t)] });
  await assertFailsClosed(t, server, /is not a version 2 cgroup/, /leave the flag out/);
});

test("a cgroup counts the time of children that leave no account, and is left empty", async (t) => {
  const { path, reason } = childCgroup(t);
  if (!path) return t.skip(reason);
  const server = await startServer(t, { judges: 1, args: ["--cgroup", path] });
  // With SIGCHLD ignored, nobody is told a child's time, and most are too brief for a sample.
  const children = (count) => probe(`
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < ${count}; i++) {
      if (fork() == 0) { while (clock() < 4000) {} _exit(0); }
      wait(0);
    }
    return 1;`);
  const result = await upload(server, children(50));
  assertSucceeded(result);
  assert(result.cpu_time_ms >= 200, `${result.cpu_time_ms} ms`);
  assertVerdict(await upload(server, children(300)), "time_limit");
  await server.get("/api/v1/judge"); // waits for the trials of the languages
  assert.deepEqual(readdirSync(path).filter((name) => name.startsWith("parley-run-")), []);
});
