// How looking for copied code grows with a contest. One real upload is copied in the database, with
// made-up programs as its source.
import assert from "node:assert/strict";
import test from "node:test";

import { cpp, startCopying } from "../end_to_end/support/copies.mjs";
import { runSql, select } from "../end_to_end/support/uploads.mjs";
import { interleaved, reportRatio, secondsOf } from "./support/measure.mjs";

const tasks = ["a", "b", "c", "d"];
const attempts = 8;
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];
const value = (depth) => (depth === 0 ? pick(["n", "a[i]", "1", "0", "2", "f(x)", "v.size()"]) : `${value(depth - 1)} ${pick(["+", "-", "*", "%", "<", "==", "&&"])} ${value(0)}`);
const line = () => pick([`x = ${value(3)};`, `if (${value(2)}) return ${value(1)};`, `for (int i = 0; i < n; i++) a[i] += ${value(2)};`, `while (${value(2)}) x++;`]);

// 40 lines, of which each attempt changes two.
function attemptsOfOne() {
  const lines = Array.from({ length: 40 }, line);
  return Array.from({ length: attempts }, (_, i) => {
    lines.splice(4 * i, 2, line(), line());
    return `#include <bits/stdc++.h>\nint main() {\n${lines.join("\n")}\n}\n`;
  });
}

async function contestOf(t, students) {
  const contest = await startCopying(t, ["ana"], { tasks });
  const { id } = await contest.organiser.judged(await contest.send("ana", "a.cpp", cpp.tiny));
  const rows = tasks.flatMap((task) => {
    const texts = Array.from({ length: students }, attemptsOfOne);
    texts[1][3] = texts[0][5];
    return texts.flatMap((own, student) => own.map((text, i) => `('${task}-${student}-${i}', 's${student}', '${task}', '${text}')`));
  });
  const copy = async (table, changes, where) => {
    const columns = (await select(contest.server.data, `SELECT name FROM pragma_table_info('${table}') WHERE name <> 'number'`)).flat();
    return `INSERT INTO ${table} (${columns}) SELECT ${columns.map((name) => changes[name] ?? name)} FROM made, ${table} WHERE ${where} = '${id}';`;
  };
  await runSql(contest.server.data, `
    CREATE TEMP TABLE made(new_id, new_user, new_task, new_text);
    INSERT INTO made VALUES ${rows};
    ${await copy("attempts", { id: "new_id", user: "new_user", task: "new_task" }, "id")}
    ${await copy("uploads", { attempt: "new_id" }, "attempt")}
    ${await copy("sources", { attempt: "new_id", text: "new_text" }, "attempt")}`);
  return () => secondsOf(async () => assert.equal((await contest.similar()).pairs.length, tasks.length));
}

test("300 students with 8 uploads to each of 4 tasks, to a tenth of them", async (t) => {
  const figures = await interleaved({ small: await contestOf(t, 30), large: await contestOf(t, 300) }, 3, { isWarm: true });
  reportRatio(t, "copied code", figures.large, figures.small, { unit: "s", atMost: 12 });
});
