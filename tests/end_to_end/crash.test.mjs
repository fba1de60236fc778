// A busy contest whose server is killed 100 times. CRASH_SEED picks other moments.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chanceFrom } from "./support/chance.mjs";
import { assertHas, eventually } from "./support/checks.mjs";
import { contestMinutes, contestPath, startContest } from "./support/contest.mjs";
import { range, resign, win } from "./support/moves.mjs";
import { descendantsOf, isRunning } from "./support/processes.mjs";
import { rowOf, someCases, triangulator } from "./support/ranked.mjs";
import { select } from "./support/uploads.mjs";
import { assertVerified } from "./support/verify.mjs";

const kills = 100;
// The queue is emptied so often, since an upload that has seen ten crashes is a judge_error.
const killsBetweenRests = 9;
const seed = process.env.CRASH_SEED ?? "crash";
const usernames = range(12).map((index) => `pupil${index}`);

// The largest n that an upload solves, by its score. Its child would never end by itself.
const reachFor = { 10: 5, 30: 9, 100: 100 };
const sourceFor = (score, tag) => `// ${tag} ${score}\n${triangulator(`if (n > ${reachFor[score]}) answer = 0; if (fork() == 0) pause();`)}`;

const isUnique = (values) => new Set(values).size === values.length;
const textOf = (value) => JSON.stringify(value);

// The people of the contest, and all that the server has told them.
class Room {
  verdicts = [];
  reports = [];
  scores = new Map(); // what each remote attempt is worth if it is finished, by id
  receipts = [];
  seenResults = [];
  questions = [];
  acts = [];
  extensionsSent = 0;
  #tags = 0;

  constructor(contest) {
    Object.assign(this, contest);
    for (const person of [...Object.values(this.users), this.spectator]) {
      const connect = person.connect.bind(person);
      person.connect = async () => {
        const client = await connect();
        client.socket.on("message", (data) => this.#hear(person, JSON.parse(data)));
        return client;
      };
    }
  }

  #hear(person, { type, session, suite, ...fields }) {
    if (type === "verdict") this.verdicts.push(fields);
    if (type === "suite_started") this.scores.set(fields.id, person.plannedScore);
    if (type === "suite_result") this.reports.push({ person, report: fields });
    assert.notEqual(type, "error", `${session ?? suite}: ${fields.message}`);
  }

  async #act(action, fields) {
    this.acts.push({ action, ...fields, sentence: await this.organiser.act(action, fields) });
  }

  async practise(chance) {
    const client = await this.spectator.connect();
    for (let left = 10; left > 0; --left) await chance.pick([win, resign])(client);
    client.dispose();
  }

  async playRanked(chance, names) {
    const person = this.users[chance.pick(names)];
    const [visible, hidden] = [1 + chance.below(9), chance.below(9)];
    person.plannedScore = 2.5 * (visible + hidden);
    await person.play({ indexes: someCases(visible, hidden) });
  }

  async upload(chance) {
    const score = Number(chance.pick(Object.keys(reachFor)));
    const person = this.users[chance.pick(usernames.slice(4))];
    this.receipts.push(await person.upload(sourceFor(score, ++this.#tags)));
  }

  async talk(chance) {
    const text = `question ${++this.#tags}`;
    const { id } = await this.users[chance.pick(usernames)].get(`${contestPath}/messages`, { json: { text } });
    this.questions.push({ id, text });
    await this.#act("answer", { question: id, text: `answer ${++this.#tags}` });
    await this.#act("announce", { text: `announcement ${++this.#tags}` });
    ++this.extensionsSent;
    await this.#act("extend", { minutes: 1 });
  }

  rejudge(chance) {
    return this.#act("rejudge", { attempt: chance.pick(this.receipts).id });
  }

  async unjudged() {
    return (await select(this.server.data, "SELECT id FROM attempts WHERE state IN ('queued', 'finishing')")).flat();
  }

  async rest() {
    for (const id of await this.unjudged()) this.seenResults.push(await this.organiser.judged({ id }));
  }
}

// Kills the server, and gives the number of its processes that had to die with it.
async function kill(server) {
  const processes = descendantsOf(server.pid);
  const { signal, stderr } = await server.kill();
  assert.equal(signal, "SIGKILL", stderr);
  assert.doesNotMatch(stderr, /^\S+ \S+ (error|critical) /m);
  await eventually(() => !processes.some(isRunning), `the end of the processes ${processes}`);
  server.port = 0; // its old one may be taken meanwhile
  return processes.length;
}

async function liveAndDie(room, life) {
  const chance = chanceFrom(`${seed}/${life}`);
  const failures = [];
  let isKilled = false;
  const attempt = (work) => work().catch((failure) => isKilled || failures.push(failure));
  const repeat = (name, work) => attempt(async () => {
    const own = chanceFrom(`${seed}/${life}/${name}`);
    for (; !isKilled; await sleep(own.below(60))) await work(own);
  });
  const delayMs = chance.below(400);
  // A server's first receipt waits for the trial of its language, which outlasts most lives.
  const uploads = chance.below(5) === 0;
  if (uploads) await room.upload(chance);
  const justBeforeTheKillMs = Math.max(0, delayMs - chance.below(40));
  const busy = [
    repeat("practice", (own) => room.practise(own)),
    repeat("ranked", (own) => room.playRanked(own, usernames.slice(0, 3))),
    repeat("more ranked", (own) => room.playRanked(own, usernames.slice(3, 6))),
    repeat("talk", (own) => room.talk(own)),
    uploads && attempt(() => sleep(justBeforeTheKillMs).then(() => isKilled || room.upload(chance))),
    chance.below(20) === 0 && room.receipts.length > 0 && attempt(() => room.rejudge(chance)),
  ];
  await sleep(delayMs);
  // On a slow machine, these kills too must come while uploads run, and between their stages.
  const last = life % 5 === 0 && room.receipts.at(-1);
  if (last) {
    await eventually(async () => {
      const { state, progress } = await room.organiser.attempt(last);
      return ["finishing", "done"].includes(state) || (life % 10 === 0 && progress > 0);
    }, "an upload to run");
  }
  isKilled = true;
  const processes = await kill(room.server);
  await Promise.all(busy);
  assert.deepEqual(failures, []);
  return processes;
}

async function dieWhileStarting(server, life) {
  const starting = server.start().catch(() => {});
  await sleep(chanceFrom(`${seed}/${life}`).below(60));
  const processes = await kill(server);
  await starting;
  server.port = 0;
  return processes;
}

async function assertSessionsKept({ server, verdicts }, rows) {
  assert(isUnique(verdicts.map(({ id }) => id)));
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const verdict of verdicts) {
    assertHas(byId.get(verdict.id), verdict.hidden ? { id: verdict.id, index: verdict.index, score: 100 } : verdict);
  }
  assert(isUnique(rows.filter((row) => row.attempt && row.trust === "remote").map((row) => `${row.attempt} ${row.index}`)));

  // The file may lack the last sessions before a crash, but not one whose verdict was sent.
  const lines = readFileSync(join(server.data, "results.jsonl"), "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));
  for (const line of lines) assert.deepEqual(line, byId.get(line.id));
  const listed = new Set(lines.map(({ id }) => id));
  assert.equal(listed.size, lines.length);
  assert.deepEqual(verdicts.filter(({ id }) => !listed.has(id)), []);
}

async function assertTalkKept({ server, organiser, questions, acts, extensionsSent }, sentences) {
  const messages = await select(server.data, "SELECT id, question, answer FROM messages");
  assert(isUnique(messages.map(([, question, answer]) => question || answer)));
  const byId = new Map(messages.map(([id, question, answer]) => [id, { question, answer }]));
  for (const { id, text } of questions) assertHas(byId.get(id), { question: text });
  const answers = new Set(messages.map(([, , answer]) => answer));
  for (const { action, text, sentence } of acts) {
    if (text) assert(answers.has(text), text);
    assert(sentences.includes(sentence), `${action}: ${sentence}`);
  }
  // An act and its line in the list of acts are stored together, or not at all.
  assert.equal(sentences.filter((sentence) => /^(announced|answered)/.test(sentence)).length, messages.filter(([, , answer]) => answer).length);
  const extensions = sentences.filter((sentence) => sentence.startsWith("changed everyone's time")).length;
  assert(extensions >= acts.filter(({ minutes }) => minutes).length && extensions <= extensionsSent);
  const { start, end } = await organiser.contest();
  assert.equal(Date.parse(end) - Date.parse(start), (contestMinutes + extensions) * 60_000);
}

// Gives the score of each upload, by id. One whose receipt was lost in a kill counts too.
async function assertUploadsJudgedOnce({ server, organiser, receipts, seenResults }, rows, sentences) {
  const sources = await select(server.data, "SELECT attempt, text FROM sources");
  assert(isUnique(sources.map(([, text]) => text)));
  const scores = new Map(sources.map(([id, text]) => [id, Number(text.split(/\s/)[2])]));
  for (const receipt of receipts) assertHas(await organiser.attempt(receipt), { ...receipt, state: "done" });
  for (const [id, score] of scores) {
    const { earlier = [], ...latest } = await organiser.attempt({ id });
    const reports = [...earlier, latest];
    const rejudgings = sentences.filter((sentence) => sentence.startsWith("queued 1 ") && sentence.includes(id));
    assert.deepEqual(reports.map((report) => report.score), Array(1 + rejudgings.length).fill(score), id);
    assert.equal(rows.filter(({ attempt }) => attempt === id).length, 40 * reports.length);
    if (earlier.length > 0) continue;
    for (const seen of seenResults.filter((result) => result.id === id)) assert.equal(textOf(seen.cases), textOf(latest.cases));
  }
  return scores;
}

async function assertStandingsAgree({ server, organiser, reports, scores }, uploadScores) {
  for (const { person, report } of reports) assertHas(await person.attempt(report), { ...report, state: "done" });
  const attempts = await select(server.data, "SELECT id, user, state, (SELECT count(*) FROM judgings WHERE attempt = id) FROM attempts");
  const stored = new Set(attempts.map(([id]) => id));
  assert.deepEqual([...scores.keys()].filter((id) => !stored.has(id)), []);
  for (const [id, , state, judgings] of attempts.filter(([id]) => !uploadScores.has(id))) {
    assert.deepEqual([state, judgings], state === "done" ? ["done", 1] : ["interrupted", 0], id);
  }
  const standings = await organiser.standings();
  for (const username of usernames) {
    const own = attempts.filter(([, user, state]) => user === username && state === "done");
    const score = Math.max(0, ...own.map(([id]) => uploadScores.get(id) ?? scores.get(id)));
    assertHas(rowOf(standings, username).tasks[0], { score, attempts: own.length, pending: 0 });
  }
}

test(`${kills} kills of a busy contest lose nothing that was acknowledged, and count nothing twice`, async (t) => {
  const tasks = [{ id: "triangulation", attempts: 1000 }];
  const room = new Room(await startContest(t, { contest: { tasks }, usernames, judges: 1 }));
  const { server } = room;
  let killsWithProcesses = 0;
  for (let life = 1; life <= kills; ++life) {
    room.setClock(life);
    const diesEarly = life % 11 === 0 && life % killsBetweenRests !== 0;
    if (life > 1 && !diesEarly) await server.start();
    if (life % killsBetweenRests === 0) await room.rest();
    if (await (diesEarly ? dieWhileStarting(server, life) : liveAndDie(room, life))) ++killsWithProcesses;
  }
  await server.start();
  await room.rest();

  const counts = { killsWithProcesses };
  for (const kind of ["verdicts", "reports", "receipts", "questions", "acts"]) counts[kind] = room[kind].length;
  t.diagnostic(textOf(counts));
  assert(Object.values(counts).every((count) => count > 0));

  const rows = await server.results();
  const sentences = (await select(server.data, "SELECT act FROM acts")).flat();
  await assertSessionsKept(room, rows);
  await assertTalkKept(room, sentences);
  await assertStandingsAgree(room, await assertUploadsJudgedOnce(room, rows, sentences));
  await assertVerified(server.data, rows.length);
});
