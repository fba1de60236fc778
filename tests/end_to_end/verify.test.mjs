// `parley-server verify` passes every honest record, and names what was altered.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { startContest } from "./support/contest.mjs";
import { heptagon, range, resign, win } from "./support/moves.mjs";
import { playJson } from "./support/play.mjs";
import { temporaryFolder } from "./support/programs.mjs";
import { someCases, triangulator } from "./support/ranked.mjs";
import { startServer } from "./support/server.mjs";
import { cases } from "./support/solutions.mjs";
import { reaching, runSql, upload } from "./support/uploads.mjs";
import { assertVerified, verify } from "./support/verify.mjs";

const adversary = { task: "triangulation", params: { n: 9 }, options: { adversary: true } };
const query = (...args) => ({ type: "call", function: "query", args });
const answer = (value) => ({ type: "return", value });

async function verdictOf(client) {
  while (true) {
    const message = await client.next();
    assert.notEqual(message.type, "error", message.message);
    if (message.type === "verdict") return message;
  }
}

async function playMoves(client, choice, moves) {
  const { session } = await client.start(choice);
  for (const move of moves) client.sendRaw({ session, ...move });
  return verdictOf(client);
}

test("honest records of every kind have no difference", async (t) => {
  const { server, setClock, users, organiser } = await startContest(t, { judges: 1 });
  const client = await server.guest();
  for (const [verdict, choice, ...moves] of [
    ["partial", heptagon, ...Array(8).fill(query(0, 2)), answer(12)],
    ["wrong_answer", heptagon, answer(13)],
    ["query_limit", heptagon, ...Array(15).fill(query(0, 2))],
    ["invalid_call", heptagon, query(0, 7)],
    ["invalid_call", heptagon, query(2.5, "3")],
    ["invalid_call", heptagon, query(2 ** 63, null)],
    ["invalid_call", heptagon, query(...range(40))],
    ["invalid_call", heptagon, { ...query(), function: "ž\u001b".repeat(50) }],
    ["invalid_call", heptagon, answer()],
    ["invalid_call", heptagon, answer([12])],
    ["wrong_answer", adversary, ...range(6).map((vertex) => query(0, vertex + 2)), answer(2)],
    ["abandoned", adversary, query(1, 3), { type: "resign" }],
    ["wrong_answer", heptagon, query(1, 5), { type: "resign", reason: "wrong_answer" }],
    ["wrong_answer", { task: "dashed-line" }, { type: "call", function: "forward", args: [1] }, answer(5)],
    ["runtime_error", { task: "cards" }, answer(), { type: "resign", reason: "runtime_error" }],
  ]) {
    assertHas(await playMoves(client, choice, moves), { verdict });
  }
  for (const task of ["cards", "dashed-line"]) await playJson(server.url, task, "--params", "{}");
  await playJson(server.url, "triangulation", "--params", '{"n":12}', "--adversary");

  const [host, partner] = [await server.guest("host"), await server.guest("partner")];
  host.send({ type: "start", session: 1, task: "cards", case: cases.cards, hand_over: "second" });
  partner.send({ type: "join", session: 1, code: (await host.next()).code });
  await partner.expect({ type: "joined" });
  host.send({ type: "return", session: 1 });
  await partner.expect({ type: "invoke" });
  partner.call(1, "guess", 6);
  assertHas(await verdictOf(host), { verdict: "accepted" });

  await users.ana.play({ indexes: someCases(3, 2) });
  const failing = triangulator("if (n == 5) abort(); if (n == 6) exit(0); if (n == 7) query(0, n);");
  assert.equal((await organiser.judged(await users.bor.upload(failing))).cases.length, 40);
  await reaching("done", server, await upload(server, { name: "guest" }));

  await client.start(heptagon);
  setClock(11);
  assertHas(await verdictOf(client), { verdict: "time_limit" });
  host.newSession();
  await host.start(heptagon);
  host.dispose();
  await eventually(async () => (await server.results("--user", "host")).length === 2, "the abandoned session");
  await assertVerified(server.data, (await server.results()).length);

  await client.start(adversary);
  await server.stop();
  const rows = await server.results();
  assertHas(rows.at(-1), { verdict: "judge_error" });
  await assertVerified(server.data, rows.length);
});

test("an altered record is named, with the field and both values", async (t) => {
  const server = await startServer(t);
  const client = await server.guest();
  const [won, resigned] = [await win(client), await resign(client)];
  const opposed = await playMoves(client, adversary, [query(0, 2), answer(2)]);
  await server.stop();
  const altered = async (script) => {
    const data = temporaryFolder(t);
    cpSync(server.data, data, { recursive: true });
    await runSql(data, script);
    return verify(data);
  };

  const fan = (n) => `'${JSON.stringify({ n, diagonals: range(n - 3).map((i) => [0, i + 2]) })}'`;
  for (const [{ id }, change, finding] of [
    [won, "score = 99.5", /^score: stored 99.5, but the rules give 100$/],
    [won, "verdict = 'partial'", /^verdict: stored "partial", but the rules give "accepted"$/],
    [won, "queries = 0", /^queries: stored 0, but the rules give 1$/],
    [won, `calls = '{"query":2}'`, /^calls: stored {"query":2}, but the rules give {"query":1}$/],
    [won, `transcript = replace(transcript, '"value":1}', '"value":0}')`, /^transcript\[1\]: stored .*"value":0.* give .*"value":1/],
    [won, `transcript = replace(transcript, '"value":12', '"value":13')`, /^verdict: stored "accepted", .* "wrong_answer"$/],
    [won, `transcript = replace(transcript, '}]', '},{"type":"return"}]')`, /^transcript\[3\]: stored .* give nothing$/],
    [won, `whole_case = ${fan(7)}`, /^transcript\[1\]: stored .*"value":1.* give .*"value":0/],
    [won, `whole_case = '{"n":7}'`, /^case: the rules refuse it .*diagonals/],
    [won, "transcript = 'nonsense'", /^record: it cannot be read/],
    [won, "calls = '[1]'", /^record: it cannot be read/],
    [resigned, `whole_case = ${fan(7)}`, /^answer: stored "\(1,5\).* give "\(0,3\)/],
    [resigned, "verdict = 'accepted'", /^verdict: stored "accepted", but the rules give "abandoned"$/],
    [resigned, "score = 100", /^score: stored 100, but the rules give 0$/],
    [opposed, `whole_case = ${fan(9)}`, /^case: stored {.*\[0,2\].* give {/],
  ]) {
    const { status, stdout, stderr } = await altered(`UPDATE sessions SET ${change} WHERE id = '${id}';`);
    const lines = stdout.trimEnd().split("\n");
    assert.deepEqual([status, lines.pop()], [1, "Checked 3 sessions: 1 differs."], `${change}: ${stdout}${stderr}`);
    assert(lines.every((line) => line.startsWith(`session ${id} `)), stdout);
    assert.match(lines[0].slice(`session ${id} `.length), finding);
  }

  assertHas(await altered("UPDATE sessions SET task = 'guess' WHERE number = 1; UPDATE sessions SET task_version = 0 WHERE number = 2;"), {
    status: 0,
    stdout: `Checked 1 session: none differs.
Could not check 1 session of guess, which is not a built-in task.
Could not check 1 session of version 0 of triangulation, since this Parley has version 1.\n`,
  });
});
