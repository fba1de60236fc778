// Source for the tests to play, and the ways in which it can be judged.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { parley, temporaryFolder } from "./programs.mjs";

const deck = Array.from({ length: 52 }, (_, position) => (position + 1) % 52);

// One case of each task. The closest diagonal is (1,5), so the answer is 12.
export const cases = {
  triangulation: { n: 7, diagonals: [[0, 5], [1, 5], [1, 4], [2, 4]] },
  cards: { S: 1, T: 26, deck, target: 7 },
  "dashed-line": { length: 23, heading: 90 },
};

// Writes {name: text} to a new folder, and gives the paths.
export function writeFiles(t, files) {
  const folder = temporaryFolder(t);
  return Object.entries(files).map(([name, text]) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  });
}

// The report of `parley COMMAND ... --json`, which must have done its job.
export async function reportOf(server, args) {
  const [command, ...rest] = args;
  const { status, stdout, stderr } = await parley([command, "--server", server.url, "--json", ...rest]);
  assert(status === 0 || status === 1, `status ${status}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}

// Judges {name: text} on one case, and gives that case's result, or the report if none was run.
// Options: command (play or submit), task, stdio.
export async function judgeCase(t, server, files, options = {}) {
  const { command = "play", task = "triangulation", stdio = false } = options;
  const [caseFile] = writeFiles(t, { "case.json": JSON.stringify(cases[task]) });
  const source = [...(stdio ? ["--stdio"] : []), ...writeFiles(t, files)];
  const report = await reportOf(server, [command, task, "--case", caseFile, ...source]);
  return report.cases[0] ?? report;
}

export function assertVerdict(result, verdict, message = /./) {
  assert.equal(result.verdict, verdict, JSON.stringify(result));
  assert.match(result.message, message);
}
