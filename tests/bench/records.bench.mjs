// How reading grows with a contest. One real attempt and one account are copied in the database.
import assert from "node:assert/strict";
import test from "node:test";

import { contestPath, startContest } from "../end_to_end/support/contest.mjs";
import { runSql, select } from "../end_to_end/support/uploads.mjs";
import { copying, numbers } from "./support/copies.mjs";
import { interleaved, reportRatio, secondsOf } from "./support/measure.mjs";

// Adds `count` copies of a table's rows. `changes` are SQL, in which `i` counts the copies.
async function copyRows(data, table, count, changes, where = "1") {
  const originals = `CREATE TEMP TABLE originals AS SELECT * FROM ${table} WHERE ${where};`;
  await runSql(data, originals + (await copying(data, table, `${numbers(count)}, originals AS original`, changes)));
}

async function contestOf(t, contestants) {
  const { server, users, organiser } = await startContest(t, { usernames: ["ana"] });
  const { verdicts } = await users.ana.play();
  const copies = (contestants * 100) / verdicts.length - 1;
  const username = "'ana' || i";
  const user = `'ana' || (1 + i % ${contestants - 1})`;
  await copyRows(server.data, "accounts", contestants - 1, { username, username_key: username }, "NOT is_organiser");
  await copyRows(server.data, "attempts", copies, { id: "id || i", user });
  await copyRows(server.data, "judgings", copies, { attempt: "attempt || i" });
  await copyRows(server.data, "sessions", copies, { id: "id || i", attempt: "attempt || i", user });
  assert.equal((await organiser.standings()).rows.length, contestants);
  assert.deepEqual(await select(server.data, "SELECT count(*) FROM sessions"), [[contestants * 100]]);
  return { server, organiser };
}

test("1,000 contestants and 100,000 sessions, to a tenth of that", async (t) => {
  const [small, large] = [await contestOf(t, 100), await contestOf(t, 1000)];
  const compare = async (what, atMost, read) => {
    const times = 20;
    const milliseconds = (contest) => async () =>
      (1000 / times) * (await secondsOf(async () => {
        for (let i = 0; i < times; i++) await read(contest);
      }));
    const figures = await interleaved({ small: milliseconds(small), large: milliseconds(large) });
    reportRatio(t, what, figures.large, figures.small, { unit: "ms", atMost });
  };
  await compare("standings", 12, ({ server }) => server.get(`${contestPath}/standings`));
  await compare("a page of attempts", 2, ({ organiser }) => organiser.get(`${contestPath}/attempts`));
  await compare("results --last 100", 2, ({ server }) => server.results("--last", 100));
});
