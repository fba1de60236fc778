// How every page and listing grows with a school's seasons. A tenth of the size is taken in two ways,
// since a single contest grows only in the first, and a table of students by weeks most in the second.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import test from "node:test";

import { contestId } from "../end_to_end/support/contest.mjs";
import { parley, parleyServer } from "../end_to_end/support/programs.mjs";
import { routesInSource } from "../end_to_end/support/routes.mjs";
import { interleaved, median, report, rounded, secondsOf } from "./support/measure.mjs";
import { startSeason } from "./support/season.mjs";

const sizes = {
  full: { students: 300, contests: 40, uploads: 100_000 },
  fewerStudents: { students: 30, contests: 40, uploads: 10_000 },
  fewerOfAll: { students: 30, contests: 4, uploads: 10_000 },
};
const atMost = 12;

// The paths that stand for a route, but for the ids of records.
function pathsOf(route) {
  const path = route
    .replace(/tasks\/:id/, "tasks/task0")
    .replace(":season", "2027")
    .replace(":username", "ana");
  const names = path.includes(":name") ? ["standings.csv", "attempts.csv", "attempts.json", "sources.zip"] : [""];
  return names.map((name) => path.replace(":name", name));
}

const withIds = (path, { upload }) => path.replace(":contest", contestId).replace("sessions/:id", `sessions/${upload.cases[0].id}`).replace(":id", upload.id);

const serverCommands = [
  "users list", "tasks list", "contest list", `contest standings ${contestId}`, `contest questions ${contestId}`, `contest log ${contestId}`, `contest clocks ${contestId}`,
  "results --last 100", "results --user ana", "results --task task0",
  "season list", "season standings 2027 --best 10", "season student 2027 ana", "season tasks 2027",
];
const clientCommands = ["tasks", "history", `status --contest ${contestId}`, `standings --contest ${contestId}`];

async function succeeding(running) {
  const { status, stderr } = await running;
  assert.equal(status, 0, stderr);
}

// Of one go, with the mean of several where that is quick.
async function millisecondsOf(work) {
  let [seconds, count] = [0, 0];
  for (; seconds < 0.015; count++) seconds += await secondsOf(work);
  return (1000 * seconds) / count;
}

test("300 students, 40 contests and 100,000 uploads, to a tenth of that", async (t) => {
  const seasons = Object.fromEntries(await Promise.all(Object.entries(sizes).map(async ([name, size]) => [name, await startSeason(t, size)])));
  const ratios = [];
  const compare = async (what, work) => {
    const measures = Object.entries(seasons).map(([name, season]) => [name, () => millisecondsOf(() => work(season))]);
    const { full, ...tenths } = await interleaved(Object.fromEntries(measures), 3, { isWarm: true });
    const own = Object.values(tenths).map((tenth) => median(full.map((figure, round) => figure / tenth[round])));
    ratios.push([Math.max(...own), what]);
    report(t, what, `${rounded(median(full))} ms, ${own.map(rounded).join("x and ")}x`, Math.max(...own), { atMost });
  };

  t.diagnostic("Each ratio is first to 30 students with 10,000 uploads in 40 contests, and then in 4.");
  const people = { student: ({ users }) => users.ana, coach: ({ organiser }) => organiser };
  for (const path of routesInSource().filter((route) => route.startsWith("GET /api")).flatMap((route) => pathsOf(route.slice(4)))) {
    for (const [who, personOf] of Object.entries(people)) {
      // The body is not parsed, which would be the benchmark's time and not the server's.
      const ask = async (season) => {
        const response = await fetch(season.server.url + withIds(path, season), { headers: { authorization: `Bearer ${personOf(season).token}` } });
        await response.arrayBuffer();
        return response.status;
      };
      const status = await ask(seasons.fewerOfAll);
      assert(status < 500, path);
      if (status === 200) await compare(`${path} for the ${who}`, async (season) => assert.equal(await ask(season), 200, path));
    }
  }
  for (const words of serverCommands) {
    await compare(`parley-server ${words}`, ({ server, file }) =>
      succeeding(parleyServer([...words.split(" "), "--data", server.data], { env: { PARLEY_CLOCK_FILE: join(dirname(file), "clock") } })));
  }
  for (const words of clientCommands) {
    await compare(`parley ${words}`, ({ server, users }) =>
      succeeding(parley(words.split(" "), { env: { PARLEY_SERVER: server.url, PARLEY_TOKEN: users.ana.token } })));
  }
  const [worst, what] = ratios.sort(([one], [other]) => other - one)[0];
  report(t, `the worst of ${ratios.length}`, `${rounded(worst)}x, for ${what}`, worst, { atMost });
});
