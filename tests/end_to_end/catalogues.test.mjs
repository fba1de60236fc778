// What keeps the pages translated: `npm run messages`, and the lint rule against bare text.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Linter } from "eslint";

import { faultsOf } from "../../client/web/messages/icu.mjs";
import { untranslatedText } from "../../client/web/messages/lint_rule.mjs";
import { root, run, temporaryFolder } from "./support/programs.mjs";

test("a language is started, filled and checked, and the check follows the sources", async (t) => {
  const web = temporaryFolder(t);
  for (const folder of ["src", "locales"]) mkdirSync(join(web, folder));
  const [source, catalogue, table] = ["src/page.tsx", "locales/de.po", "table.txt"].map((name) => join(web, name));
  const messages = (...words) => run(process.execPath, [join(root, "client/web/messages/main.mjs"), ...words], { env: { PARLEY_WEB: web } });
  const kept = `<p>{rich('See <b>"{name}"</b>', { name, b })}</p>`;
  writeFileSync(source, `[t("Old"),\n// Translators: a verb.\nt("Guess"), ${kept}];`);

  await messages("update", "de");
  const listed = (await messages("missing", "de")).stdout;
  assert.match(listed, /^# a verb\.\n\w+\tGuess$/m);
  writeFileSync(table, `\uFEFF${listed.replace("Old", "Älter").replace("See", "Sieh").replaceAll("\n", "\r\n")}\r\nnothing\tNichts`);
  const filled = await messages("fill", "de", table);
  assert.deepEqual([filled.stdout, filled.stderr], ["de.po: 3 taken, 0 left\n", `${table}:7: no message has the key nothing\n`]);
  assert.equal((await messages("check")).status, 0);

  writeFileSync(catalogue, readFileSync(catalogue, "utf8").replace('msgid "Guess"', '#, fuzzy\nmsgid "Guess"').replace("Sieh <b>\\\"{name}", "Sieh <b>\\\"{Name}"));
  writeFileSync(source, `[t("New {count}"), t("Guess"), ${kept},\nt(word)];`);
  const { status, stderr } = await messages("check");
  assert.deepEqual([status, ...stderr.trim().split("\n")], [
    1,
    "page.tsx:1: no value is given for count",
    "page.tsx:2: a message must be a string literal",
    'de.po: "New {count}": it has no translation',
    'de.po: "Guess": it has no translation',
    'de.po: "Old": no page uses it; run: npm run messages -- update',
    'de.po: "See <b>\\"{name}\\"</b>": it lacks {name}',
    'de.po: "See <b>\\"{name}\\"</b>": the English does not have {Name}',
  ]);

  await messages("update");
  const updated = readFileSync(catalogue, "utf8");
  assert.deepEqual(["Älter", "Sieh", "fuzzy", "New"].map((word) => updated.includes(word)), [false, true, true, true]);
});

test("a translation needs sound ICU, the same tags and choices, and its language's plurals", () => {
  const plural = "{n, plural, one {# task} other {# tasks}}";
  assert.deepEqual(faultsOf(plural, plural, "sl"), ["the plural of {n} lacks few, two"]);
  assert.deepEqual(faultsOf(plural, plural, "sk"), ["the plural of {n} lacks few, many"]);
  assert.deepEqual(faultsOf("Nalog: {n}", plural, "sl"), []);
  assert.deepEqual(faultsOf("a {n", "a {n}", "sl"), ["bad ICU at character 3: expect argument closing brace"]);
  assert.deepEqual(faultsOf("<i>a</i>", "<b>a</b>", "sl"), ["it lacks <b>", "the English does not have <i>"]);
  assert.deepEqual(faultsOf("{k, select, other {b}}", "{k, select, x {a} other {b}}", "sl"), ["it lacks the choice x of {k}"]);
  assert.deepEqual(faultsOf("dodaj <stdio>", "add <stdio>", "sl"), []);
});

test("the lint rule finds words that are not translated, and leaves code alone", () => {
  const config = {
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    plugins: { parley: { rules: { text: untranslatedText } } },
    rules: { "parley/text": "error" },
  };
  const found = (code) => new Linter().verify(code, config).map(({ ruleId }) => ruleId);
  const bare = ["<p>Hello</p>", '<a title="Home" />', "<p>{a && `${n} tasks`}</p>", 'confirm("Sure?")', 'hint = "Try again."', 'rich("a {b}", { b: <b>new</b> })'];
  for (const code of bare) assert.deepEqual(found(code), ["parley/text"], code);
  const fine = ['<p class="muted note">{t("Say hello")} · {n} MiB</p>', "<code>parley run</code>", '<p lang="en">Hello</p>', '<p>{key === "Enter" && a}</p>'];
  for (const code of fine) assert.deepEqual(found(code), [], code);
});
