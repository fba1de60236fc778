// A sandbox that cannot start fails closed, and one that is given a cgroup uses it.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { playJson } from "./support/play.mjs";
import { bin, defer, launch, temporaryFolder } from "./support/programs.mjs";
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

// The limit is that of a new namespace, so the machine's own is untouched.
const withoutNamespaces = [
  ...["unshare", "--map-user=1000", "--map-group=1000", "--keep-caps", "sh", "-c"],
  ...['echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"', "sh", "setpriv", "--inh-caps=-all", "--ambient-caps=-all"],
];
const oldKernel = { PARLEY_LANDLOCK_ABI: "1" };

test("without user namespaces or any capability, uploads are judged with no option", async (t) => {
  const server = await startServer(t, { judges: 1, wrapper: withoutNamespaces });
  assertSucceeded(await upload(server, probe("return 1;")));
});

test("where neither sandbox is whole, uploads are refused with the remedies and remote play works", async (t) => {
  const server = await startServer(t, { judges: 1, wrapper: withoutNamespaces, env: oldKernel });
  const remedies = [/Landlock needs ABI 2, and here there is 1/, /cannot start \(bwrap: /, /user\.max_user_namespaces/];
  await assertFailsClosed(t, server, ...remedies, /Remote play still works/);
  assert.match(server.log, /uploads are refused/);
});

test("a sandbox that is asked for is never replaced by the other", async (t) => {
  const server = await startServer(t, { judges: 1, args: ["--sandbox", "landlock"], env: oldKernel });
  await assertFailsClosed(t, server, /Landlock needs ABI 2/);
});

test("doctor says which sandbox it picks, and why", async () => {
  const choices = [
    [[], {}, "landlock", /quickest.* ABI \d+/],
    [[], oldKernel, "bubblewrap", /since Landlock needs ABI 2/],
    [["--sandbox", "bubblewrap"], {}, "bubblewrap", /--sandbox/],
  ];
  for (const [args, env, mechanism, reason] of choices) {
    const { child, output } = launch(join(bin, "parley-server"), ["doctor", ...args], { env });
    const line = await eventually(() => /^sandbox +(.*)\n/m.exec(output.stdout)?.[1], "the line on the sandbox");
    child.kill();
    assert(line.startsWith(`works: ${mechanism}, `) && reason.test(line), line);
  }
});

test("a keeper that is killed takes its program along, and the upload is judged again", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const childrenOf = (pid) => readdirSync(`/proc/${pid}/task`).flatMap((id) => readFileSync(`/proc/${pid}/task/${id}/children`, "utf8").match(/\d+/g) ?? []);
  const judged = upload(server, probe('prctl(PR_SET_NAME, "sleeper"); if (fork() == 0) pause(); return !sleep(1);'));
  const [keeper, orphan] = await eventually(() => {
    try {
      for (const pid of childrenOf(server.pid)) {
        const [program] = childrenOf(pid);
        if (program && readFileSync(`/proc/${program}/comm`, "utf8") === "sleeper\n" && childrenOf(program)[0]) return [pid, childrenOf(program)[0]];
      }
    } catch {
      // one has just ended
    }
  }, "the program to run");
  process.kill(Number(keeper), "SIGKILL");
  assertSucceeded(await judged);
  assert(!existsSync(`/proc/${orphan}`) || /\) Z /.test(readFileSync(`/proc/${orphan}/stat`, "utf8")));
});

test("a --cgroup that is none refuses uploads", async (t) => {
  const server = await startServer(t, { judges: 1, args: ["--cgroup", temporaryFolder(t)] });
  await assertFailsClosed(t, server, /is not a version 2 cgroup/, /leave the flag out/);
});

async function assertCgroupCounts(t, sandbox) {
  const { path, reason } = childCgroup(t);
  if (!path) return t.skip(reason);
  const server = await startServer(t, { judges: 1, args: ["--cgroup", path, "--sandbox", sandbox] });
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
  assert.deepEqual(readdirSync(path).filter((name) => name.startsWith("parley-run-")), []);
}

for (const sandbox of ["landlock", "bubblewrap"]) {
  test(`with ${sandbox}, a cgroup counts the time of children that leave no account, and is left empty`, (t) => assertCgroupCounts(t, sandbox));
}
