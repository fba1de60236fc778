// Each filed solution gets what its folder says, and the same whether it is played or uploaded.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";

import { root } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { reportOf } from "./support/solutions.mjs";

const folder = join(root, "client/solutions");
const expected = {
  accepted: ({ verdict, score }) => verdict === "accepted" && score === 100,
  partially_accepted: ({ score }) => score > 0 && score < 100,
  wrong_answer: ({ verdict }) => verdict === "wrong_answer",
};
const marks = ({ verdict, score, groups }) => ({ verdict, score, groups });
const subfolders = (path) =>
  readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(path, entry.name));

for (const task of subfolders(folder).map((path) => basename(path))) {
  test(`the solutions of ${task}`, async (t) => {
    const server = await startServer(t, { judges: 1 });
    const files = subfolders(join(folder, task)).flatMap((kind) => readdirSync(kind).map((name) => join(kind, name)));
    assert(files.length > 0);
    for (const file of files) {
      const kind = basename(dirname(file));
      await t.test(`${kind}/${basename(file)}`, async () => {
        const [played, uploaded] = await Promise.all(
          ["play", "submit"].map((command) => reportOf(server, [command, task, "--seed", "both", file])),
        );
        assert.deepEqual([played.trust, uploaded.trust], ["remote", "isolated"]);
        assert.deepEqual(marks(uploaded), marks(played));
        assert(expected[kind](played), JSON.stringify(marks(played)));
      });
    }
  });
}
