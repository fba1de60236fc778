// Every audience asks every route and sends every message, in every phase. Each kind of secret has a
// canary, and an audience must meet exactly the canaries that the table gives it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/checks.mjs";
import { contestId, contestPath, contestToml, startContest } from "./support/contest.mjs";
import { heptagon, heptagonAnswer } from "./support/moves.mjs";
import { problemYaml, testData, writePackage } from "./support/packages.mjs";
import { root } from "./support/programs.mjs";
import { someCases, triangulator } from "./support/ranked.mjs";
import { routesInSource } from "./support/routes.mjs";
import { select } from "./support/uploads.mjs";

// Guest, Outsider (an account that is no contestant), Author, Rival, and the organiser (Coach).
const everyone = "GOARC";

const handout = { upcoming: "C", running: everyone, otherUpcoming: "ARC", otherRunning: everyone };
const secretCase = { upcoming: "C", over: "AC", otherUpcoming: "C", otherOver: "AC" };

// Who meets a canary, from each phase on. Before the first that is named, nobody does.
const table = {
  builtInStatement: { upcoming: "C", running: everyone },
  packageId: { upcoming: "C", running: everyone }, // a contest that has begun lists its tasks
  title: handout,
  statement: handout,
  pdf: handout,
  picture: handout,
  attachment: handout,
  sample: handout,

  secretInput: secretCase,
  openedInput: { over: everyone, otherUpcoming: "", otherOver: everyone }, // of a package with open_cases
  teamMessage: { running: "AC", shared: everyone },
  judgeMessage: { upcoming: "C" },
  answerFile: secretCase,
  validatorSource: {},
  filedSolution: {},

  visibleCase: { running: "C", over: "AC", shared: everyone },
  hiddenCase: { running: "C", over: "AC", shared: everyone },
  hiddenCaseId: { running: "C", over: "AC", shared: everyone },
  debugOutput: { running: "C", over: "AC", shared: everyone },
  hiddenRemoteResult: { running: "C", over: "AC" },
  rankedSource: { running: "AC", shared: everyone },
  coachsSource: { upcoming: "C", shared: everyone, otherUpcoming: "C", otherOver: everyone },
  practiceRecord: { running: "AC" },
  hiddenPoints: { running: "C", over: "AC", revealed: everyone },
  pointsAfterFreeze: { frozen: "AC", revealed: everyone },

  privateQuestion: { running: "AC" },
  logOfActs: { upcoming: "C" },
  outsidersName: { upcoming: "OC" },
  passwordHash: {},
  token: {},
  rankedKey: {},
};

// Most canaries are their own names. Those that the server makes are added as they come to be.
const mark = (name) => `canary-${name}-`;
const knownCanaries = {
  ...Object.fromEntries(Object.keys(table).map((name) => [name, mark(name)])),
  builtInStatement: "A convex polygon has",
  packageId: "vault",
  hiddenPoints: /[:,](7|27)\.50?[,}]/,
  pointsAfterFreeze: /[:,](12|27)\.50?[,}]/,
  logOfActs: "added 3 accounts",
  outsidersName: "Pupil cene",
  passwordHash: "$argon2",
};

// It tells the case, hears a word, and passes that on to the team. It accepts only the sample.
const validator = String.raw`#include <stdio.h>
#include <string.h>
// ${mark("validatorSource")}
int main(int count, char** args) {
  char word[200] = "", path[999];
  fscanf(fopen(args[1], "r"), "%199s", word);
  int is_sample = strstr(word, "sample") != NULL;
  puts(word);
  fflush(stdout);
  scanf("%199s", word);
  sprintf(path, "%s/teammessage.txt", args[3]);
  fputs(word, fopen(path, "w"));
  sprintf(path, "%s/judgemessage.txt", args[3]);
  fputs("${mark("judgeMessage")}", fopen(path, "w"));
  return is_sample ? 42 : 43;
}
`;

// It copies its case to its debug output, and says a word.
const telltale = (word, comment = "") => String.raw`#include <stdio.h>
// ${comment}
int main() {
  char line[200] = "";
  scanf("%199s", line);
  fputs(line, stderr);
  puts("${word}");
  return 0;
}
`;

const packageWith = (secretInput) => ({
  "problem.yaml": problemYaml(mark("title"), "interactive"),
  "statement/problem.en.md": `${mark("statement")}\n\n![](dot.svg)\n`,
  "statement/problem.de.pdf": `%PDF-1.4 ${mark("pdf")}`,
  "statement/dot.svg": `<svg xmlns="http://www.w3.org/2000/svg"><title>${mark("picture")}</title></svg>`,
  "attachments/tool.txt": mark("attachment"),
  "output_validator/validator.c": validator,
  "submissions/wrong_answer/filed.c": telltale("no", mark("filedSolution")),
  ...testData({ "sample/1": [mark("sample")], "secret/1": [secretInput, mark("answerFile")] }),
});

const packageIds = ["vault", "opened"];
const taskIds = ["triangulation", ...packageIds, "no-such-task"];
const exportNames = ["standings.csv", "standings.json", "attempts.csv", "attempts.json", "sources.zip", "event-feed.ndjson"];
const packageUpload = (text, fields) => ({ task: "vault", files: [{ name: "a.c", text }], ...fields });

// The requests that a route gets, as [path, body, whether it must be refused]. One that would change
// what later ones see is sent only by those who must be refused.
function routeTable({ attempts, sessions, tryout, later, runs }, who, person) {
  const each = (values, path, json) => values.map((value) => [path.replace(/:\w+/, value), json]);
  const once = (path) => [[path]];
  const ofTasks = (query = "") => (path) => each(taskIds, path.replace(":language", "de") + query);
  const ofAttempts = (path) => each([...attempts, tryout.id, ...later.map(({ id }) => id)], path);
  const ofSessions = (path) => each([...sessions, tryout.cases[1].id, ...later.map(({ cases }) => cases.at(-1).id)], path);
  const ofContests = (path) => each([contestId, "saturday"], path);
  const refused = (allowed, values, json) => (path) => (allowed.includes(who) ? [] : each(values, path, json).map((request) => [...request, true]));
  const submission = (fields) => ({ name: "guest", files: [{ name: "a.c", text: "" }], ...fields });
  return {
    "GET /": once,
    "GET /healthz": once,
    "GET /metrics": once,
    "GET /ws": once,
    "GET /api/v1/judge": once,
    "GET /api/v1/server": once,
    "GET /api/v1/workers": once,
    "GET /api/v1/history": (path) => [[path], [`${path}?user=ana`, undefined, !"AC".includes(who)]],
    "GET /api/v1/me": once,
    "GET /api/v1/users": once,
    "GET /api/v1/tasks": once,
    "GET /api/v1/tasks/:id": ofTasks(),
    "GET /api/v1/tasks/:id/starters": ofTasks(),
    "GET /api/v1/tasks/:id/image": ofTasks("?name=dot.svg"),
    "GET /api/v1/tasks/:id/attachment": (path) => [...ofTasks("?name=tool.txt")(path), ...ofTasks("?name=../data/secret/1.in")(path)],
    "GET /api/v1/tasks/:id/statements/:language": (path) => each(taskIds, path.replace(":language", "en")),
    "GET /api/v1/tasks/:id/statements/:language/pdf": ofTasks(),
    "GET /api/v1/attempts/:id": ofAttempts,
    "GET /api/v1/attempts/:id/output": (path) => ofAttempts(`${path}?name=a.c`),
    "GET /api/v1/attempts/:id/plot": ofAttempts,
    "GET /api/v1/attempts/:id/source": ofAttempts,
    "GET /api/v1/sessions/:id": ofSessions,
    "GET /api/v1/sessions/:id/input": ofSessions,
    "GET /api/v1/sessions/:id/answer": ofSessions,
    "GET /api/v1/sessions/:id/replay": ofSessions,
    "GET /api/v1/library": (path) => [[path, undefined, who !== "C"]],
    "GET /api/v1/library/jobs/:job": refused("C", [tryout.job]),
    "GET /api/v1/library/tasks/:id/export": refused("C", taskIds),
    "GET /api/v1/seasons": once,
    "GET /api/v1/seasons/:season/standings": (path) => each(["2027"], `${path}?best=1`),
    "GET /api/v1/seasons/:season/standings.csv": (path) => [[path.replace(":season", "2027"), undefined, who !== "C"]],
    "GET /api/v1/seasons/:season/students/:username": (path) => each(["ana", "bor", "cene"], path.replace(":season", "2027")),
    "GET /api/v1/seasons/:season/tasks": (path) => [[`${path.replace(":season", "2027")}?contest=${contestId}`, undefined, who !== "C"]],
    "GET /api/v1/contests": once,
    "GET /api/v1/contests/:contest": ofContests,
    "GET /api/v1/contests/:contest/acts": ofContests,
    "GET /api/v1/contests/:contest/attempts": (path) => ofContests(`${path}?user=ana`),
    "GET /api/v1/contests/:contest/clocks": ofContests,
    "GET /api/v1/contests/:contest/file": ofContests,
    "GET /api/v1/contests/:contest/messages": ofContests,
    "GET /api/v1/contests/:contest/rejudge": (path) => [[path.replace(":contest", contestId), undefined, who !== "C"]],
    "GET /api/v1/contests/:contest/reveal": (path) => [[path.replace(":contest", contestId), undefined, who !== "C"]],
    "GET /api/v1/contests/:contest/similar": (path) => [[path.replace(":contest", contestId), undefined, who !== "C"]],
    "GET /api/v1/contests/:contest/standings": ofContests,
    "GET /api/v1/contests/:contest/status": ofContests,
    // No canary would show through the compression of a zip.
    "GET /api/v1/contests/:contest/export/:name": (path) =>
      exportNames.map((name) => [path.replace(":contest", contestId).replace(":name", name), undefined, who !== "C"]),
    "POST /api/v1/login": (path) => [[path, { username: person.username ?? "ana", password: person.password ?? "a guess" }]],
    "POST /api/v1/logout": refused("OARNC", [""], {}),
    "POST /api/v1/users": refused("C", [""], { username: "dana" }),
    "POST /api/v1/users/import": refused("C", [""], { text: "username\ndana\n" }),
    "POST /api/v1/users/:username/reset": refused("C", ["ana"], {}),
    "POST /api/v1/users/:username/revoke": refused("C", ["ana"], {}),
    "POST /api/v1/users/:username/rename": refused("C", ["ana"], { name: "Eva" }),
    "POST /api/v1/users/:username/move": refused("C", ["ana"], { groups: [] }),
    "POST /api/v1/users/:username/disable": refused("C", ["ana"], {}),
    "POST /api/v1/users/:username/enable": refused("C", ["ana"], {}),
    "POST /api/v1/users/:username/remove": refused("C", ["ana"], { erase: true }),
    "POST /api/v1/groups/reset": refused("C", [""], { group: "4a" }),
    "POST /api/v1/groups/move": refused("C", [""], { group: "4a", to: "5a" }),
    "POST /api/v1/library/tasks": (path) => refused("C", [""], {})(`${path}?name=a.zip`),
    "POST /api/v1/library/tasks/:id/check": refused("C", taskIds, {}),
    "POST /api/v1/library/tasks/:id/publish": refused("C", taskIds, {}),
    "POST /api/v1/library/tasks/:id/unpublish": refused("C", taskIds, {}),
    "POST /api/v1/library/tasks/:id/remove": refused("C", taskIds, {}),
    "POST /api/v1/contests": refused("C", [""], { toml: contestToml({ id: "sunday", tasks: [{ id: "no-such-task" }] }) }),
    "POST /api/v1/contests/:contest/acts": refused("C", [contestId], { action: "reveal" }),
    "POST /api/v1/contests/:contest/begin": refused("ARN", [contestId], {}),
    "POST /api/v1/contests/:contest/finish": refused("O", [contestId], {}),
    "POST /api/v1/contests/:contest/copy": refused("C", [contestId], { id: "sunday" }),
    "POST /api/v1/contests/:contest/delete": refused("C", [contestId], { open_tasks: true }),
    "POST /api/v1/contests/:contest/messages": (path) => each([contestId], path, { text: "Is it long?" }),
    "POST /api/v1/attempts/:id/share": refused("A", attempts, {}),
    "POST /api/v1/attempts/:id/unshare": refused("AC", attempts, {}),
    "POST /api/v1/sessions/:id/share": refused("A", sessions, {}),
    "POST /api/v1/sessions/:id/unshare": refused("AC", sessions, {}),
    "POST /api/v1/runs": (path) =>
      [{ task: "no-such-task" }, { task: "cards", contest: contestId }, { task: "vault", case: { name: "secret/1" } }, { task: "vault", case: { session: sessions.at(-1) } }]
        .map((fields) => [path, submission(fields), true]),
    "GET /api/v1/runs/:id": (path) => each(runs, path),
    "POST /api/v1/runs/:id/stop": refused("", ["no-such-run"], {}),
    "POST /api/v1/submissions": (path) =>
      [{ task: "no-such-task" }, { task: "no-such-task", contest: contestId }, { task: "vault", case: { name: "secret/1" } }].map((fields) => [path, submission(fields), true]),
  };
}

// A refusal may repeat the id that was asked for.
const withoutEcho = (answer, question) => (question.includes("vault") ? answer.replaceAll("vault", "") : answer);

async function askEveryRoute(records, who, person) {
  const rows = routeTable(records, who, person);
  assert.deepEqual(Object.keys(rows).sort(), routesInSource(), "each route needs a row");
  const answers = [];
  for (const [route, requestsFor] of Object.entries(rows)) {
    const ask = async ([path, json, isRefused]) => {
      const { status, text } = await person.request(path, { json });
      assert(status < 500 && (!isRefused || status >= 400), `${who}: ${route}: ${status} ${text}`);
      answers.push([`${route} (${path})`, withoutEcho(text, path + JSON.stringify(json))]);
    };
    await Promise.all(requestsFor(route.split(" ")[1]).map(ask));
  }
  return answers;
}

const schema = JSON.parse(readFileSync(join(root, "protocol/schema.json"), "utf8")).definitions;
const typesOf = (side) => schema[side].oneOf.map(({ $ref }) => schema[$ref.split("/").at(-1)].properties.type.const).sort();

async function sendEveryMessage({ server, sessions, sent, received }, person) {
  const answers = [];
  // Gives the first answer of one of these types, or a refusal.
  const exchange = async (client, message, ...types) => {
    sent.add(message.type);
    client.send(message);
    while (true) {
      const answer = await client.next();
      received.add(answer.type);
      answers.push([`${answer.type} after ${message.type}`, withoutEcho(JSON.stringify(answer), JSON.stringify(message))]);
      if (answer.type === "error" || types.includes(answer.type)) return answer;
    }
  };
  const connect = async (fields) => {
    const client = await server.connect();
    await exchange(client, { type: "hello", protocol: 1, ...(person.token ? { token: person.token } : { name: "guest" }), ...fields }, "welcome");
    return client;
  };
  const [client, partner] = [await connect(), await connect({ resumable: true })];
  const say = (message, ...types) => exchange(client, message, ...types);
  // The server acknowledges a long message at once.
  await exchange(partner, { type: "end_suite", suite: 1, padding: "x".repeat(40_000) });

  await say({ type: "start", session: client.newSession(), task: "no-such-task" });
  await say({ type: "start_suite", suite: 1, task: "no-such-task" });

  let session = client.newSession();
  await say({ type: "start", session, ...heptagon, watch: true }, "progress");
  await say({ type: "call", session, function: "query", args: [1, 5] }, "progress");
  await say({ type: "return", session, value: heptagonAnswer }, "verdict");

  session = client.newSession();
  const { code } = await say({ type: "start", session, ...heptagon, hand_over: "solver", watch: true }, "join_code");
  await exchange(partner, { type: "join", session: 1, code }, "joined");
  await exchange(partner, { type: "ack", received: 0 }, "time_left");
  await say({ type: "resign", session }, "verdict");

  // Opens a session of a package, and plays it to its end if that is allowed.
  const playText = async (start) => {
    const number = client.newSession();
    if ((await say({ ...start, session: number }, "waiting")).type === "error") return;
    sent.add("output");
    client.send({ type: "output", session: number, text: "hello\n" });
    await say({ type: "exit", session: number }, "verdict");
  };
  await playText({ type: "start", task: "vault" });
  for (const id of sessions) await playText({ type: "start", task: "vault", case: { session: id } });
  for (const task of packageIds) await playText({ type: "start", task, case: { name: "secret/1" } });

  // Asks for one case of a suite, if that can be started.
  const playSuite = async (suite, fields, playCase) => {
    if ((await say({ type: "start_suite", suite, ...fields }, "suite_started")).type === "error") return;
    await playCase();
    await say({ type: "end_suite", suite }, "suite_result");
  };
  for (const [suite, contest] of [[2], [3, contestId]])
    await playSuite(suite, { task: "vault", contest }, () => playText({ type: "start_case", suite, index: 1 }));
  await playSuite(4, { task: "triangulation", contest: contestId }, async () => {
    const hidden = client.newSession();
    await say({ type: "start_case", session: hidden, suite: 4, index: 39 }, "invoke");
    await say({ type: "resign", session: hidden, message: mark("hiddenRemoteResult") }, "verdict");
  });
  for (const each of [client, partner]) each.dispose();
  return answers;
}

// The author's records, which hold most of the canaries.
async function plantRecords(world) {
  const { users: { ana }, organiser, canaries } = world;
  const keep = (attempt, indexes) => {
    assert(attempt.cases.length > Math.max(...indexes), JSON.stringify(attempt));
    world.attempts.push(attempt.id);
    world.sessions.push(...indexes.map((index) => attempt.cases[index].id));
    return attempt;
  };
  const upload = async (...request) => organiser.judged(await ana.upload(...request));
  // The source has the word in two parts, so that only the program's output has the canary.
  const inParts = (name) => mark(name).replace("-", '-" "');
  const source = `#include <stdio.h>\n// ${mark("rankedSource")}\nint solve(int n) { fputs("${inParts("debugOutput")}", stderr); return 0; }\n`;
  const builtIn = keep(await upload(source), [19, 39]);
  const packaged = keep(await upload("", packageUpload(telltale(inParts("teamMessage"), mark("rankedSource")))), [1]);
  world.uploads = [builtIn.id, packaged.id];
  keep(await upload(`// ${mark("practiceRecord")}\nint solve(int n) { return 0; }`, { ...heptagon, contest: undefined }), [0]);
  const caseOf = async ({ id }) => JSON.stringify((await organiser.get(`/api/v1/sessions/${id}`)).case.diagonals);
  Object.assign(canaries, { visibleCase: await caseOf(builtIn.cases[19]), hiddenCase: await caseOf(builtIn.cases[39]), hiddenCaseId: builtIn.cases[39].id });

  await ana.play({ indexes: someCases(1, 2) });
  const client = await ana.connect();
  client.send({ type: "start_suite", suite: 1, task: "triangulation", contest: contestId });
  const { id } = await client.expect({ type: "suite_started" });
  client.send({ type: "start_case", session: 1, suite: 1, index: 39 });
  client.send({ type: "resign", session: 1, message: mark("hiddenRemoteResult") });
  client.send({ type: "end_suite", suite: 1 });
  while ((await client.next()).type !== "suite_result");
  keep(await organiser.attempt({ id }), [0]);

  const question = await ana.get(`${contestPath}/messages`, { json: { text: mark("privateQuestion") } });
  await organiser.act("answer", { question: question.id, text: mark("privateQuestion") });
}

// The ids of the author's records, and of a new practice upload to the package if a guest may make one.
async function withGuestsPractice({ spectator, attempts, sessions }) {
  const { status, json } = await spectator.post("", packageUpload(telltale("hello"), { contest: undefined }));
  if (status === 403) return { attempts, sessions };
  const { id, cases } = await spectator.judged(json);
  return { attempts: [...attempts, id], sessions: [...sessions, cases.at(-1).id] };
}

// The ids of finished runs on the package's samples, by those who may start one.
async function runsOnSamples({ spectator, organiser }) {
  const runOf = async (person) => {
    const { status, json } = await person.request("/api/v1/runs", { json: { name: "guest", ...packageUpload(telltale("hello")) } });
    if (status === 403) return [];
    await eventually(async () => (await person.get(`/api/v1/runs/${json.id}`)).state === "done", "a run to end");
    return [json.id];
  };
  return (await Promise.all([spectator, organiser].map(runOf))).flat();
}

// The coach tries the package out before anyone knows of it.
async function prepareContest(world) {
  const { organiser } = world;
  await organiser.act("extend", { user: "bor", minutes: 20 });
  world.tryout = await organiser.judged(await organiser.upload("", packageUpload(telltale("hello", mark("coachsSource")), { contest: undefined })));
  world.tryout.job = (await organiser.request("/api/v1/library/tasks/vault/check", { json: {} })).json.id;
}

const sharedBy = (person) => (id) => person.get(`/api/v1/attempts/${id}/share`, { json: {} });

// Each has its minute, and what happens as it begins.
const phases = {
  upcoming: [-10, prepareContest],
  running: [1, plantRecords],
  frozen: [155, async ({ users, attempts }) => attempts.push((await users.ana.play({ indexes: someCases(5, 6) })).id)],
  rivalsExtraTime: [185],
  over: [200],
  revealed: [201, ({ organiser }) => organiser.act("reveal")],
  shared: [202, ({ users, organiser, uploads, tryout }) => Promise.all([...uploads.map(sharedBy(users.ana)), sharedBy(organiser)(tryout.id)])],
  otherUpcoming: [203, ({ organiser }) => {
    const toml = contestToml({ id: "saturday", contestants: ["bor"], tasks: packageIds.map((id) => ({ id })) });
    return organiser.get("/api/v1/contests", { json: { toml: toml.replace(/^start = .*\n/m, "") } });
  }],
  otherRunning: [204, ({ organiser }) => organiser.get("/api/v1/contests/saturday/acts", { json: { action: "start" } })],
  otherOver: [400],
};

// A server whose contest has a built-in task and two packages, ten minutes before its start.
async function startWorld(t, { contest, ...options }) {
  const tasks = [
    { id: "triangulation" },
    { package: writePackage(t, packageWith(mark("secretInput")), "vault") },
    { package: writePackage(t, packageWith(mark("openedInput")), "opened"), open_cases: true },
  ];
  const hall = await startContest(t, { contest: { tasks, season: "2027", ...contest }, judges: 1, minute: -10, ...options });
  const [[rankedKey]] = await select(hall.server.data, "SELECT key FROM ranked_key");
  const canaries = { ...knownCanaries, rankedKey, token: hall.users.ana.token };
  return { ...hall, canaries, attempts: [], sessions: [], later: [], sent: new Set(), received: new Set() };
}

// Goes through `steps`, and in each has the audiences look for the canaries of `rows`.
async function walkPhases(t, world, audiences, steps, rows) {
  const allowed = {};
  for (const [phase, [minute, begin]] of Object.entries(steps)) {
    await t.test(phase, async () => {
      for (const [name, row] of Object.entries(rows)) allowed[name] = row[phase] ?? allowed[name] ?? "";
      world.setClock(minute);
      await begin?.(world);
      const records = { ...(await withGuestsPractice(world)), tryout: world.tryout, later: world.later, runs: await runsOnSamples(world) };
      const faults = [];
      const walk = async ([who, person]) => {
        const answers = [...(await askEveryRoute(records, who, person)), ...(await sendEveryMessage(world, person))];
        for (const name of Object.keys(rows)) {
          const canary = world.canaries[name] ?? mark(name);
          const places = answers.filter(([, text]) => (canary.test?.(text) ?? text.includes(canary))).map(([place]) => place);
          if (!allowed[name].includes(who)) faults.push(...places.map((place) => `${name} leaks to ${who} in ${place}`));
          else if (places.length === 0) faults.push(`${name} is kept from ${who}`);
        }
      };
      await Promise.all(Object.entries(audiences).map(walk));
      assert(faults.length === 0, [...new Set(faults)].sort().join("\n"));
    });
  }
}

test("each audience meets the secrets that the table gives it, and no others", async (t) => {
  const world = await startWorld(t, { contest: { freeze: "30m", contestants: ["ana", "bor"] }, usernames: ["ana", "bor", "cene"] });
  const { spectator, users, organiser } = world;
  await walkPhases(t, world, { G: spectator, O: users.cene, A: users.ana, R: users.bor, C: organiser }, phases, table);

  await t.test("every type of message was sent and received", () => {
    assert.deepEqual([...world.sent].sort(), typesOf("client_message"));
    assert.deepEqual([...world.received].sort(), typesOf("server_message"));
  });
});

// Homework for 4a, whose tasks 4b gets in a later contest. The Author begins first, the Rival when
// her time is used, and N never. The Outsider is of 4b.
const school = "GOARNC";
const toThoseBegun = { begun: "AC", finishedEarly: "ARC", closed: "ARNC" };
const homeworkTask = { upcoming: "C", ...toThoseBegun, otherRunning: "OARNC" };
const homeworkNews = { open: "C", ...toThoseBegun, otherRunning: "OARNC" };

const homeworkTable = {
  ...Object.fromEntries(["packageId", "title", "statement", "pdf", "picture", "attachment", "sample"].map((name) => [name, homeworkTask])),
  builtInStatement: { ...homeworkTask, otherOver: school },
  announcement: homeworkNews,
  publicAnswer: { ...homeworkNews, open: "" },
  sharedPractice: { ...homeworkNews, open: "" },
  authorsRow: { upcoming: "AC", closed: school },
  rivalsRow: { upcoming: "RC", finishedEarly: "ARC", closed: school },

  secretInput: { upcoming: "C", otherOver: "AC" },
  openedInput: { otherOver: "OARNC" },
  hiddenCase: { begun: "C", closed: "AC" },
  rankedSource: { begun: "AC" },
  privateQuestion: { begun: "AC" },
};

const beginBy = (person) => person.get(`${contestPath}/begin`, { json: {} });

async function beginHomework(world) {
  const { users: { ana }, organiser } = world;
  await beginBy(ana);
  await plantRecords(world);
  const practice = await ana.judged(await ana.upload("", packageUpload(telltale("hello", mark("sharedPractice")), { contest: undefined })));
  await sharedBy(ana)(practice.id);
  world.attempts.push(practice.id);
  const question = await ana.get(`${contestPath}/messages`, { json: { text: "Is it hard?" } });
  await organiser.act("answer", { question: question.id, text: mark("publicAnswer"), public: true });
}

const homeworkPhases = {
  upcoming: [-10, prepareContest],
  open: [1, ({ organiser }) => organiser.act("announce", { text: mark("announcement") })],
  begun: [2, beginHomework],
  finishedEarly: [130, async ({ users, organiser }) => {
    await beginBy(users.bor);
    const toml = contestToml({ id: "saturday", groups: ["4b"], tasks: ["triangulation", ...packageIds].map((id) => ({ id })) });
    await organiser.get("/api/v1/contests", { json: { toml: toml.replace(/^start = .*\n/m, "") } });
  }],
  closed: [1500],
  otherRunning: [1501, phases.otherRunning[1]],
  otherOver: [1700],
};

test("homework keeps its secrets from those who have not begun, and from the group that is still to come", async (t) => {
  const groups = { ana: "4a", bor: "4a", cene: "4b", nika: "4a" };
  const world = await startWorld(t, { contest: { groups: ["4a"], open_for: "1d", duration: "2h" }, usernames: Object.keys(groups), groups });
  const { spectator, users, organiser, canaries } = world;
  Object.assign(canaries, { authorsRow: "Pupil ana", rivalsRow: "Pupil bor" });
  const audiences = { G: spectator, O: users.cene, A: users.ana, R: users.bor, N: users.nika, C: organiser };
  await walkPhases(t, world, audiences, homeworkPhases, homeworkTable);
});

// After the contest, the Rival upsolves it, and the Outsider sits it virtually.
const afterTable = {
  upsolvedPoints: { upsolvedWhileFrozen: "RC", revealed: everyone, sitting: "GARC", sittingOver: everyone },
  upsolversSource: { upsolvedWhileFrozen: "RC" },
  sittersSource: { sitting: "OC" },
  sittersHiddenPoints: { sitting: "C", sittingOver: "OC" },
  outsidersName: { upsolvedWhileFrozen: "OC", sittingOver: everyone },
  hiddenCase: { upsolvedWhileFrozen: "ARC", sittingOver: "OARC" },
  hiddenPoints: { upsolvedWhileFrozen: "AC", revealed: everyone, sitting: "GARC", sittingOver: everyone },
  secretInput: { upsolvedWhileFrozen: "AC", sittingOver: "OAC", otherUpcoming: "C" },
  openedInput: { upsolvedWhileFrozen: everyone, sitting: "GARC", sittingOver: everyone, otherUpcoming: "" },
  rankedSource: { upsolvedWhileFrozen: "AC" },
};

async function uploadLater({ organiser, later }, person, canary, fields) {
  const uploads = [{}, packageUpload(telltale("hello", mark(canary)))];
  for (const upload of uploads) later.push(await organiser.judged(await person.upload(triangulator(), { ...upload, ...fields })));
}

const afterPhases = {
  upsolvedWhileFrozen: [200, (world) => uploadLater(world, world.users.bor, "upsolversSource", { contest: undefined })],
  revealed: phases.revealed,
  sitting: [202, async (world) => {
    const { cene } = world.users;
    await cene.get(`${contestPath}/begin`, { json: { virtual: true } });
    await uploadLater(world, cene, "sittersSource");
    world.later.push((await cene.play({ indexes: someCases(4, 3) })).report);
  }],
  sittingOver: [390],
  otherUpcoming: [391, phases.otherUpcoming[1]],
};

test("an upsolver and a virtual contestant meet no more than the contest's own did", async (t) => {
  const world = await startWorld(t, { contest: { freeze: "30m", contestants: ["ana", "bor"] }, usernames: ["ana", "bor", "cene"] });
  const { spectator, users, organiser, canaries } = world;
  Object.assign(canaries, { upsolvedPoints: /upsolved":100/, sittersHiddenPoints: /[:,]17\.50?[,}]/ });
  await prepareContest(world);
  world.setClock(1);
  await plantRecords(world);
  await walkPhases(t, world, { G: spectator, O: users.cene, A: users.ana, R: users.bor, C: organiser }, afterPhases, afterTable);
});
