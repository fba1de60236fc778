// A data folder that the released Parley wrote opens whole. released/write.mjs made it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { answerTo, archive, serveFolder } from "./released/questions.mjs";
import { eventually } from "./support/checks.mjs";
import { contestStart, Person } from "./support/contest.mjs";
import { run, temporaryFolder } from "./support/programs.mjs";
import { select } from "./support/uploads.mjs";

async function unpacked(t) {
  const folder = temporaryFolder(t);
  const { status, stderr } = await run("tar", ["-x", "--no-same-owner", "-f", archive, "-C", folder]);
  assert.equal(status, 0, stderr);
  return folder;
}

const dumpTables = `import json, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.row_factory = lambda cursor, row: {column[0]: value for column, value in zip(cursor.description, row)}
names = [row["name"] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
print(json.dumps({name: list(database.execute(f"SELECT * FROM {name}")) for name in names}, default=bytes.hex))`;

async function tablesIn(folder) {
  const { stdout } = await run("python3", ["-c", dumpTables, join(folder, "data/parley.db")]);
  return JSON.parse(stdout, (key, value) => (key === "report" ? JSON.parse(value) : value));
}

// The release showed a validator's judgemessage.txt to students. The upgrade gives it to organisers.
const judgeMessage = "10 guesses did not find 1000";
const withoutJudgeMessage = (value) => JSON.parse(JSON.stringify(value).replaceAll(judgeMessage, "the validator rejects the output"));

// Where `now` lacks or changes something of `released`. Objects may gain fields; lists may not grow.
function differences(released, now, place) {
  const isNested = (value) => typeof value === "object" && value !== null;
  if (isNested(released) && isNested(now) && (!Array.isArray(released) || released.length === now.length)) {
    return Object.entries(released).flatMap(([key, value]) => differences(value, now[key], `${place}.${key}`));
  }
  const shown = (value) => String(JSON.stringify(value)).slice(0, 300);
  return released === now ? [] : [`${place}: ${shown(released)} is now ${shown(now)}`];
}

test("a data folder of the release", async (t) => {
  const [folder, untouched] = [await unpacked(t), await unpacked(t)];
  const { accounts, answers } = JSON.parse(readFileSync(join(folder, "answers.json"), "utf8"));
  assert.deepEqual(await select(join(untouched, "data"), "PRAGMA user_version"), [[3]]);
  const server = await serveFolder(t, folder);
  const ask = (question) => answerTo(question, { server, folder, accounts });

  await t.test("keeps every row and column, and its journal", async () => {
    const released = await tablesIn(untouched);
    for (const [name, rows] of Object.entries(released)) assert(rows.length > 0, `the folder has no ${name}`);
    const expected = withoutJudgeMessage(released);
    for (const [i, { message }] of released.sessions.entries()) expected.sessions[i].judge_message = message === judgeMessage ? message : "";
    // A freeze now follows an extension, so the upgrade writes down when this one was.
    expected.contests.find(({ id }) => id === "friday").frozen_at = contestStart + 150 * 60_000;
    assert.deepEqual(differences(expected, await tablesIn(folder), "tables"), []);
    assert.deepEqual(await select(server.data, "PRAGMA foreign_key_check"), []);
    const journalIn = (place) => readFileSync(join(place, "data/results.jsonl"), "utf8");
    assert.equal(journalIn(folder), journalIn(untouched));
  });

  await t.test("gives the same answers in routes, commands and exports, to the old tokens", async () => {
    const found = [];
    for (const [question, released] of Object.entries(answers)) {
      const expected = withoutJudgeMessage(released);
      if (question.startsWith("coach /sessions/") && released.message === judgeMessage) expected.judge_message = judgeMessage;
      // Triangulation had no drawing, and now tells in it how many queries are left.
      if (released.task === "triangulation") for (const frame of expected.frames ?? []) frame.drawing = {};
      found.push(...differences(expected, await ask(question), question));
    }
    assert.deepEqual(found, []);
  });

  await t.test("hands out no case's files for a session whose version of the task is unknown", async () => {
    const coach = new Person(server, accounts.coach);
    const sessions = await select(server.data, "SELECT id FROM sessions WHERE task = 'guess'");
    assert(sessions.length > 0);
    for (const [id] of sessions) assert.equal((await coach.request(`/api/v1/sessions/${id}/input`)).status, 404);
  });

  await t.test("takes the old passwords", async () => {
    for (const account of Object.values(accounts)) {
      const person = await Person.logIn(server, account);
      assert.equal((await person.get("/api/v1/me")).user.username, account.username);
    }
  });

  await t.test("rejudges its uploads to the same scores", async () => {
    const scoresIn = ({ rows }) => rows.map(({ username, rank, tasks }) => [username, rank, tasks.map(({ score }) => score)]);
    assert.match(await new Person(server, accounts.coach).act("rejudge"), /5 uploads/);
    const unjudged = "SELECT 1 FROM attempts WHERE state IN ('queued', 'finishing')";
    await eventually(async () => (await select(server.data, unjudged)).length === 0, "the rejudging");
    const standings = "coach /contests/friday/standings";
    assert.deepEqual(scoresIn(await ask(standings)), scoresIn(answers[standings]));
  });
});
