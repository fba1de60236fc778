// Markdown takes nothing within a formula for its own marks, and finds no formula in code or prices.
import assert from "node:assert/strict";
import test from "node:test";

import { plainPackage, writePackage } from "../end_to_end/support/packages.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { openPage } from "./support/browser.mjs";

// Each piece of a statement, and the formulas that it has.
const pieces = [
  ["$$\\text{if $q>10$}$$", "\\text{if $q>10$}"],
  ["So $1 \\text{ if $q$ is} 2$.", "1 \\text{ if $q$ is} 2"],
  ["The sum is\n$$\na\n- b\n+ c\n=\nd\n$$\nfor all.", "a - b + c = d"],
  ["$$\ne % a setter's note\n\n- f\n$$", "e - f"],
  ["1. An item\n   $$\n   g\n   - h\n   $$", "g - h"],
  ["> Quoted:\n> $$\n> i\n> > j\n> $$", "i > j"],
  ["| $|k|$ | Rest |\n|---|---|\n| $|a|$ is long | $\\|b\\|$ too |\n| $5 | $6 |", "|k|", "|a|", "|b|"],
  ["*Both $l*m$ and* $\\|n\\|$.", "l*m", "\\|n\\|"],
  ["2. It costs $5\n3. or less in US$."],
  ["Use `$a` or `b$`, \\$c\\$ and [this](https://elsewhere.test/$d$)."],
  ["```\n$$ x $y$\n\n$$\n```"],
  ["    echo $a$\n    echo $b\n    c$"],
];

test("a statement's formulas are read before its Markdown", async (t) => {
  const files = plainPackage({ "statement/problem.en.md": pieces.map(([text]) => text).join("\n\n") });
  const server = await startServer(t, { args: ["--task", writePackage(t, files, "sum")] });
  const page = await openPage(t, server, "tasks/sum");
  const article = page.getByRole("article");
  await article.locator(".katex").first().waitFor();

  const drawn = await article.locator(".katex annotation").allTextContents();
  assert.deepEqual(drawn.map((tex) => tex.replace(/\s+/g, " ").trim()), pieces.flatMap(([, ...formulas]) => formulas));
  assert.equal(await article.locator("ul").count(), 0);
  const cells = await article.locator("tbody td").allTextContents();
  assert.deepEqual(cells.map((cell) => cell.split(" ").at(-1)), ["long", "too", "$5", "$6"]);
  assert.match(await article.locator("em").textContent(), /^Both .* and$/);
  assert.deepEqual((await article.locator("li").allTextContents()).slice(1), ["It costs $5", "or less in US$."]);
  await article.getByText("Use $a or b$, $c$ and this.").waitFor();
  assert.equal(await article.getByRole("link", { name: "this" }).getAttribute("href"), "https://elsewhere.test/$d$");
  assert.deepEqual((await article.locator("pre").allTextContents()).slice(0, 2), ["$$ x $y$\n\n$$", "echo $a$\necho $b\nc$"]);
});
