// Every route and message, tried by a guest, a contestant, another contestant and an organiser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { contestId, contestToml, Person, startContest } from "./support/contest.mjs";
import { heptagon, startSuite } from "./support/moves.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";
import { root } from "./support/programs.mjs";
import { routesInSource } from "./support/routes.mjs";
import { illustratedPackage } from "./support/statements.mjs";

// The status for: a guest, ana (whose records these are), bor, the organiser.
const anyone = [200, 200, 200, 200];
const accounts = [401, 200, 200, 200];
const organisers = [401, 403, 403, 200];
const organisersJob = [401, 403, 403, 202];
const author = [404, 200, 404, 200];
const contest = "/api/v1/contests/:contest";
const upload = { name: "guest", task: "triangulation", contest: contestId, files: [{ name: "a.c", text: "" }] };

// Each route has its statuses, and a body if it takes one. Logging out comes last.
const routes = {
  "GET /": [anyone],
  "GET /healthz": [anyone],
  "GET /metrics": [anyone],
  "GET /ws": [[426, 426, 426, 426]],
  "GET /api/v1/judge": [anyone],
  "GET /api/v1/tasks": [anyone],
  "GET /api/v1/tasks/:id": [anyone],
  "GET /api/v1/tasks/:id/starters": [anyone],
  // Of a package that is in no contest. package_statements.test.mjs has one that is closed.
  "GET /api/v1/tasks/:id/statements/:language": [anyone],
  "GET /api/v1/tasks/:id/statements/:language/pdf": [anyone],
  "GET /api/v1/tasks/:id/image": [anyone],
  "GET /api/v1/tasks/:id/attachment": [anyone],
  "GET /api/v1/sessions/:id": [author],
  // The cases of an upload are sealed, even from its author.
  "GET /api/v1/sessions/:id/replay": [[404, 403, 404, 200]],
  "GET /api/v1/attempts/:id/plot": [author],
  "GET /api/v1/attempts/:id": [author],
  "GET /api/v1/attempts/:id/source": [author],
  // It has none. output_uploads.test.mjs has attempts that do.
  "GET /api/v1/attempts/:id/output": [[404, 404, 404, 404]],
  // Of the sample that her practice met.
  "GET /api/v1/sessions/:id/input": [author],
  "GET /api/v1/sessions/:id/answer": [author],
  // Nor can she share them yet.
  "POST /api/v1/attempts/:id/share": [[401, 403, 404, 403], {}],
  "POST /api/v1/sessions/:id/share": [[401, 403, 404, 403], {}],
  "POST /api/v1/attempts/:id/unshare": [[401, 200, 404, 200], {}],
  "POST /api/v1/sessions/:id/unshare": [[401, 200, 404, 200], {}],
  "POST /api/v1/submissions": [[401, 202, 202, 403], upload],
  "POST /api/v1/runs": [[202, 202, 202, 202], upload],
  "GET /api/v1/runs/:id": [[404, 200, 404, 404]],
  "POST /api/v1/runs/:id/stop": [[404, 200, 404, 404], {}],
  "GET /api/v1/contests": [anyone],
  "POST /api/v1/contests": [organisers, { toml: contestToml({ id: "saturday" }) }],
  [`GET ${contest}`]: [anyone],
  [`GET ${contest}/standings`]: [anyone],
  [`GET ${contest}/status`]: [accounts],
  [`GET ${contest}/attempts`]: [accounts],
  [`GET ${contest}/messages`]: [anyone],
  [`POST ${contest}/messages`]: [[401, 200, 200, 403], { text: "May n be 4?" }],
  // It is no homework. homework.test.mjs has some.
  [`POST ${contest}/begin`]: [[401, 409, 409, 403], {}],
  [`POST ${contest}/finish`]: [[401, 409, 409, 409], {}],
  [`GET ${contest}/acts`]: [organisers],
  [`POST ${contest}/acts`]: [organisers, { action: "announce", text: "Lunch" }],
  [`GET ${contest}/export/:name`]: [organisers],
  [`GET ${contest}/similar`]: [organisers],
  [`GET ${contest}/rejudge`]: [organisers],
  // It still runs. icpc.test.mjs has one that is over.
  [`GET ${contest}/reveal`]: [[401, 403, 403, 409]],
  [`GET ${contest}/clocks`]: [organisers],
  [`GET ${contest}/file`]: [organisers],
  [`POST ${contest}/copy`]: [organisers, { id: "next-friday" }],
  // It has attempts.
  [`POST ${contest}/delete`]: [[401, 403, 403, 409], {}],
  "GET /api/v1/seasons": [anyone],
  "GET /api/v1/seasons/:season/standings": [anyone],
  "GET /api/v1/seasons/:season/students/:username": [anyone],
  "GET /api/v1/seasons/:season/standings.csv": [organisers],
  "GET /api/v1/seasons/:season/tasks": [organisers],
  "GET /api/v1/library": [organisers],
  "GET /api/v1/library/jobs/:job": [organisers],
  "GET /api/v1/library/tasks/:id/export": [organisers],
  "POST /api/v1/library/tasks/:id/unpublish": [organisers, {}],
  "POST /api/v1/library/tasks/:id/publish": [organisers, {}],
  "POST /api/v1/library/tasks/:id/check": [organisersJob, {}],
  "POST /api/v1/library/tasks/:id/remove": [organisers, {}],
  "POST /api/v1/library/tasks": [organisersJob, {}],
  "GET /api/v1/server": [organisers],
  "GET /api/v1/workers": [organisers],
  "GET /api/v1/users": [organisers],
  "POST /api/v1/users": [organisers, { name: "Dana Novak" }],
  "POST /api/v1/users/import": [organisers, { text: "name\nEva Kos\n" }],
  "POST /api/v1/users/:username/reset": [organisers, {}],
  "POST /api/v1/users/:username/revoke": [organisers, {}],
  "POST /api/v1/users/:username/rename": [organisers, { name: "Cene Kos" }],
  "POST /api/v1/users/:username/move": [organisers, { groups: ["4a"] }],
  "POST /api/v1/users/:username/disable": [organisers, {}],
  "POST /api/v1/users/:username/remove": [organisers, {}],
  "POST /api/v1/users/:username/enable": [organisers, {}],
  "POST /api/v1/groups/reset": [organisers, { group: "4a" }],
  "POST /api/v1/groups/move": [organisers, { group: "4a", to: "5a" }],
  "GET /api/v1/history": [accounts],
  "GET /api/v1/me": [accounts],
  "POST /api/v1/login": [[401, 401, 401, 401], { username: "cene", password: "not this" }],
  "POST /api/v1/logout": [accounts, {}],
};

test("the table has every route of the source", () => {
  assert.deepEqual(Object.keys(routes).sort(), routesInSource());
});

test("each route answers only those who may use it", async (t) => {
  const args = ["--task", writePackage(t, illustratedPackage(), "guess"), "--task", writePackage(t, plainPackage(), "sum")];
  const { server, users, organiser, spectator } = await startContest(t, { contest: { season: "2027" }, args, judges: 1, usernames: ["ana", "bor", "cene"] });
  const files = [{ name: "a.py", text: sumSolutions.right }];
  const practice = await users.ana.judged(await users.ana.upload("", { task: "sum", contest: undefined, files }));
  const job = (await organiser.request("/api/v1/library/tasks/sum/check", { json: {} })).json;
  const attempt = await users.ana.judged(await users.ana.upload("int solve(int n) { return 0; }"));
  const run = (await users.ana.request("/api/v1/runs", { json: upload })).json;
  const pathOf = (pattern) => pattern
    .replace("runs/:id", `runs/${run.id}`)
    .replace(":id/statements/:language", "guess/statements/de")
    .replace(":id/image", "guess/image?name=pictures/dot.svg")
    .replace(":id/attachment", "guess/attachment?name=tool.py")
    .replace("library/tasks/:id", "library/tasks/sum")
    .replace(/library\/tasks$/, "$&?name=a.zip")
    .replace(":job", job.id)
    .replace(/:id(?=\/input|\/answer)/, practice.cases[0].id)
    .replace("tasks/:id", "tasks/triangulation")
    .replace("sessions/:id", `sessions/${attempt.cases[0].id}`)
    .replace(":id", attempt.id)
    .replace(":contest", contestId)
    .replace(":season", "2027")
    .replace(":username", "cene")
    .replace(":name", "standings.csv");

  assert.deepEqual(await users.bor.attempts(), []);
  assert.deepEqual((await users.bor.get(`${pathOf(contest)}/attempts?user=ana`)).attempts, []);
  const plot = pathOf("/api/v1/attempts/:id/plot");
  assert.deepEqual(await users.ana.get(plot), { points: [] });
  const { points } = await organiser.get(plot);
  assert(points.length >= 20);
  for (const { size, full_marks_queries, queries, verdict } of points) {
    assert.deepEqual([full_marks_queries, queries, verdict], [size, 0, "wrong_answer"]);
  }
  const forged = new Person(server, { token: "0".repeat(64) });
  const [actual, expected] = [{}, {}];
  for (const [route, [statuses, json]] of Object.entries(routes)) {
    const path = pathOf(route.split(" ")[1]);
    [actual[route], expected[route]] = [[], statuses];
    for (const person of [spectator, users.ana, users.bor, organiser]) {
      actual[route].push((await person.request(path, { json })).status);
    }
    // Logging out with an unknown token does no harm.
    if (statuses[0] >= 401 && statuses[0] <= 404 && !route.endsWith("/logout")) assert.equal((await forged.request(path, { json })).status, 401, route);
  }
  assert.deepEqual(actual, expected);
});

test("anyone gets the files that the page names, and no other file", async (t) => {
  const { server } = await startContest(t);
  const names = [...(await server.request("/")).text.matchAll(/(?:href|src)="([^"]+)"/g)].map(([, name]) => name);
  assert.equal(names.length, 3);
  for (const name of names) assert.equal((await server.request(`/${name}`)).status, 200, name);
  assert.equal((await server.request("/parley.db")).status, 404);
});

test("each message reaches only the sender's own sessions and suites", async (t) => {
  const { server, users, organiser, spectator } = await startContest(t);
  const ranked = { task: "triangulation", contest: contestId };
  const ana = await users.ana.connect();
  await startSuite(ana, 1, ranked);
  ana.send({ type: "start_case", session: 1, suite: 1, index: 0 });
  await ana.expect({ type: "invoke" });

  // Each is sent while ana has suite 1 and session 1 open, with the code or type of its answer.
  const messagesFor = (rankedAnswer) => [
    [{ type: "hello", protocol: 1, name: "ana" }, "bad_message"],
    [{ type: "ack", received: 0 }, "bad_message"],
    [{ type: "call", session: 1, function: "query", args: [0, 2] }, "unknown_session"],
    [{ type: "return", session: 1, value: 2 }, "unknown_session"],
    [{ type: "resign", session: 1 }, "unknown_session"],
    [{ type: "output", session: 1, text: "1\n" }, "unknown_session"],
    [{ type: "exit", session: 1 }, "unknown_session"],
    [{ type: "start_case", session: 1, suite: 1, index: 1 }, "unknown_suite"],
    [{ type: "end_suite", suite: 1 }, "unknown_suite"],
    [{ type: "join", session: 1, code: "ABCDEF" }, "not_found"],
    [{ type: "start_suite", suite: 1, ...ranked }, rankedAnswer],
    [{ type: "start", session: 1, ...heptagon }, "invoke"],
  ];
  const { definitions } = JSON.parse(readFileSync(join(root, "protocol/schema.json"), "utf8"));
  assert.deepEqual(
    messagesFor().map(([{ type }]) => `#/definitions/${type}`).sort(),
    definitions.client_message.oneOf.map(({ $ref }) => $ref).sort(),
  );
  const answers = [[spectator, "unauthorized"], [users.ana, "limit"], [users.bor, "suite_started"], [organiser, "forbidden"]];
  for (const [person, rankedAnswer] of answers) {
    const client = await person.connect();
    for (const [message, expected] of messagesFor(rankedAnswer)) {
      client.send(message);
      const { code, type } = await client.next();
      assert.equal(code ?? type, expected, `${message.type} from ${person.username ?? "a guest"}`);
    }
  }
  ana.call(1, "query", 0, 2);
  await ana.expect({ type: "result", session: 1 });

  for (const claim of [{ name: "ANA" }, { token: "0".repeat(64) }]) {
    const client = await server.connect();
    client.send({ type: "hello", protocol: 1, ...claim });
    await client.expect({ type: "error", code: "unauthorized" });
  }
});
