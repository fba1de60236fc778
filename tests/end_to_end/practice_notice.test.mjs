// What the command line tells a contestant who practises while a contest has the task.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertHas } from "./support/checks.mjs";
import { contestMinutes, startContest } from "./support/contest.mjs";
import { Desk, heptagon, section } from "./support/desk.mjs";
import { plainPackage, sumSolutions, writePackage } from "./support/packages.mjs";

test("without --contest, it is said first that only the samples ran and that nothing counts", async (t) => {
  const tasks = [{ package: writePackage(t, plainPackage(), "sum") }];
  const { server, users, organiser, setClock } = await startContest(t, { contest: { tasks }, judges: 1, minute: 1 });
  const desk = await new Desk(t, { "a.py": sumSolutions.wrong }).logIn(users.ana);
  const run = async (...args) => (await desk.parley([...args, "--server", server.url])).stdout;
  const notice = /^Only the samples are run, and nothing counts.*\n.*add --contest friday\.\n/;

  const submitted = await run("submit", "sum", "a.py");
  assert.match(submitted, notice);
  assert.match(submitted, /100\.00 \/ 100: accepted \(on the samples only; it does not count\)\n$/);
  const [, id] = /Submission (\w+)/.exec(submitted);
  assertHas(await users.ana.attempt({ id }), { samples_only: true });
  assert.match(await run("result", id), notice);
  assert.match(await run("play", "sum", "a.py"), notice);
  const ranked = await run("submit", "sum", "a.py", "--contest", "friday");
  assert.match(ranked, /^Submission/);
  assert.doesNotMatch(ranked, /practi|To repeat|samples/);

  await organiser.act("extend", { user: "bor", minutes: 10 });
  setClock(contestMinutes);
  assert.match(await run("submit", "sum", "a.py", "--no-wait"), /^Only the samples .*\nYour time in friday is over\.\n/);
  setClock(contestMinutes + 10);
  assert.match(await run("submit", "sum", "a.py"), /^This is upsolving: .* friday.*\n.*do not change it\.\n[^]*Score 0\.00 \/ 100: wrong_answer\n$/);
});

test("a contest's options are told to its students, with the way to practise under them", async (t) => {
  const options = { adversary: true, partial_range: 40 };
  const { server, users } = await startContest(t, { contest: { tasks: [{ id: "triangulation", options }, { id: "cards" }] } });
  for (const view of [await users.ana.contest(), await users.ana.status()]) assert.deepEqual(view.tasks.map((task) => task.options), [options, {}]);
  const desk = await new Desk(t).logIn(users.ana);
  const run = async (...args) => (await desk.parley([...args, "--server", server.url])).stdout;
  const note = `judges triangulation with adversary = true, partial_range = 40.\nTo practise the same way, add --options '${JSON.stringify(options)}'\n`;
  const play = ["play", "triangulation", "--reference", "--case", heptagon];
  for (const args of [["status"], ["show", "triangulation"], play]) assert((await run(...args)).includes(note), args[0]);
  assert.doesNotMatch(await run(...play, "--options", JSON.stringify(options)), /To practise the same way/);
  assert(section(await run("init", "triangulation"), "To play it").includes(`--options '${JSON.stringify(options)}'`));
});
