// How long uploads take, and what judging does to those who are playing.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { range, taskIds } from "../end_to_end/support/moves.mjs";
import { startServer } from "../end_to_end/support/server.mjs";
import { reaching, upload } from "../end_to_end/support/uploads.mjs";
import { play } from "./support/load.mjs";
import { interleaved, median, percentile, reportRatio, rounded, secondsOf } from "./support/measure.mjs";
import { folderOf, unseenReference } from "./support/references.mjs";

const cores = availableParallelism();

function submit(server, task, file, name = "ana") {
  return upload(server, { name, task, files: [unseenReference(task, file)], stdio: false, case: undefined });
}

async function awaitWins(server, receipts) {
  for (const receipt of receipts) assert.equal((await reaching("done", server, receipt)).score, 100);
}

const submitForClass = (server) =>
  Promise.all(range(30).map((pupil) => submit(server, "triangulation", "reference.cpp", `pupil ${pupil}`)));

test("seconds from upload to verdict, for each reference solution's whole suite", async (t) => {
  const server = await startServer(t, { judges: cores });
  for (const task of taskIds) {
    const files = readdirSync(folderOf(task)).filter((file) => /^reference\./i.test(file));
    const measure = (file) => () => secondsOf(async () => awaitWins(server, [await submit(server, task, file)]));
    const times = await interleaved(Object.fromEntries(files.map((file) => [file, measure(file)])), 3);
    t.diagnostic(`${task}: ${files.map((file) => `${file} ${rounded(median(times[file]))}`).join(", ")}`);
  }
});

test("30 uploads of triangulation in C++, at once", async (t) => {
  const server = await startServer(t, { judges: cores });
  const slowCallMs = async (during) =>
    percentile((await play(server.wsUrl, { connections: 100, during })).callTimesMs, 0.99);
  const figures = await interleaved({
    alone: () => secondsOf(async () => awaitWins(server, await submitForClass(server))),
    quiet: () => slowCallMs(() => sleep(3000)),
    busy: async () => {
      const receipts = await submitForClass(server);
      const figure = await slowCallMs(() => sleep(3000));
      assert.notEqual((await server.get(`/api/v1/attempts/${receipts.at(-1).id}`)).state, "done");
      await awaitWins(server, receipts);
      return figure;
    },
  });
  reportRatio(t, "p99 of a call, to an empty queue", figures.busy, figures.quiet, { unit: "ms", atMost: 3 });
  t.diagnostic(`${rounded((30 * 60) / median(figures.alone) / cores)} submissions a minute on each core`);
});
