// A season in its last week. Two groups sit a contest a week each, with the same three new tasks, and
// every fourth week is homework. A few uploads are really judged, and the rest are copies of those.
import assert from "node:assert/strict";

import { eventually } from "../../end_to_end/support/checks.mjs";
import { adder, storedCases, storedTask } from "../../end_to_end/support/cms_tasks.mjs";
import { contestId, contestStart, contestToml, startContest } from "../../end_to_end/support/contest.mjs";
import { range } from "../../end_to_end/support/moves.mjs";
import { writePackage } from "../../end_to_end/support/packages.mjs";
import { runSql, select } from "../../end_to_end/support/uploads.mjs";
import { copying, numbers } from "./copies.mjs";

const weekMinutes = 7 * 24 * 60;
const weekMs = weekMinutes * 60_000;
const failings = [[], [3], [2, 3], [1, 2, 3], [0, 1, 2, 3], [1], [0, 2]];

// Each has cases of its own, or the tasks would close each other as copies do.
function packageOf(t, number) {
  const files = Object.entries(storedCases(4)).map(([path, text]) => [path, text + "\n".repeat(number)]);
  return writePackage(t, storedTask({ ...Object.fromEntries(files), "sol/solution.py": null, "gen/GEN": [10, 20, 30, 40].map((points, i) => `#ST: ${points}\n${i}\n`).join("") }), `task${number}`);
}

function contestKeys(number) {
  const week = number >> 1;
  return {
    id: number === 0 ? contestId : `contest${number}`,
    season: "2027",
    groups: [`class${number % 2}`],
    ...(week % 4 === 2 && { open_for: "6d" }),
    tasks: range(3).map((i) => ({ id: `task${3 * week + i}` })),
  };
}

// Ana is in class0, as the student 0. A tenth of a finished contest's uploads upsolve it, and every third
// task is interactive, so that its results differ in their queries.
async function fillingSql(data, { students, contests, uploads }) {
  const copies = uploads - failings.length;
  const copy = (table, key, changes) => copying(data, table, `plan CROSS JOIN old_${table} AS original ON original.${key} = template`, changes);
  const username = "'student' || i";
  const name = "'Študentka Priimek' || i";
  const ofUpload = { user: "who", task: "task_id", contest: "iif(upsolves, '', contest_id)" };
  const points = (column) => `iif(task_number % 3, ${column}, json_set(${column}, '$.queries', i % 997))`;
  const renamed = (column) => `replace(replace(${column}, '"id":"', '"id":"' || prefix), 'task0', task_id)`;
  return `
    PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; PRAGMA journal_mode = OFF; BEGIN;
    ${await copying(data, "accounts", `${numbers(students - 1)}, accounts AS original WHERE username = 'ana'`, { username, username_key: username, name, name_key: name })}
    CREATE TEMP TABLE pupils AS SELECT i, ${username} AS username FROM ${numbers(students - 1)} UNION SELECT 0, 'ana';
    INSERT INTO memberships SELECT username, 'class' || (i % 2), 'class' || (i % 2) FROM pupils;
    INSERT INTO clocks (contest, username, window_start) SELECT id, username, (definition ->> 'start_ms') + i * 1000 FROM contests, pupils
      WHERE definition ->> 'open_for_ms' AND definition ->> '$.groups[0]' = 'class' || (i % 2);
    ${["attempts", "uploads", "sources", "judgings", "sessions"].map((table) => `CREATE TEMP TABLE old_${table} AS SELECT * FROM ${table};`).join("\n")}
    CREATE TEMP TABLE plan AS
      SELECT i, printf('%06x', i) AS prefix, old_attempts.id AS template, task_number, 'task' || task_number AS task_id,
        iif(c, 'contest' || c, '${contestId}') AS contest_id, iif(pupil, 'student' || pupil, 'ana') AS who, upsolves,
        ${contestStart} + c / 2 * ${weekMs} + iif(upsolves, ${weekMs} - 9000000, 600000) + i * 5 AS time
      FROM (SELECT *, c / 2 * 3 + chance / 7 % 3 AS task_number, chance / 21 % ${students / 2} * 2 + c % 2 AS pupil, i % 10 = 0 AND c < ${contests - 2} AS upsolves
            FROM (SELECT i, (i - 1) * ${contests} / ${copies} AS c, i * 2654435761 % 4294967291 AS chance FROM ${numbers(copies)}))
      JOIN old_attempts ON number = 1 + max(chance % ${failings.length}, iif(upsolves, 0, pupil % 3)) ORDER BY i;
    ${await copy("attempts", "id", { ...ofUpload, id: "prefix || id", created_at: "time", upsolved_contest: "iif(upsolves, contest_id, '')", visible_points: points("visible_points"), final_points: points("final_points") })}
    ${await copy("uploads", "attempt", { attempt: "prefix || attempt" })}
    ${await copy("sources", "attempt", { attempt: "prefix || attempt" })}
    ${await copy("judgings", "attempt", { attempt: "prefix || attempt", judged_at: "time", report: renamed("report"), sealed_report: `iif(upsolves, NULL, ${renamed("sealed_report")})` })}
    ${await copy("sessions", "attempt", { ...ofUpload, id: "prefix || id", attempt: "prefix || attempt", started_at: "time", ended_at: "time" })}
    INSERT INTO upsolves SELECT prefix || template, contest_id, i % 20 = 0 FROM plan WHERE upsolves;
    COMMIT; PRAGMA journal_mode = WAL`;
}

// Gives what startContest does, with `upload`, one of Ana's.
export async function startSeason(t, size) {
  const weeks = size.contests / 2;
  const args = range(3 * weeks).flatMap((number) => ["--task", packageOf(t, number)]);
  const world = await startContest(t, { contest: { ...contestKeys(0), contestants: ["ana"] }, usernames: ["ana"], judges: 1, args });
  const { server, organiser, users, setClock } = world;
  let upload;
  for (const failing of failings)
    upload = await organiser.judged(await users.ana.upload("", { task: "task0", files: [{ name: "a.py", text: adder(...failing) }] }));
  for (const number of range(size.contests).slice(1)) {
    const start = new Date(contestStart + (number >> 1) * weekMs).toISOString();
    await organiser.get("/api/v1/contests", { json: { toml: contestToml(contestKeys(number)).replace(/^start = .*/m, `start = ${start}`) } });
  }
  await server.stop();
  await runSql(server.data, await fillingSql(server.data, size));
  await server.start();
  setClock((weeks - 1) * weekMinutes + 60);
  await eventually(async () => (await select(server.data, "SELECT count(*) FROM contests WHERE NOT has_roll"))[0][0] === 2, "the earlier contests to end");
  assert.deepEqual(await select(server.data, "SELECT count(*) FROM uploads"), [[size.uploads]]);
  const table = await organiser.get("/api/v1/seasons/2027/standings");
  assert.deepEqual([table.rows.length, table.weeks.length], [size.students, weeks]);
  assert(table.rows.some(({ upsolved }) => upsolved > 0));
  return { ...world, upload };
}
