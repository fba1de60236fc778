// A server with one contest, its accounts, and a clock that the test sets.
import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { eventually } from "./checks.mjs";
import { closestDiagonal, playCases, startSuite } from "./moves.mjs";
import { parleyServer, temporaryFolder } from "./programs.mjs";
import { assertFits } from "./schema.mjs";
import { startServer } from "./server.mjs";

export const contestId = "friday";
export const contestPath = `/api/v1/contests/${contestId}`;
export const contestStart = Date.parse("2027-03-26T14:00:00Z");
export const contestMinutes = 180;

const lines = (keys) => Object.entries(keys).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");

// `keys` are those of a contest file, and each task is {id, ...keys, options}.
export function contestToml({ tasks = [{ id: "triangulation" }], ...keys } = {}) {
  const head = lines({ id: contestId, title: "Friday practice", duration: `${contestMinutes}m`, ...keys });
  const tables = tasks.map(({ options, ...task }) => `[[tasks]]\n${lines(task)}${options ? `[tasks.options]\n${lines(options)}` : ""}`);
  return `${head}start = ${new Date(contestStart).toISOString()}\n${tables.join("")}`;
}

// Runs `parley-server users ...`, and gives the accounts that it prints.
async function makeAccounts(data, args) {
  const { status, stdout, stderr } = await parleyServer(["users", ...args, "--data", data]);
  assert.equal(status, 0, stderr);
  return stdout.trim().split(/\r?\n/).slice(1).map((row) => {
    const [username, name, password] = row.split(",");
    return { username, name, password };
  });
}

// Options: contest (for contestToml), usernames, groups (by username), minute (the clock's first reading), and those of
// startServer. Everyone is logged in.
export async function startContest(t, { contest, usernames = ["ana", "bor"], groups, minute = 0, args = [], ...options } = {}) {
  const folder = temporaryFolder(t);
  const [data, file, clock, roster] = ["data", "contest.toml", "clock", "roster.csv"].map((name) => join(folder, name));
  const setClock = (minutes, ms = 0) => {
    writeFileSync(`${clock}.new`, String(contestStart + minutes * 60_000 + ms));
    renameSync(`${clock}.new`, clock);
  };
  setClock(minute);
  writeFileSync(file, contestToml(contest));
  const rows = usernames.map((username) => [username, `Pupil ${username}`, groups?.[username]]);
  writeFileSync(roster, [["username", "name", "group"], ...rows].map((row) => `${row.slice(0, groups ? 3 : 2).join(",")}\n`).join(""));
  const accounts = await makeAccounts(data, ["import", roster]);
  const [coach] = await makeAccounts(data, ["add", "coach", "--organiser"]);
  const server = await startServer(t, { ...options, data, args: ["--contest", file, "--clock-file", clock, ...args] });
  const users = {};
  for (const account of accounts) users[account.username] = await Person.logIn(server, account);
  return {
    server,
    file,
    setClock, // to so many minutes, and milliseconds, after the contest's start
    users, // by username
    organiser: await Person.logIn(server, coach),
    spectator: new Person(server),
  };
}

// Someone who uses a server: with an account's username, name, password and token, or as a guest.
export class Person {
  static async logIn(server, account) {
    const { username, password } = account;
    const { token } = await server.get("/api/v1/login", { json: { username, password } });
    return new Person(server, { ...account, token });
  }

  constructor(server, account = {}) {
    Object.assign(this, { server }, account);
  }

  #signed(options) {
    return { ...options, headers: this.token ? { authorization: `Bearer ${this.token}` } : {} };
  }

  request(path, options) {
    return this.server.request(path, this.#signed(options));
  }

  get(path, options) {
    return this.server.get(path, this.#signed(options));
  }

  async #fitting(definition, path) {
    const json = await this.get(path);
    assertFits(definition, json);
    return json;
  }

  contest() {
    return this.#fitting("contest", contestPath);
  }

  standings() {
    return this.#fitting("standings", `${contestPath}/standings`);
  }

  status() {
    return this.#fitting("contest_status", `${contestPath}/status`);
  }

  async attempts() {
    return (await this.#fitting("contest_attempts", `${contestPath}/attempts`)).attempts;
  }

  async messages() {
    return (await this.#fitting("contest_messages", `${contestPath}/messages`)).messages;
  }

  attempt({ id }) {
    return this.#fitting("attempt", `/api/v1/attempts/${id}`);
  }

  // An organiser's act, which must succeed. Gives its sentence.
  async act(action, fields) {
    return (await this.get(`${contestPath}/acts`, { json: { action, ...fields } })).message;
  }

  // A WebSocket client that has been welcomed.
  async connect() {
    if (!this.token) return this.server.guest();
    const client = await this.server.connect();
    client.send({ type: "hello", protocol: 1, token: this.token });
    client.welcome = await client.expect({ type: "welcome" });
    return client;
  }

  // A ranked attempt at triangulation by remote play. It plays the cases that `indexes` lists, or
  // all, and gives up the others. Gives {id, started, verdicts, report}.
  async play({ player = closestDiagonal, indexes, ...fields } = {}) {
    const client = await this.connect();
    const started = await startSuite(client, 1, { task: "triangulation", contest: contestId, ...fields });
    const verdicts = await playCases(client, 1, indexes ?? started.cases.map(({ index }) => index), player);
    if (verdicts.length < started.cases.length) client.send({ type: "end_suite", suite: 1 });
    const report = await client.expect({ type: "suite_result" });
    client.dispose();
    return { id: started.id, started, verdicts, report };
  }

  // Posts C source as a ranked upload, and gives the response.
  post(text, fields) {
    const json = { task: "triangulation", contest: contestId, files: [{ name: "a.c", text }], ...fields };
    return this.request("/api/v1/submissions", { json: this.token ? json : { name: "guest", ...json } });
  }

  // The same, which must be accepted. Gives the receipt.
  async upload(text, fields) {
    const response = await this.post(text, fields);
    assert.equal(response.status, 202, response.text);
    return response.json;
  }

  // An organiser waits for the hidden cases too, and a contestant only for the visible ones.
  judged(receipt) {
    return eventually(async () => {
      const attempt = await this.attempt(receipt);
      return attempt.state === "done" && attempt;
    }, "an upload to be judged");
  }
}
