// Copied code: who is paired with whom, by the route and by `parley-server contest similar`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { contestId } from "./support/contest.mjs";
import { cpp, python, startCopying } from "./support/copies.mjs";
import { bin, parleyServer, root, run } from "./support/programs.mjs";
import { without } from "./support/toolchains.mjs";

const namesOf = ({ pairs }) => pairs.map(({ sides }) => sides.map(({ user }) => user).join(" "));
const markedLines = (text, { matches }) => matches.flatMap((match) => text.split("\n").slice(match.first_line - 1, match.last_line));
const students = (count) => Array.from({ length: count }, (_, i) => `s${i}`);

// The pairs that the server's own program finds among these students' uploads.
async function pairsAmong(language, textsOfEach, given = {}) {
  const uploads = textsOfEach.flatMap((texts, user) => [texts].flat().map((text) => ({ user, files: [text] })));
  const input = JSON.stringify({ language, starters: [], statements: [], ...given, uploads: uploads.map((upload, number) => ({ ...upload, number })) });
  const { status, stdout, stderr } = await run(process.execPath, [join(bin, "../share/parley/similarity.cjs")], { input });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout).pairs.map((sides) => sides.map(({ upload }) => upload));
}

test("a copy with renamed variables and moved functions is found, even once rewritten, and nothing else is", async (t) => {
  const { server, organiser, send, similar } = await startCopying(t, ["ana", "bor", "cene"]);
  assert.deepEqual(await similar(), { uploads: 0, pairs: [], unread: [] });
  const [receipts, expected] = [[], []];
  for (const { name, original, copy, independent, tiny } of [cpp, python]) {
    for (const username of ["ana", "bor", "cene"]) receipts.push(await send(username, name, tiny));
    receipts.push(await send("ana", name, original), await send("bor", name, copy));
    expected.push(receipts.slice(-2).map(({ id }) => id));
    receipts.push(await send("bor", name, `${tiny}\n`), await send("cene", name, independent), await send("cene", name, `${independent}\n`));
  }
  const found = await similar();
  assert.deepEqual(found.pairs.map(({ sides }) => sides.map(({ attempt }) => attempt)).sort(), expected.sort());
  assert.deepEqual(found.pairs.map(({ task, percent }) => [task, percent >= 90]), [["roads", true], ["roads", true]]);
  assert.equal(found.uploads, receipts.length);

  const command = ["contest", "similar", contestId, "--data", server.data];
  for (const sandbox of ["landlock", "bubblewrap"]) {
    const { stdout, stderr } = await parleyServer([...command, "--json"], { env: sandbox === "bubblewrap" ? { PARLEY_LANDLOCK_ABI: "0" } : {} });
    assert.deepEqual(JSON.parse(stdout || JSON.stringify(stderr)), found, sandbox);
  }
  assert.match((await parleyServer(command)).stdout, new RegExp(`\\d+% +roads +Pupil ana +${expected[0][0]} +Pupil bor +${expected[0][1]}`));
  assert.deepEqual((await organiser.get(`/api/v1/contests/${contestId}/acts`)).acts.filter(({ actor }) => actor === "coach"), []);

  const [wrapper, ...words] = without("node");
  const refused = await run(wrapper, [...words, join(bin, "parley-server"), ...command]);
  assert.match(refused.stderr, /install Debian's package nodejs/);
  assert.notEqual(refused.status, 0);
});

test("the starter pairs nobody, and is not marked in a copy", async (t) => {
  const starter = python.independent;
  const { send, similar } = await startCopying(t, ["ana", "bor", "cene", "dana"], { files: { "attachments/reader.py": starter } });
  await send("ana", "a.py", starter + python.original);
  await send("bor", "a.py", `${starter.replaceAll(", ", ",")}print(1)\n`);
  await send("cene", "a.py", `${starter.replaceAll(", ", ",")}print(2)\n`);
  assert.deepEqual(namesOf(await similar()), []);
  await send("dana", "a.pypy", starter + python.copy);
  const found = await similar();
  assert.deepEqual(namesOf(found), ["ana dana"]);
  const marked = markedLines(starter + python.original, found.pairs[0].sides[0]);
  assert(marked.includes("        best[at] = cost"));
  assert.deepEqual(marked.filter((line) => starter.split("\n").includes(line)), []);
});

test("code that a statement shows is left out", async () => {
  const texts = [cpp.original, cpp.copy];
  assert.deepEqual(await pairsAmong("cpp", texts), [[0, 1]]);
  assert.deepEqual(await pairsAmong("cpp", texts, { statements: [`Don't forget:\n\n\`\`\`cpp\n${cpp.original}\`\`\`\n`] }), []);
});

test("a template that the class shares pairs nobody, but a program that went round the class does", async () => {
  assert.deepEqual(await pairsAmong("python", students(12).map((_, i) => `${python.original}print(${i})\n`)), []);
  const pairs = await pairsAmong("python", students(40).map(() => python.original));
  assert.equal(new Set(pairs.flat()).size, 40);
  assert(pairs.length <= 5 * 40);
});

test("a student's many attempts do not make her code pass for the class's", async () => {
  const attempts = students(12).map((_, i) => python.original.replaceAll("graph", `graph${i}`) + `print(${i})\n`);
  assert.equal((await pairsAmong("python", [attempts, python.copy, python.independent])).length, 1);
});

test("an upload that takes too long to read is named, and the others are still compared", async (t) => {
  const { organiser, send } = await startCopying(t, ["ana", "bor", "cene"]);
  const { id } = await send("cene", "a.py", '"\\'.repeat(120_000));
  await send("ana", "a.py", python.original);
  await send("bor", "a.py", python.copy);
  // One comparison runs at a time.
  const responses = await Promise.all([1, 2].map(() => organiser.request(`/api/v1/contests/${contestId}/similar`)));
  const [{ json: found }, busy] = responses.sort((a, b) => a.status - b.status);
  assert.deepEqual([namesOf(found), found.unread.map(({ attempt }) => attempt), busy.status], [["ana bor"], [id], 503]);
});

test("each language's names and comments are seen through", async () => {
  const languages = { java: "Reference.java", csharp: "reference.cs", go: "reference.go", javascript: "reference.js", kotlin: "reference.kt", pascal: "reference.pas", rust: "reference.rs", unknown: "reference.c" };
  for (const [language, name] of Object.entries(languages)) {
    const original = readFileSync(join(root, "client/solutions/triangulation/accepted", name), "utf8");
    const copy = original.replace(/\b[a-z]\b/g, "$&_copied").replaceAll("\n", " // if mine, then 1\n");
    assert.notEqual(copy.replaceAll(" // if mine, then 1", ""), original);
    assert.deepEqual(await pairsAmong(language, [original, copy]), [[0, 1]], language);
  }
});
