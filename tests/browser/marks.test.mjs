// The editor's reading of what each real compiler says. It needs no browser.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { buildSync } from "esbuild";

import { root } from "../end_to_end/support/programs.mjs";
import { startServer } from "../end_to_end/support/server.mjs";

const [script] = buildSync({ entryPoints: [join(root, "client/web/src/editor/problems.ts")], format: "esm", write: false }).outputFiles;
const { problemsIn } = await import(`data:text/javascript,${encodeURIComponent(script.text)}`);

test("errors are found at their lines", async (t) => {
  const server = await startServer(t, { judges: 1 });
  const { starters } = await server.get("/api/v1/tasks/dashed-line/starters");
  const mistakes = [
    ["python", "pass\n       indented = 1"],
    ["pypy", "[][length]"],
    ["javascript", "missing();"],
    ["java", "length /= 0;"],
    ...starters.map(({ language }) => [language, "1 +* ;"]),
  ];
  for (const [language, mistake] of mistakes) {
    const starter = starters.find((one) => one.language === language);
    await t.test(`${language}: ${JSON.stringify(mistake)}`, { skip: !starter && "it is not installed" }, async () => {
      const source = { name: starter.name, text: starter.text.replace(/\S.*Your solution goes here.*/, mistake) };
      let { json: run } = await server.request("/api/v1/runs", { json: { task: "dashed-line", name: "guest", files: [source], language } });
      while (run.state !== "done") run = await setTimeout(100).then(() => server.get(`/api/v1/runs/${run.id}`));
      const { message, debug_output: output } = run.cases?.[0] ?? { message: run.compile_error, debug_output: run.compiler_output };
      const [first] = problemsIn(source, { message, output: output ?? "" });
      assert.equal(source.text.split("\n")[first?.line - 1]?.trim(), mistake.split("\n").at(-1).trim(), `${message}\n${output}`);
      assert.equal(first.severity, "error");
    });
  }
});
