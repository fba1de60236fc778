// The pages know, and so can translate, all that the server says to a student.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { contestId, contestPath, startContest } from "./support/contest.mjs";
import { heptagon, heptagonAnswer, taskIds } from "./support/moves.mjs";
import { notForStudents } from "./support/not_for_students.mjs";
import { plainPackage, writePackage } from "./support/packages.mjs";
import { fromServer, grammar, recogniser, spellingsOf, translator, translatorOf } from "./support/server_sentences.mjs";
import { cases } from "./support/solutions.mjs";
import { tasksOfEachType } from "./support/student_tasks.mjs";

const recognise = recogniser(grammar);

function shownIn(language, text, catalogue = {}) {
  translator.value = translatorOf(language, new Map(Object.entries(catalogue)));
  return fromServer(text);
}

const valuesIn = ({ values }) => Object.values(values).flatMap((value) => (typeof value === "object" ? valuesIn(value) : value));

// No prose may be left over in a value, except for what a compiler, a program or a package said.
function assertKnown(text, quoted = /^$/) {
  const found = recognise(text.trimEnd(), "sentence");
  assert(found, `client/web/src/core/server_sentences.ts lacks: ${text}`);
  assert.deepEqual(valuesIn(found).filter((value) => /[a-z]{2} [a-z]+ [a-z]{2}/.test(value) && !quoted.test(value)), [], text);
}

test("a sentence is translated whole, with its counts, and other text is left alone", () => {
  const catalogue = {
    "T allows only {guesses, plural, one {# guess} other {# guesses}}; {answer}": "{answer}: {guesses, plural, one {# tip} few {# tipy} other {# tipov}}",
    "card {card} was at position {position} after {swaps, plural, one {# swap} other {# swaps}}": "{card} na {position}, {swaps, plural, one {# výmena} other {# výmen}}",
    "the program failed with exit status {status}: {crash}": "kód {status}: {crash}",
    "no move came within the move deadline of {seconds, number} s": "{seconds, number} s bez ťahu",
    "the output is right": "správne",
  };
  const shown = (text) => shownIn("sk", text, catalogue);
  assert.equal(shown("guess 4: T allows only 3 guesses; card 7 was at position 6 after 1 swap"), "guess 4: 7 na 6, 1 výmena: 3 tipy");
  assert.equal(shown("no move came within the move deadline of 0.25 s"), "0,25 s bez ťahu");
  assert.equal(shown("the output is right (score 1e-07)"), "správne (score 1e-07)");
  for (const own of ["the output is right", "{status} <b>'{' $&"]) {
    assert.equal(shown(`the program failed with exit status 1: ${own}`), `kód 1: ${own}`);
  }
  for (const text of ["", "the output is right, but late", "guess 4: T allows only 3 guesses; oh", "no move came within the move deadline of 0.0001 s"]) {
    assert.equal(shown(text), text);
  }
  assert.equal(shownIn("en", "at most 5000 calls are allowed, of all functions together"), "at most 5000 calls are allowed, of all functions together");
  assert.equal(shownIn("en", "your time in friday is over; leave out the contest to practise"), "your time in friday is over; you can still practise");
});

test("text that could be read in very many ways is given up on", () => {
  for (const text of ["a 1: ".repeat(700), `${"a is b and ".repeat(350)}c`, `x${" (score 1)".repeat(390)}!`, `length 1, heading 2: ${"1 extra pixel: a; ".repeat(200)}x`]) {
    assert.equal(recognise(text, "sentence"), undefined);
  }
});

// Each string literal of the C++ that has words, but for generated code and HTTP headers. What is
// thrown or logged is for organisers.
function sentencesIn(source) {
  const token = /\/\/.*|R"(\w*)\([^]*?\)\1"|\b(?:throw|spdlog::\w+)\b(?:"(?:\\.|[^"\\])*"|[^;])*|'\\?.'|((?:"(?:\\.|[^"\\\n])*"\s*)+)/g;
  return [...source.matchAll(token)]
    .map((match) => match[2]?.trim().replace(/(?<!\\)"\s+"/g, "").slice(1, -1).replaceAll('\\"', '"') ?? "")
    .filter((text) => /[a-z]{2}[,:;]? [a-z]{2}/.test(text) && !/\\n|[a-z]=|-src /.test(text));
}

test("each sentence in the server's source is known, or is listed as not for students", () => {
  const root = new URL("../../server/", import.meta.url);
  const known = spellingsOf(Object.values(grammar).flat()).map(({ parts }) => parts.map((part) => (typeof part === "string" ? part : "{}")).join(""));
  const isKnown = (text) => {
    const pieces = text.split(/= \{\{.*\}\}|\{[^{}]*\}/).map((piece) => piece.trim());
    const endIn = (spelling) => pieces.reduce((at, piece) => (at < 0 || !spelling.includes(piece, at) ? -1 : spelling.indexOf(piece, at) + piece.length), 0);
    return known.some((spelling) => endIn(spelling) >= 0);
  };
  const unknown = [];
  for (const file of readdirSync(root, { recursive: true }).filter((name) => /\.[ch]pp$/.test(name))) {
    if (notForStudents.files.some((start) => file.startsWith(start))) continue;
    const exempt = notForStudents.sentences[file] ?? [];
    const texts = sentencesIn(readFileSync(new URL(file, root), "utf8"));
    unknown.push(...texts.filter((text) => !isKnown(text) && !exempt.some((part) => text.includes(part))).map((text) => `${file}: ${text}`));
  }
  for (const file of readdirSync(new URL("languages", root)).filter((name) => name.endsWith(".toml"))) {
    const explanations = readFileSync(new URL(`languages/${file}`, root), "utf8").matchAll(/', '([^'\n]*[a-z]{2} [^'\n]*)'\]/g);
    unknown.push(...[...explanations].map((match) => match[1].replace(/\\\d/g, "{}")).filter((text) => !isKnown(text)).map((text) => `${file}: ${text}`));
  }
  assert(unknown.length === 0, `add each to client/web/src/core/server_sentences.ts, or to support/not_for_students.mjs:\n${unknown.join("\n")}`);
});

const times = (count, move) => Array(count).fill(move);
const dashes = (length) => ({ task: "dashed-line", case: { length, heading: 90 } });
const cards = { task: "cards", case: { ...cases.cards, T: 2 } };

// A case, and its moves: [function, ...arguments], or ["return", value].
const games = [
  ...[heptagonAnswer, 0, 1, 3, 5, 49, "x", undefined].map((value) => [heptagon, ["return", value]]),
  ...[["peek"], ["query", 0], ["query", ...times(30, 0)], ["query", 0, 7], ["query", 0, 0.5]].map((move) => [heptagon, move]),
  [heptagon, ...times(8, ["query", 0, 3]), ["return", heptagonAnswer]],
  [heptagon, ...times(15, ["query", 0, 3])],
  [{ ...heptagon, options: { adversary: true } }, ["return", heptagonAnswer]],
  [cards, ["doSwap", 0, 52]],
  ...[0, 1].map((other) => [cards, ...times(2, ["doSwap", 0, other])]),
  ...[[["guess", 6]], times(3, ["guess", 0]), [["return"]]].map((moves) => [cards, ["return"], ...moves]),
  [dashes(0), ["forward", 0], ["return"]],
  [dashes(1), ["forward", 0], ["return"]],
  [dashes(3), ["forward", 3], ["return"]],
  [dashes(23), ["back", 9], ["return"]],
  [dashes(99), ["return"]],
  [dashes(1), ...times(11, ["forward", 2000])],
  [dashes(1), ...times(5001, ["penUp"])],
];

const mainOf = (body) => ({ "a.c": `#include <stdio.h>\n#include <stdlib.h>\nint main() { ${body} }` });
const python = (text) => ({ "a.py": text });

// A task, files, and their verdict.
const uploads = [
  ["triangulation", { "a.c": "int other;" }, "compile_error"],
  ["triangulation", python("def solve(n):\n    exit()"), "wrong_answer"],
  ["total", mainOf(""), "compile_error"],
  ["total", { "a.c": "int other;" }, "compile_error"],
  ["sum", { "a.c": "int other;" }, "compile_error"],
  ["sum", python("("), "compile_error"],
  ["sum", mainOf("abort();"), "runtime_error"],
  ["sum", python("1 // 0"), "runtime_error"],
  ["sum", python("[0] * 2**40"), "memory_limit"],
  ["sum", python("while True: print('x' * 9999)"), "output_limit"],
  ["sum", python("while True: pass"), "time_limit"],
  ["sum", python("pass"), "wrong_answer"],
  ["files", python("pass"), "wrong_answer"],
  ["guess", python("input()\ninput()"), "idle"],
  ["talk", python("exit(3)"), "runtime_error"],
  ["outputs", { "output_001.txt": "1\n" }, "wrong_answer"],
  ...Object.entries(tasksOfEachType).map(([id, { wrong }]) => [id, wrong]),
];

test("what a real server says to a student is known", async (t) => {
  const sum = plainPackage({ "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits:\n  time_limit: 0.5\n" });
  const packages = [["sum", sum], ...Object.entries(tasksOfEachType).map(([id, { files }]) => [id, files])];
  const args = packages.flatMap(([id, files]) => ["--task", writePackage(t, files, id)]);
  const contest = { tasks: [{ id: "cards", attempts: 1 }] };
  const { server, users, spectator, setClock } = await startContest(t, { contest, args, judges: 1, usernames: ["ana"] });
  const { ana } = users;
  const filesOf = (files) => Object.entries(files).map(([name, text]) => ({ name, text }));

  await t.test("of each task", async () => {
    for (const id of [...taskIds, ...packages.map(([name]) => name)]) {
      const { title, roles, groups, options, why_not: whyNot = {} } = await ana.get(`/api/v1/tasks/${id}`);
      const summaries = [...roles.flatMap(({ entry, calls }) => [entry, ...calls]), ...groups, ...options].map(({ summary }) => summary);
      const texts = [...(taskIds.includes(id) ? [title] : []), ...summaries, ...Object.values(whyNot)];
      for (const text of texts.filter((one) => /[a-z]{3}/.test(one ?? ""))) assertKnown(text);
    }
  });

  await t.test("of each way to end a built-in task, and it is put together again as it was", async () => {
    const client = await server.guest();
    for (const [choice, ...moves] of games) {
      const { session } = await client.start(choice);
      for (const [name, ...values] of moves) {
        client.sendRaw(name === "return" ? { type: "return", session, value: values[0] } : { type: "call", session, function: name, args: values });
      }
      let last;
      do last = await client.next();
      while (last.type !== "verdict");
      for (const text of [last.message, (await server.get(`/api/v1/sessions/${last.id}`)).answer]) {
        assertKnown(text);
        assert.equal(shownIn("en-GB", text).replace(/,(?=\d{3})/g, ""), text);
      }
    }
  });

  await t.test("of each verdict of an upload, and of each type of task", async () => {
    for (const [task, files, verdict] of uploads) {
      const receipt = await ana.upload("", { task, contest: undefined, files: filesOf(files) });
      const attempt = await ana.judged(receipt);
      if (verdict) assert.equal(attempt.verdict, verdict, JSON.stringify(files));
      const texts = [attempt, ...attempt.cases].filter((result) => result.message && !result.team_message?.includes("not the number")).map(({ message }) => message);
      for (const text of [...texts, ...(receipt.notes ?? [])]) assertKnown(text, /Error/);
    }
  });

  await t.test("of each common refusal", async () => {
    const ranked = (person, fields) => person.post("", { task: "cards", ...fields });
    const practice = (fields) => ana.post("", { contest: undefined, ...fields });
    const asks = [
      ...times(12, () => server.request("/api/v1/login", { json: { username: "nobody", password: "wrong" } })),
      ...["history", "me", "attempts/none", "sessions/none", "tasks/none", "contests/none", "tasks/cards/statements/fr"].map((path) => () => spectator.request(`/api/v1/${path}`)),
      () => server.request("/api/v1/me", { headers: { authorization: "Bearer old" } }),
      () => spectator.post("", { contest: undefined, name: "ana" }),
      ...[{}, { "a.txt": "" }, { "a/b.c": "" }, { "a.c": "", "b.py": "" }, { "a.c": "x".repeat(2 ** 19) }].map((files) => () => practice({ files: filesOf(files) })),
      () => practice({ task: "outputs", files: filesOf({ "output_009.txt": "" }) }),
      () => ranked(spectator),
      () => ranked(ana, { task: "sum" }),
      () => ana.upload("", { task: "cards" }).then(() => ranked(ana)),
      ...[spectator, ana].flatMap((person) => ["messages", "begin", "finish"].map((path) => () => person.request(`${contestPath}/${path}`, { json: { text: "" } }))),
      ...[-5, 200].map((minute) => () => (setClock(minute), ranked(ana, { contest: contestId }))),
    ];
    for (const ask of asks) {
      const { status, json, text } = await ask();
      assert(status >= 400, `${ask}: ${text}`);
      assert.notEqual(json.message, "there is nothing at this address", String(ask));
      assertKnown(json.message);
    }
  });
});
