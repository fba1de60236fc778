// The exchanges in examples/ replay exactly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { taskIds, win } from "./support/moves.mjs";
import { fits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

for (const task of taskIds) {
  test(`the ${task} example replays, and nothing follows it`, async (t) => {
    const client = await (await startServer(t)).connect();
    const text = readFileSync(new URL(`examples/${task}.jsonl`, import.meta.url), "utf8");
    for (const line of text.trim().split("\n")) {
      const { send, expect } = JSON.parse(line);
      if (send) client.send(send);
      else await client.expect(expect);
    }
    client.newSession(); // the example's
    await win(client);
  });
}

test("the schema allows unknown fields, and refuses malformed messages", () => {
  const verdict = {
    ...{ type: "verdict", session: 1, id: "a", verdict: "accepted", message: "", trust: "remote" },
    ...{ score: 100, queries: 0, calls: {} },
  };
  const withheld = { ...verdict, verdict: "withheld" };
  assert(fits("server_message", { ...verdict, novelty: 1 }));
  assert(fits("server_message", { ...withheld, score: null, queries: null, calls: null }));
  for (const bad of [withheld, { ...verdict, score: 101 }, { ...verdict, verdict: "fine" }]) {
    assert(!fits("server_message", bad), JSON.stringify(bad));
  }
  for (const bad of [
    verdict,
    { type: "hello", protocol: 1 },
    { type: "return", session: 0 },
    { type: "call", session: 1, function: "query", args: [2.9] },
    { type: "resign", session: 1, reason: "accepted" },
  ]) {
    assert(!fits("client_message", bad), JSON.stringify(bad));
  }
});
