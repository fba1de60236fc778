// Has packages judged: by `parley-server check`, or as uploads to a server.
import assert from "node:assert/strict";

import { writePackage } from "./packages.mjs";
import { parleyServer } from "./programs.mjs";
import { post, reaching } from "./uploads.mjs";

// Each takes a package's files, or the path of one.
const check = (t, files, args) =>
  parleyServer(["check", "--json", typeof files === "string" ? files : writePackage(t, files), ...args]);

// Gives the JSON of `check`, with `warnings`, and `results` by a solution's path.
export async function checkPackage(t, files, ...args) {
  const { status, stdout, stderr } = await check(t, files, args);
  assert.notEqual(status, 2, stderr);
  const report = JSON.parse(stdout);
  assert.equal(status, report.ok ? 0 : 1);
  return { ...report, warnings: stderr, results: Object.fromEntries(report.submissions.map((one) => [one.path, one])) };
}

// `expected` has "VERDICT SCORE" for every solution, and each must suit its folder too.
export async function assertJudged(t, files, expected, ...args) {
  const report = await checkPackage(t, files, ...args);
  const got = Object.fromEntries(report.submissions.map(({ path, verdict, score }) => [path, `${verdict} ${score}`]));
  assert.deepEqual(got, expected, JSON.stringify(report.submissions, null, 1));
  assert(report.ok, JSON.stringify(report.submissions, null, 1));
  return report;
}

export async function assertRefused(t, files, message, ...args) {
  const { status, stdout, stderr } = await check(t, files, args);
  assert.equal(status, 2, stdout + stderr);
  assert.match(stderr, message);
}

// For a package of support/packages.mjs, as it is.
export const rightAndWrong = { "accepted/right.py": "accepted 100", "wrong_answer/wrong.py": "wrong_answer 0" };

// To replace its solutions.
export const noSolutions = { "submissions/accepted/right.py": null, "submissions/wrong_answer/wrong.py": null };

// A guest's practice upload of one file. Gives the receipt.
export async function uploadTo(server, task, name, text, fields) {
  const response = await post(server, { name: "ana", task, files: [{ name, text }], ...fields });
  assert.equal(response.status, 202, response.text);
  return response.json;
}

export const judgedOn = async (server, ...upload) => reaching("done", server, await uploadTo(server, ...upload));
