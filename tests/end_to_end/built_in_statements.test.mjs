// The built-in tasks' statements in other languages set the same task as the English ones.
import assert from "node:assert/strict";
import { test } from "node:test";

import { taskIds } from "./support/moves.mjs";
import { assertFits } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";

// Formulas, code, signatures, calls and numbers, in their order, for each paragraph.
function factsOf(markdown) {
  const fact = /\$[^$]+\$|`[^`]+`|(?:(?:void|int) )?\w+\([^)]*\)|\d+|MiB|^#+|^- |\||\*\*/gm;
  return markdown.split("\n\n").map((paragraph) => paragraph.match(fact) ?? []);
}

test("each translation has the English statement's formulas, numbers and code", async (t) => {
  const server = await startServer(t);
  for (const id of taskIds) {
    const task = await server.get(`/api/v1/tasks/${id}`);
    const languages = task.statements.map(({ language }) => language);
    assert.equal(languages[0], "en");
    assert(languages.includes("sk") && languages.includes("sl"), `${id} has only ${languages}`);
    for (const { language, title } of task.statements) {
      const json = await server.get(`/api/v1/tasks/${id}/statements/${language}`);
      assertFits("statement", json);
      assert(json.statement.startsWith(`# ${title}\n`), title);
      assert.equal(json.statement === task.statement, language === "en");
      assert.deepEqual(factsOf(json.statement), factsOf(task.statement), `${id} in ${language}`);
    }
  }
});
