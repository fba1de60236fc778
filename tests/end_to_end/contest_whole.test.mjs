// A whole contest, whose standings the test works out from what it had each contestant do.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestId, contestToml, startContest } from "./support/contest.mjs";
import { closestDiagonal, playCases, range, startSuite } from "./support/moves.mjs";
import { dashesOnlyIf, referenceSource, rowOf, someCases, triangulator } from "./support/ranked.mjs";

const usernames = range(30).map((index) => `pupil${String(index).padStart(2, "0")}`);
const taskIds = ["triangulation", "cards", "dashed-line"];
const definition = (range) => ({
  freeze: "30m",
  tasks: [{ id: "triangulation", options: { partial_range: range } }, { id: "cards" }, { id: "dashed-line" }],
});

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const sizes = [5, 5, 6, 7, 8, 9, 12, 17, 24, 37, 50, 63, 80, 99, 99, 100, 100, 100, 100, 100];

// Half a suite with n+1 queries in each case, by the statement's formula.
function wastefulHalf(partialRange) {
  const score = (n, w) => (n + 1 > w ? 0 : 10 + (partialRange * (w - n - 1)) / (w - n));
  return sum(sizes.map((n) => score(n, (n * (n - 3)) / 2))) / 40;
}

const sources = {
  wasteful: triangulator("while (asked <= n) query(0, 2);"),
  firstSubtask: `${referenceSource("cards", "swapCards")}
    void swapCards(int cards[], int S, int T) { if (S != 52) abort(); reference(cards, S, T); }`,
  noTrick: "#include <stdlib.h>\nvoid swapCards(int cards[], int S, int T) { abort(); }\nvoid guessCard(int S, int T, int target) {}",
  shortLines: dashesOnlyIf("length >= 1 && length <= 10"),
};

// Each attempt is {username, task, minute, visible, whole}.
function assertStandings(standings, attempts, points) {
  const hundredths = (score) => Math.round(score * 100);
  const totals = usernames.map((username) => {
    const own = (task) => attempts.filter((attempt) => attempt.username === username && attempt.task === task);
    const best = taskIds.map((task) => Math.max(0, ...own(task).map(points)));
    return { username, score: hundredths(sum(best)), tasks: taskIds.map((task, i) => [hundredths(best[i]), own(task).length]) };
  });
  const expected = totals
    .map((row) => ({ rank: 1 + totals.filter(({ score }) => score > row.score).length, ...row }))
    .sort((a, b) => a.rank - b.rank);
  const actual = standings.rows.map(({ rank, username, score, tasks }) => (
    { rank, username, score: hundredths(score), tasks: tasks.map((cell) => [hundredths(cell.score), cell.attempts]) }
  ));
  assert.deepEqual(actual, expected);
}

test("30 contestants, three tasks, a freeze, a crash and a rejudge end in the right standings", async (t) => {
  const { server, file, setClock, users, organiser, spectator } =
    await startContest(t, { contest: definition(80), usernames, judges: 1 });
  const attempts = [];
  let minute;
  const moveTo = (time) => setClock((minute = time));
  const play = async (username, visible, hidden) => {
    await users[username].play({ indexes: someCases(visible, hidden) });
    attempts.push({ username, task: "triangulation", minute, visible: 2.5 * visible, whole: 2.5 * (visible + hidden) });
  };
  const upload = async (username, task, text, whole, visible = whole) => {
    const receipt = await users[username].upload(text, { task });
    attempts.push({ username, task, minute, visible, whole, receipt });
    return attempts.at(-1);
  };
  const allJudged = async () => {
    for (const { receipt } of attempts) if (receipt) await organiser.judged(receipt);
  };

  moveTo(10);
  await Promise.all(usernames.map((username, i) => play(username, i % 7, i % 5)));
  const wasteful = await upload("pupil03", "triangulation", sources.wasteful, 2 * wastefulHalf(80), wastefulHalf(80));
  await upload("pupil04", "cards", sources.firstSubtask, 16);
  await upload("pupil05", "cards", sources.noTrick, 0);
  await upload("pupil04", "dashed-line", sources.shortLines, 20);
  await allJudged();
  assertStandings(await spectator.standings(), attempts, ({ visible }) => visible);

  moveTo(150);
  await Promise.all(usernames.filter((_, i) => i % 4 === 0).map((username, i) => play(username, i, 12 - i)));
  const cut = await users.pupil29.connect();
  const { id: cutId } = await startSuite(cut, 1, { task: "triangulation", contest: contestId });
  await playCases(cut, 1, someCases(10, 10), closestDiagonal);
  await upload("pupil06", "dashed-line", referenceSource("dashed-line"), 100);
  await upload("pupil07", "triangulation", triangulator(), 100, 50);
  await upload("pupil08", "dashed-line", sources.shortLines, 20);
  await server.kill();

  writeFileSync(file, contestToml(definition(40)));
  moveTo(160);
  await server.start();
  assertHas(await users.pupil29.attempt({ id: cutId }), { state: "interrupted" });
  await play("pupil29", 3, 9);
  await allJudged();
  await organiser.act("rejudge", { task: "triangulation", user: "pupil03" });
  const { earlier } = await organiser.judged(wasteful.receipt);
  assert.deepEqual(earlier.map(({ score }) => Math.round(score * 100)), [Math.round(wasteful.whole * 100)]);
  Object.assign(wasteful, { visible: wastefulHalf(40), whole: 2 * wastefulHalf(40) });

  moveTo(180);
  const frozen = await spectator.standings();
  assertHas(frozen, { phase: "over", standings: "frozen" });
  assertHas(rowOf(frozen, "pupil06").tasks[2], { score: 0, pending: 1 });
  await organiser.act("reveal");
  for (const viewer of [spectator, users.pupil00, organiser]) {
    assertStandings(await viewer.standings(), attempts, ({ whole }) => whole);
  }
});
