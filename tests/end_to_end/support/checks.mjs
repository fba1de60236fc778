// Assertions and bounded waits.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

// No test measures time. This only keeps a broken one from hanging, even on a busy machine.
export const patienceMs = Number(process.env.PATIENCE_MS ?? 180_000);

// Each field of `expected` is deeply equal in `actual`, which may have more.
export function assertHas(actual, expected) {
  assert.deepEqual(actual, { ...actual, ...expected });
}

export async function inTime(promise, what) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`gave up waiting for ${what}`)), patienceMs);
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

// Polls `probe` and gives its first truthy value.
export async function eventually(probe, what) {
  const deadline = Date.now() + patienceMs;
  while (Date.now() < deadline) {
    const value = await probe();
    if (value) return value;
    await sleep(25);
  }
  throw new Error(`gave up waiting for ${what}`);
}
