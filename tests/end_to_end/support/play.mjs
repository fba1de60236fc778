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

// The command could not do its job, and said why in one line.
export function assertRefused({ status, stdout, stderr }, sentence) {
  assert.match(stderr, /^parley: .*\n$/);
  assert.match(stderr, sentence);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
}
