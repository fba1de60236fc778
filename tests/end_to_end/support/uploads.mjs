// Submissions over HTTP, held to the schema, and a look into a server's database.
import assert from "node:assert/strict";
import { join } from "node:path";

import { eventually } from "./checks.mjs";
import { run } from "./programs.mjs";
import { assertFits } from "./schema.mjs";
import { cases } from "./solutions.mjs";

// Source for --stdio that wins the triangulation of solutions.mjs after a sleep.
export const sleeper = (seconds) =>
  `#include <stdio.h>\n#include <unistd.h>\nint main() { sleep(${seconds}); puts("return 12"); }\n`;

export function submission({ seconds = 0, ...fields } = {}) {
  const files = [{ name: "a.c", text: sleeper(seconds) }];
  return { name: "ana", task: "triangulation", case: cases.triangulation, stdio: true, files, ...fields };
}

export const post = (server, json) => server.request("/api/v1/submissions", { json });

// Gives the receipt.
export async function upload(server, fields) {
  const body = submission(fields);
  assertFits("submission", body);
  const response = await post(server, body);
  assert.equal(response.status, 202, response.text);
  assertFits("attempt", response.json);
  return response.json;
}

export async function attemptOf(server, { id }) {
  const attempt = await server.get(`/api/v1/attempts/${id}`);
  assertFits("attempt", attempt);
  return attempt;
}

export function reaching(state, server, receipt) {
  return eventually(async () => {
    const attempt = await attemptOf(server, receipt);
    return attempt.state === state && attempt;
  }, `a submission to be ${state}`);
}

async function withDatabase(data, python, input) {
  const program = `import json, sqlite3, sys\ndatabase = sqlite3.connect(sys.argv[1])\n${python}`;
  const { status, stdout, stderr } = await run("python3", ["-c", program, join(data, "parley.db")], { input });
  assert.equal(status, 0, stderr);
  return stdout;
}

export const runSql = (data, script) => withDatabase(data, "database.executescript(sys.stdin.read())", script);

// The rows, as arrays.
export async function select(data, query) {
  return JSON.parse(await withDatabase(data, "print(json.dumps(list(database.execute(sys.stdin.read()))))", query));
}
