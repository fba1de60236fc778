// A contest of a package with two subtasks, for what happens after it.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";

import { contestId, contestToml, startContest } from "./contest.mjs";
import { plainPackage, problemYaml, testData, writePackage } from "./packages.mjs";
import { parleyServer } from "./programs.mjs";
import { assertFits } from "./schema.mjs";

// A field that is expected to be undefined must be missing.
export function assertFields(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]])), expected);
}

export const twoSubtasks = (largeSum = 150003) => ({
  "problem.yaml": problemYaml("Sum", "scoring"),
  "statement/problem.en.md": plainPackage()["statement/problem.en.md"],
  "data/secret/a/test_group.yaml": "max_score: 30\n",
  "data/secret/b/test_group.yaml": "max_score: 70\n",
  ...testData({ "sample/1": ["2 2", 4], "secret/a/1": ["3 4", 7], "secret/b/1": ["70001 80002", largeSum] }),
});

const sumIf = (condition) => `#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", ${condition} ? a + b : 0); }\n`;
// By their points.
export const sums = { 0: sumIf("a == 2"), 30: sumIf("a < 100"), 70: sumIf("a != 3"), 100: sumIf("1") };

export async function startSums(t, { contest, tasks = [], ...options } = {}) {
  const sum = { package: writePackage(t, twoSubtasks(), "sum"), attempts: 2 };
  const hall = await startContest(t, { contest: { tasks: [sum, ...tasks], ...contest }, judges: 1, ...options });
  // Gives the receipt, with the whole result.
  const send = async (person, text, fields) => {
    const receipt = await person.upload(text, { task: "sum", contest: undefined, ...fields });
    assertFits("attempt", receipt);
    return { ...receipt, ...(await hall.organiser.judged(receipt)) };
  };
  return {
    ...hall,
    send,
    // What `parley-server contest standings` prints, on the server's clock.
    async printedStandings() {
      const env = { PARLEY_CLOCK_FILE: join(dirname(hall.file), "clock") };
      return (await parleyServer(["contest", "standings", contestId, "--data", hall.server.data], { env })).stdout;
    },
    compete: (person, text, fields) => send(person, text, { contest: contestId, ...fields }),
    // Another contest, which waits for its start. Gives the function for its acts.
    async addContest(id, keys) {
      await hall.organiser.get("/api/v1/contests", { json: { toml: contestToml({ id, ...keys }).replace(/^start = .*\n/m, "") } });
      return (action) => hall.organiser.get(`/api/v1/contests/${id}/acts`, { json: { action } });
    },
  };
}
