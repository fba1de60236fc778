// Mixed load with dropped connections, for SOAK_MINUTES (10). The server's memory, open files,
// threads, processes and work folder must stay flat once it has warmed up.
import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chanceFrom } from "../end_to_end/support/chance.mjs";
import { assertHas, eventually } from "../end_to_end/support/checks.mjs";
import { contestPath, Person, startContest } from "../end_to_end/support/contest.mjs";
import { closestDiagonal, heptagon, heptagonAnswer, playCases, range, startSuite, taskIds, win } from "../end_to_end/support/moves.mjs";
import { interactivePackage, writePackage } from "../end_to_end/support/packages.mjs";
import { playJson } from "../end_to_end/support/play.mjs";
import { descendantsOf, entriesOf, statusOf } from "../end_to_end/support/processes.mjs";
import { defer, run } from "../end_to_end/support/programs.mjs";
import { someCases, triangulator } from "../end_to_end/support/ranked.mjs";
import { reaching, upload } from "../end_to_end/support/uploads.mjs";
import { median } from "./support/measure.mjs";

const minutes = Number(process.env.SOAK_MINUTES ?? 10);
const periods = Math.max(5, Math.round(minutes));
const periodMs = (minutes * 60_000) / periods;
const warmUpPeriods = Math.ceil(periods * 0.3);
const resumeSeconds = 3;
const usernames = range(8).map((index) => `pupil${index}`);

async function nextOf(client, type) {
  while (true) {
    const message = await client.next();
    assert.notEqual(message.type, "error", message.message);
    if (message.type === type) return message;
  }
}

// Each is [the mean pause in milliseconds, one round].
function activities({ server, users, organiser, spectator }) {
  const someone = (chance) => users[chance.pick(usernames)];
  const withGuest = (work) => async (chance) => {
    const client = await server.guest(`guest ${chance.below(1000)}`);
    await work(client, chance);
    client.dispose();
  };
  const greeted = async (fields) => {
    const client = await server.connect();
    client.send({ type: "hello", protocol: 1, ...fields });
    return [client, await client.expect({ type: "welcome" })];
  };
  return {
    "sessions, dropped while open": [150, withGuest(async (client, chance) => {
      await server.get(`/api/v1/sessions/${(await win(client)).id}/replay`);
      for (const task of taskIds) await client.start({ task });
      client.send({ type: "start", session: client.newSession(), task: "cards", watch: true, hand_over: "second" });
      await sleep(chance.below(20));
    })],
    "suites, often dropped": [1500, withGuest(async (client, chance) => {
      await startSuite(client, 1, { task: "triangulation", options: { adversary: chance.below(4) === 0 } });
      await playCases(client, 1, range(1 + chance.below(12)), closestDiagonal);
      client.send({ type: "start_case", session: client.newSession(), suite: 1, index: 30 });
      if (chance.below(2) === 0) return;
      client.send({ type: "end_suite", suite: 1 });
      await nextOf(client, "suite_result");
    })],
    "whole suites of parley play": [15_000, (chance) => playJson(server.url, chance.pick(taskIds))],
    "ranked suites": [4000, (chance) => someone(chance).play({ indexes: someCases(chance.below(10), chance.below(10)) })],
    "cuts, of which half resume": [200, async (chance) => {
      const [first, { resume_key }] = await greeted({ name: "commuter", resumable: true });
      const { session } = await first.start(heptagon);
      first.dispose();
      if (chance.below(2) === 0) return;
      const [second] = await greeted({ resume_key, received: 1 });
      second.send({ type: "return", session, value: heptagonAnswer });
      await second.expect({ verdict: "accepted" });
      second.socket.close(1000);
    }],
    "sessions in text, often dropped": [1500, withGuest(async (client, chance) => {
      client.send({ type: "start", session: 1, task: "guess" });
      if (chance.below(4) === 0) return;
      await nextOf(client, "waiting");
      if (chance.below(3) === 0) return;
      client.send({ type: "output", session: 1, text: "7\n" });
      client.send({ type: "exit", session: 1 });
      assertHas(await nextOf(client, "verdict"), { verdict: "accepted" });
    })],
    "practice uploads": [5000, async (chance) => {
      const [verdict, fields] = chance.pick([["accepted", {}], ["compile_error", { files: [{ name: "a.c", text: "?" }] }],
        ["runtime_error", { files: [{ name: "a.py", text: "1 / 0" }] }]]);
      assertHas(await reaching("done", server, await upload(server, fields)), { verdict });
    }],
    "ranked uploads": [20_000, async (chance) => {
      assertHas(await organiser.judged(await someone(chance).upload(triangulator())), { score: 100 });
    }],
    "HTTP reads": [80, async (chance) => {
      const pages = ["standings", "messages", "status", "attempts"].map((page) => `${contestPath}/${page}`);
      await someone(chance).get(chance.pick(["/", "/metrics", "/api/v1/tasks", "/api/v1/tasks/guess", ...pages]));
      assertHas(await spectator.request(`/api/v1/sessions/${chance.below(1e9)}`), { status: 404 });
    }],
    "logins": [5000, (chance) => Person.logIn(server, someone(chance))],
  };
}

async function sample({ pid, data }) {
  return {
    "memory (MiB)": Math.round(statusOf(pid, "VmRSS") / 102.4) / 10,
    "open files": entriesOf(pid, "fd").length,
    threads: entriesOf(pid, "task").length,
    processes: descendantsOf(pid).length,
    "work (KiB)": parseInt((await run("du", ["-sk", join(data, "work")])).stdout),
  };
}

function medians(samples) {
  return Object.fromEntries(Object.keys(samples[0]).map((name) => [name, median(samples.map((one) => one[name]))]));
}

// Runs the load for some periods, and gives the medians of each.
async function underLoad(contest, seed, count, rounds) {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const pause = (ms) => sleep(ms, undefined, { signal: stop.signal }).catch(() => {});
  const load = Promise.all(Object.entries(activities(contest)).map(async ([name, [pauseMs, round]]) => {
    const chance = chanceFrom(`${seed}/${name}`);
    for (; !stop.signal.aborted; await pause(chance.below(2 * pauseMs))) {
      await round(chance);
      rounds[name] = (rounds[name] ?? 0) + 1;
    }
  }));
  load.catch(() => stop.abort());
  const rows = [];
  while (rows.length < count && !stop.signal.aborted) {
    const samples = [await sample(contest.server)];
    for (const end = Date.now() + periodMs; Date.now() < end && !stop.signal.aborted; await pause(1000)) {
      samples.push(await sample(contest.server));
    }
    rows.push(medians(samples));
  }
  stop.abort();
  await load;
  return rows;
}

// With nobody connected, a leak of even one thread, process or file shows.
async function atRest(server) {
  await sleep(2000 * resumeSeconds);
  await eventually(async () => /^parley_open_sessions 0$/m.test((await server.request("/metrics")).text), "the sessions to end");
  return sample(server);
}

test(`${minutes} minutes of mixed load leave the server's use of resources flat`, async (t) => {
  const contest = await startContest(t, {
    contest: { duration: `${Math.ceil(minutes) + 10}m`, tasks: [{ id: "triangulation", attempts: 1000 }] },
    usernames,
    judges: 1,
    args: ["--task", writePackage(t, interactivePackage(), "guess"), "--resume-time", resumeSeconds, "--guest-quota-mib", 8],
  });
  const { server } = contest;
  const startedAt = Date.now();
  const clock = setInterval(() => contest.setClock(0, Date.now() - startedAt), 250);
  defer(t, () => clearInterval(clock));
  await server.get("/api/v1/judge"); // waits for the sandbox's trial
  const rounds = {};
  const warming = await underLoad(contest, "warm-up", warmUpPeriods, rounds);
  const before = await atRest(server);
  const warm = await underLoad(contest, "soak", periods - warmUpPeriods, rounds);
  const after = await atRest(server);

  const byMinute = [...warming, ...warm].map((row, index) => [`to minute ${((index + 1) * minutes) / periods}`, row]);
  console.table({ ...Object.fromEntries(byMinute), "at rest, warm": before, "at rest, last": after });
  console.table(rounds);

  const assertFlat = (name, first, last, slack) => assert(last[name] <= first[name] + slack, `${name}: ${first[name]}, then ${last[name]}`);
  for (const [first, last] of [[before, after], [warm[0], warm.at(-1)]]) {
    assertFlat("memory (MiB)", first, last, 0.1 * first["memory (MiB)"]);
  }
  // A connection to the database is opened when more threads read at once than ever before.
  assertFlat("open files", before, after, 6);
  for (const name of ["threads", "processes", "work (KiB)"]) assertFlat(name, before, after, 0);
  assert.equal(after.processes, 0);
  assert.doesNotMatch(server.log, /^\S+ \S+ (error|critical) /m);
});
