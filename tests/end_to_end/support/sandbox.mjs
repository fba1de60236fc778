// Servers that judge uploads, and small programs that try the sandbox's guards.
import assert from "node:assert/strict";
import { chmodSync, chownSync, copyFileSync } from "node:fs";
import { join } from "node:path";

import { eventually } from "./checks.mjs";
import { bin, temporaryFolder } from "./programs.mjs";
import { startServer } from "./server.mjs";
import { cases } from "./solutions.mjs";

export const isRoot = process.getuid() === 0;

const unusedUser = 64321;
const strictUmask = ["sh", "-c", 'umask 077; exec "$@"', "sh"];

const sandboxes = {
  Landlock: { PARLEY_SANDBOX: "landlock" },
  "Landlock at ABI 2": { PARLEY_SANDBOX: "landlock", PARLEY_LANDLOCK_ABI: "2" },
  bubblewrap: { PARLEY_SANDBOX: "bubblewrap" },
};

function startAsOrdinaryUser(t, args, env) {
  if (!isRoot) return startServer(t, { args, env, judges: 1, wrapper: strictUmask });
  const programs = temporaryFolder(t);
  chmodSync(programs, 0o755);
  for (const name of ["parley-server", "parley-keeper"]) {
    copyFileSync(join(bin, name), join(programs, name));
    chmodSync(join(programs, name), 0o755);
  }
  const data = temporaryFolder(t);
  chownSync(data, unusedUser, unusedUser);
  const setpriv = ["setpriv", `--reuid=${unusedUser}`, `--regid=${unusedUser}`, "--clear-groups"];
  return startServer(t, { args, env, judges: 1, data, program: join(programs, "parley-server"), wrapper: [...setpriv, ...strictUmask] });
}

// Gives `guard(name, check)`, which runs check(t, server, sandbox) on a server with each sandbox and
// each kind of user. All are under umask 077, the least that a sandbox's users could be left with.
export async function guardsOf(t, args = []) {
  const servers = [];
  for (const [sandbox, env] of Object.entries(sandboxes)) {
    servers.push([sandbox, "an ordinary user", await startAsOrdinaryUser(t, args, env)]);
    if (isRoot) servers.push([sandbox, "root", await startServer(t, { args, env, judges: 1, wrapper: strictUmask })]);
  }
  return async (name, check) => {
    for (const [sandbox, user, server] of servers) {
      await t.test(`${name}, in ${sandbox} as ${user}`, (t) => check(t, server, sandbox));
    }
  };
}

export function postUpload(server, files, { task = "triangulation", stdio = false } = {}) {
  const sources = Object.entries(files).map(([name, text]) => ({ name, text }));
  return server.request("/api/v1/submissions", {
    json: { name: "guest", task, stdio, case: cases[task], files: sources },
  });
}

// Like judgeCase, but uploaded, and with the whole record of the session.
export async function upload(server, files, options) {
  const receipt = await postUpload(server, files, options);
  assert.equal(receipt.status, 202, receipt.text);
  const report = await eventually(async () => {
    const attempt = await server.get(`/api/v1/attempts/${receipt.json.id}`);
    return attempt.state === "done" && attempt;
  }, "the upload to be judged");
  const [result] = report.cases;
  return result ? { ...result, ...(await server.get(`/api/v1/sessions/${result.id}`)) } : report;
}

const headers = `arpa/inet.h fcntl.h libgen.h errno.h linux/keyctl.h pthread.h signal.h stdio.h stdlib.h string.h
  sys/file.h sys/prctl.h sys/resource.h sys/shm.h sys/stat.h sys/syscall.h sys/un.h sys/wait.h time.h unistd.h`;

export const cSource = (text) => ({
  "a.c": `#define _GNU_SOURCE\n${headers.replace(/\S+\s*/g, (name) => `#include <${name.trim()}>\n`)}${text}`,
});

// A triangulation solution that answers rightly if `body` returns true.
export const probe = (body, before = "") =>
  cSource(`${before}\nstatic int attempt(void) { ${body} }\nint solve(int n) { return attempt() ? 12 : 13; }`);

export function assertSucceeded(result) {
  assert.equal(result.verdict, "accepted", JSON.stringify(result));
}

// The probe ran to its end, and got nowhere.
export function assertBlocked(result) {
  assert.equal(result.verdict, "wrong_answer", JSON.stringify(result));
  assert.doesNotMatch(result.message, /without an answer/);
}
