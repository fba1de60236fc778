// One client cannot take the connections, the time or the memory that the others need.
import assert from "node:assert/strict";
import { Agent } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";

import { assertHas, eventually } from "./support/checks.mjs";
import { Person, startContest } from "./support/contest.mjs";
import { heptagon, heptagonAnswer, range, win } from "./support/moves.mjs";
import { interactivePackage, writePackage } from "./support/packages.mjs";
import { defer } from "./support/programs.mjs";
import { hog, neighbour, requestWith, takeAllPlaces } from "./support/room.mjs";
import { startServer } from "./support/server.mjs";
import { runSql, select, sleeper, submission } from "./support/uploads.mjs";

async function finish(client, session) {
  client.send({ type: "return", session, value: heptagonAnswer });
  await client.expect({ type: "verdict", session, verdict: "accepted" });
}

async function resumable(server, from, fields = { name: "guest", resumable: true }) {
  const client = await server.connect(from);
  client.send({ type: "hello", protocol: 1, ...fields });
  client.welcome = await client.next();
  return client;
}

const comeBack = (server, { welcome }) => resumable(server, {}, { resume_key: welcome.resume_key, received: 0 });

const connectionsFallTo = (server, count) =>
  eventually(async () => {
    const { text } = await server.request("/metrics", { headers: { connection: "close" } });
    return Number(/^parley_\w*connections (\d+)/m.exec(text)[1]) === count + 1;
  }, "connections to end");

// Holds 256 KiB of pixels.
async function paint(client) {
  const { session } = await client.start({ task: "dashed-line" });
  for (let i = 0; i < 20; i++) client.call(session, "forward", 1000);
}

for (const [flag, value, limit] of [["--max-connections", 8, 6], ["--max-connections-per-address", 3, 3]]) {
  test(`with ${flag} ${value}, an address gets ${limit} connections, and others get in`, async (t) => {
    const server = await startServer(t, { args: [flag, value] });
    const taken = await takeAllPlaces(server, hog);
    assert.equal(taken.length, limit);
    const message = `your address has its limit of ${limit} connections`;
    const refusal = await eventually(() => requestWith(server, "/healthz", hog).catch(() => null), "a refusal");
    assertHas(refusal, { status: 503, json: { code: "limit", message } });
    await win(await server.guest());
    taken[0].socket.terminate();
    await win(await eventually(() => server.guest("guest", hog).catch(() => null), "a free place"));
  });
}

test("under a low limit of open files, a full server still stores and judges", async (t) => {
  const server = await startServer(t, { judges: 1, wrapper: ["prlimit", "--nofile=160:160"] });
  assert.match(server.log, /160 open files leaves room for 24 connections, 18 of them from one address, and 2 open sessions of packages/);
  const client = await server.guest();
  assert.equal((await takeAllPlaces(server, hog)).length, 18);
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  defer(t, () => agent.destroy());
  await requestWith(server, "/api/v1/tasks", { agent });
  assert.equal((await takeAllPlaces(server, neighbour)).length, 4);

  const receipt = await requestWith(server, "/api/v1/submissions", { agent, json: submission() });
  const report = await eventually(async () => {
    const { json } = await requestWith(server, `/api/v1/attempts/${receipt.json.id}`, { agent });
    return json.state === "done" && json;
  }, "a result");
  assert.equal(report.verdict, "accepted");
  await win(client);
});

test("costly messages on many connections wait for a player's cheap ones", async (t) => {
  const server = await startServer(t);
  const flood = await Promise.all(range(40).map(() => server.guest("hog", hog)));
  for (const client of flood) for (let i = 0; i < 8; i++) await client.start(heptagon);
  const player = await server.guest("ana");
  const { session } = await player.start({ task: "dashed-line" });

  // All of it is there when the server goes on, so the order of the records is the server's choice.
  process.kill(server.pid, "SIGSTOP");
  const padding = Array(8000).fill(1);
  for (const client of flood) for (const i of range(8)) client.sendRaw({ type: "resign", session: i + 1, padding });
  for (let i = 0; i < 50; i++) player.call(session, "penUp");
  await new Promise((resolve) => player.socket.send(JSON.stringify({ type: "resign", session }), resolve));
  process.kill(server.pid, "SIGCONT");

  for (const client of flood) for (let i = 0; i < 8; i++) await client.expect({ type: "verdict" });
  await player.expect({ type: "verdict" });
  const [[place]] = await select(server.data, "SELECT number FROM sessions WHERE user = 'ana'");
  assert(place < 160, `the player's record is number ${place} of 321`);
});

test("a login passes those with which another address floods the server", async (t) => {
  const { server, users } = await startContest(t, { usernames: ["ana"] });
  let answered = 0;
  const guesses = range(400).map((i) =>
    requestWith(server, "/api/v1/login", { ...hog, json: { username: `user${i}`, password: "guess" } }).then(
      () => answered++,
      () => {}, // the test ends first
    ),
  );
  await Promise.race(guesses);
  await Person.logIn(server, users.ana);
  assert(answered < 300, `${answered} guesses were answered first`);
});

test("at the limit of memory", async (t) => {
  const server = await startServer(t, { args: ["--max-held-mib", 2] });
  // Its connection holds more than any one of the hog's in the last test.
  const player = await server.guest("ana");
  await paint(player);

  await t.test("the client that holds the most is told so and closed, and its sessions are stored", async () => {
    const greedy = await server.guest("greedy");
    const sessions = [];
    while (sessions.length < 12) sessions.push((await greedy.start({ task: "dashed-line" })).session);
    for (const session of sessions) for (let i = 0; i < 20; i++) greedy.call(session, "forward", 1000);
    assert.match((await greedy.expect({ type: "error", code: "limit" })).message, /limit of 2 MiB/);
    await greedy.closed();
    await win(player);
    assert.deepEqual((await server.results("--user", "greedy")).map((row) => row.verdict), Array(12).fill("abandoned"));
  });

  await t.test("a client that is awaited is given up", async () => {
    const away = await resumable(server, hog);
    for (let i = 0; i < 5; i++) await paint(away);
    await win(away);
    away.socket.terminate();
    const other = await server.guest("other", neighbour);
    for (let i = 0; i < 3; i++) await paint(other);
    await eventually(async () => (await server.results("--user", "guest")).length === 6, "its sessions to end");
    assertHas((await comeBack(server, away)).welcome, { code: "cannot_resume" });
    await win(other);
    other.socket.close(1000);
  });

  await t.test("unfinished bodies on many connections cost their own address", async (t) => {
    const sockets = range(60).map(() => connect({ host: "127.0.0.1", port: server.port, ...hog }).on("error", () => {}));
    defer(t, () => sockets.forEach((socket) => socket.destroy()));
    for (const socket of sockets) {
      socket.resume().write(`POST /api/v1/submissions HTTP/1.1\r\nContent-Length: 100000\r\n\r\n${" ".repeat(99_999)}`);
    }
    await eventually(() => sockets.filter((socket) => socket.destroyed).length >= 40, "bodies to be dropped");
    await win(player);
  });
});

test("a flood of cut connections pushes out only its own address's clients", async (t) => {
  const server = await startServer(t, { args: ["--max-absent-clients", 3] });
  const cut = async (from) => {
    const client = await resumable(server, from);
    const { session } = await client.start(heptagon);
    client.socket.terminate();
    await connectionsFallTo(server, 0);
    return { welcome: client.welcome, session };
  };
  const [player, first] = [await cut({}), await cut(hog)];
  for (let i = 0; i < 4; i++) await cut(hog);
  assertHas((await comeBack(server, first)).welcome, { code: "cannot_resume" });
  const back = await comeBack(server, player);
  await back.expect({ type: "invoke" });
  await finish(back, player.session);
});

test("the guests of one address leave sessions of packages to accounts and to other addresses", async (t) => {
  const args = ["--task", writePackage(t, interactivePackage(), "guess"), "--max-text-sessions", 8];
  const { server, users } = await startContest(t, { usernames: ["ana"], judges: 1, args });
  const start = async (client) => {
    const session = client.newSession();
    client.send({ type: "start", session, task: "guess" });
    while (true) {
      const message = await client.next();
      if (message.session === session) return message;
    }
  };
  const guests = [await server.guest("one"), await server.guest("two")];
  for (const i of range(6)) assertHas(await start(guests[i % 2]), { type: "run" });
  assert.match((await start(guests[0])).message, /the guests at 127.0.0.1 may have 6 open sessions/);
  const ana = await users.ana.connect();
  assertHas(await start(ana), { type: "run" });
  assertHas(await start(await server.guest("three", neighbour)), { type: "run" });
  assert.match((await start(ana)).message, /the server has its limit of 8 open sessions/);
  guests[0].socket.terminate();
  await eventually(async () => (await start(guests[1])).type === "run", "a free place");
});

test("with the defaults, 300 students behind one address log in, play and upload", async (t) => {
  const { server, users } = await startContest(t, { usernames: ["ana"], judges: 1 });
  // They share a password, which spares the test half of its hashing.
  const usernames = range(300).map((i) => `pupil${i}`);
  const rows = usernames.map((name) => `('${name}')`).join();
  await runSql(
    server.data,
    `INSERT INTO accounts (username, username_key, name, name_key, is_organiser, password_hash)
     SELECT column1, column1, column1, column1, 0, password_hash
     FROM (VALUES ${rows}), accounts WHERE username = 'ana'`,
  );
  const students = [];
  while (students.length < 300) {
    const wave = usernames.slice(students.length, students.length + 100);
    students.push(...(await Promise.all(wave.map((username) => Person.logIn(server, { ...users.ana, username })))));
  }
  const receipts = await Promise.all(
    students.map(async (student) => {
      // As many connections as a browser keeps, and one for play.
      for (let i = 0; i < 6; i++) await server.connect();
      const client = await student.connect();
      await win(client);
      await student.standings();
      return student.upload(sleeper(0), { stdio: true });
    }),
  );
  assert.equal(new Set(receipts.map(({ user }) => user)).size, 300);
  assert.deepEqual(await select(server.data, "SELECT count(DISTINCT user) FROM sessions WHERE verdict = 'accepted'"), [[300]]);
  await eventually(async () => (await select(server.data, "SELECT 1 FROM judgings")).length > 0, "a result");
});
