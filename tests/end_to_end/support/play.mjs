// Runs `parley play --reference`, and checks how it ended.
import assert from "node:assert/strict";

import { parley } from "./programs.mjs";

export const play = (url, ...args) => parley(["play", ...args, "--reference", "--server", url]);

// The report of a run that must get full marks.
export async function playJson(url, ...args) {
  const { status, stdout, stderr } = await play(url, ...args, "--json");
  assert.equal(status, 0, stderr + stdout);
  return JSON.parse(stdout);
}

// The command could not do its job, and said why in one line, after any notice that it is offline.
export function assertRefused({ status, stdout, stderr }, sentence) {
  const reason = stderr.replace(/^parley: offline: .*\n/, "");
  assert.match(reason, /^parley: .*\n$/);
  assert.match(reason, sentence);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
}
