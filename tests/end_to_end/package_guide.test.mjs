// The guide in docs/packages.md, followed from an empty folder.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { bin, root, run, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

const page = readFileSync(join(root, "docs/packages.md"), "utf8");
const guide = page.slice(page.indexOf("## Write an interactive task"), page.indexOf("## Settings"));

// The indented blocks. One that follows "`PATH`:" is a file, and the others are commands.
const blocks = [...guide.matchAll(/(?:`(\S+)`:)?\n\n( {4}.*(?:\n+ {4}.*)*)/g)].map(([, path, text]) => ({
  path,
  text: `${text.replace(/^ {4}/gm, "")}\n`,
}));

test("the guide makes examples/guess, which passes its check and can be played", async (t) => {
  const cwd = temporaryFolder(t);
  const shell = (script) => run("bash", ["-ec", script], { cwd, env: { PATH: `${bin}:${process.env.PATH}` } });
  const [check, play] = blocks.slice(-2).map(({ text }) => text);
  for (const { path, text } of blocks.slice(0, -2)) {
    if (path) writeFileSync(join(cwd, path), text);
    else assert.equal((await shell(text)).status, 0, text);
  }
  assert.equal((await run("diff", ["-r", join(cwd, "guess"), join(root, "examples/guess")])).stdout, "");

  const [, command, output] = /^\$ (.*)\n([^]*)/.exec(check);
  assert.deepEqual(await shell(command), { status: 0, signal: null, stdout: output, stderr: "" });

  const server = await startServer(t, { judges: 1, args: ["--task", join(cwd, "guess")] });
  const [setting, right, wrong] = play.replace("http://127.0.0.1:8080", server.url).split("\n");
  const played = await shell(`${setting}\n${right}`);
  assert.equal(played.status, 0, played.stdout + played.stderr);
  assert.match(played.stdout, /accepted/);
  const submitted = await shell(`${setting}\n${wrong}`);
  assert.match(submitted.stdout, /wrong_answer/, submitted.stderr);
});
