// Where results go: the log, results.jsonl and `parley-server results`.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { heptagon, resign, win } from "./support/moves.mjs";
import { parleyServer, temporaryFolder } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";

async function serverWithResults(t) {
  const server = await startServer(t);
  const [ana, bor] = [await server.guest("ana"), await server.guest("bor")];
  const verdicts = [await win(ana), await resign(ana, { task: "cards" }), await win(bor)];
  return { server, ids: verdicts.map((verdict) => verdict.id) };
}

test("each session has one line in the log and one in results.jsonl", async (t) => {
  const { server, ids } = await serverWithResults(t);
  const log = (await server.stop()).stderr.split("\n");
  const rows = await server.results();
  assert.deepEqual(rows.map((row) => row.id), ids);
  assertHas(rows[0], { user: "ana", task: "triangulation", verdict: "accepted", score: 100 });
  assertHas(rows[0], { queries: 1, calls: { query: 1 }, trust: "remote" });

  const lines = readFileSync(join(server.data, "results.jsonl"), "utf8").trimEnd().split("\n");
  assert.deepEqual(lines.map((line) => JSON.parse(line)), rows);
  for (const row of rows) {
    for (const time of [row.started_at, row.ended_at]) {
      assert.match(time, /^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
      assert(Math.abs(Date.now() - Date.parse(time)) < 600_000, time);
    }
    const logged = log.filter((line) => line.includes(row.id));
    assert.equal(logged.length, 1);
    for (const part of [row.user, row.task, row.verdict, row.score.toFixed(2), "quer"]) {
      assert(logged[0].includes(part), `${part} is not in: ${logged[0]}`);
    }
  }
});

test("results are filtered while the server runs", async (t) => {
  const { server, ids } = await serverWithResults(t);
  for (const [flags, expected] of [
    ["--user ana", [0, 1]],
    ["--task triangulation", [0, 2]],
    ["--verdict abandoned", [1]],
    ["--last 2", [1, 2]],
    ["--user ana --verdict accepted --last 1", [0]],
    ["--user %", []],
  ]) {
    const rows = await server.results(...flags.split(" "));
    assert.deepEqual(rows.map((row) => ids.indexOf(row.id)), expected, flags);
  }
});

test("names stay text in a spreadsheet", async (t) => {
  const server = await startServer(t);
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)"];
  for (const name of [...formulas, 'Čeh, "Žiga"']) await win(await server.guest(name));
  const [header, ...rows] = (await server.resultsText("--format", "csv")).trimEnd().split("\n");
  for (const column of ["user", "task", "verdict", "score", "queries"]) {
    assert(header.includes(column), column);
  }
  for (const [i, name] of formulas.entries()) assert(rows[i].includes(`'${name}`), rows[i]);
  assert(rows[4].includes('"Čeh, ""Žiga"""'), rows[4]);
});

test("a client's text cannot steer a terminal or forge a log line", async (t) => {
  const server = await startServer(t);
  const message = "\u001b[2J\nforged\u009b";
  await resign(await server.guest(), heptagon, { message });
  assertHas((await server.results())[0], { message });
  for (const output of [await server.resultsText(), (await server.stop()).stderr]) {
    for (const bad of ["\u001b", "\nforged", "\u009b"]) assert(!output.includes(bad), output);
  }
});

test("a mistyped folder or verdict is an error, not an empty list", async (t) => {
  const { server } = await serverWithResults(t);
  const missing = join(temporaryFolder(t), "mistyped");
  for (const flags of [["--data", missing], ["--data", server.data, "--verdict", "mistyped"]]) {
    const { status, stderr } = await parleyServer(["results", ...flags]);
    assert.equal(status, 2);
    assert.match(stderr, /mistyped/);
  }
  assert(!existsSync(missing));
});
