// A small season that is really judged. Each task has subtasks of 30 and 70 points.
import assert from "node:assert/strict";

import { adder, storedCases, storedTask } from "./cms_tasks.mjs";
import { contestStart, contestToml, Person, startContest } from "./contest.mjs";
import { writePackage } from "./packages.mjs";
import { parleyServer } from "./programs.mjs";

export const day = 24 * 60;

const failing = { 0: [0, 2], 30: [2], 70: [0], 100: [] };

// The folders of three tasks, by their ids. No two have a case in common.
export function writeTasks(t) {
  return Object.fromEntries(["one", "two", "three"].map((id, i) => {
    const cases = Object.entries(storedCases(4)).map(([path, text]) => [path, text + "\n".repeat(i)]);
    return [id, writePackage(t, storedTask({ ...Object.fromEntries(cases), "sol/solution.py": null }), id)];
  }));
}

// With no contest, the upload is practice or an upsolve.
export async function earnPoints(organiser, student, points, task, contest) {
  const judged = await organiser.judged(await student.upload("", { task, contest, files: [{ name: "a.py", text: adder(...failing[points]) }] }));
  assert.equal(judged.score, points);
}

// Gives what startContest does, and more. The season "2026/27" has:
//
//                                  ana (4a)   bor (4a)   cene (4b)
//   Fri 26 March  friday, 4a       30, +70    70         -
//   Sat 27 March  saturday, 4b     -          -          100
//   Fri 2 April   both, all        70         absent     30
//
// Ana and Cene are namesakes, and the clock stands at 3 April.
export async function startSmallSeason(t) {
  const args = Object.values(writeTasks(t)).flatMap((folder) => ["--task", folder]);
  const keys = { season: "2026/27", time_zone: "Europe/Ljubljana" };
  const world = await startContest(t, { contest: { ...keys, groups: ["4a"], tasks: [{ id: "one" }] }, usernames: ["dana"], judges: 1, minute: -1, args });
  const { server, organiser, users, setClock } = world;
  const input = "username,name,class\nana,=Kim Novak,4a\nbor,Bor Zupan,4a\ncene,=Kim Novak,4b\n";
  const imported = await parleyServer(["users", "import", "-", "--data", server.data], { input });
  assert.equal(imported.status, 0, imported.stderr);
  for (const row of imported.stdout.trim().split("\n").slice(1)) {
    const [username, , password] = row.split(",");
    users[username] = await Person.logIn(server, { username, password });
  }

  const create = (id, task, minute, more) => {
    const toml = contestToml({ ...keys, id, title: id, tasks: [{ id: task }], ...more });
    return organiser.get("/api/v1/contests", { json: { toml: toml.replace(/^start = .*/m, `start = ${new Date(contestStart + minute * 60_000).toISOString()}`) } });
  };
  const earn = (username, ...values) => earnPoints(organiser, users[username], ...values);
  await create("saturday", "two", day, { groups: ["4b"], season: "2026-27" });
  await create("both", "three", 7 * day, { groups: ["4a", "4b"] });
  setClock(1);
  await earn("ana", 30, "one", "friday");
  await earn("bor", 70, "one", "friday");
  setClock(day + 1);
  await earn("cene", 100, "two", "saturday");
  await earn("ana", 100, "one", undefined);
  setClock(7 * day + 1);
  await earn("ana", 70, "three", "both");
  await earn("cene", 30, "three", "both");
  setClock(8 * day);
  return { ...world, create, earn };
}
