// When a solution and a validator end at about the same time, the verdict is always the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "./support/checks.mjs";
import { range } from "./support/moves.mjs";
import { uploadTo } from "./support/package_judging.mjs";
import { problemYaml, testData, writePackage } from "./support/packages.mjs";
import { defer, launch } from "./support/programs.mjs";
import { startServer } from "./support/server.mjs";
import { attemptOf } from "./support/uploads.mjs";

const runs = 200;

// Statements in C, of the solution and of the validator, and the verdict.
const races = {
  "a rejection, and a crash at the end of input": ["if (getchar() < 0) abort();", "return 43;", "wrong_answer"],
  "a rejection of a program that goes on writing": ['for (;;) puts("more");', "return 43;", "wrong_answer"],
  "a wrong answer, and a crash straight after it": ["putchar('w'); abort();", "getchar(); return 43;", "wrong_answer"],
  "a crash, and a rejection at the end of output": ["abort();", "getchar(); return 43;", "runtime_error"],
  "an early exit, and a reply to nobody": ["return 0;", 'getchar(); puts("reply"); return 43;', "wrong_answer"],
  "a right answer, and a crash straight after it": ["putchar('r'); abort();", "getchar(); return 42;", "runtime_error"],
  "a right answer, and a reply that is not read": ["putchar('r'); return 0;", 'getchar(); puts("reply"); return 42;', "accepted"],
  "an answer that waits for the end of input": ["getchar(); putchar('r');", "close(1); return getchar() == 'r' ? 42 : 43;", "accepted"],
};

const program = (body) => `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main() { setbuf(stdout, 0); ${body} }\n`;

test(`each race has one verdict in ${runs} runs under load`, async (t) => {
  // A solution first prints the letter of its race.
  const rows = Object.entries(races).map(([name, row], i) => [name, 65 + i, ...row]);
  const folder = writePackage(t, {
    "problem.yaml": problemYaml("Races", "[interactive, scoring]"),
    "output_validator/validator.c": program(`switch (getchar()) { ${rows.map(([, letter, , body]) => `case ${letter}: ${body}`).join("\n")} }`),
    ...testData(Object.fromEntries(range(runs).map((i) => [`secret/${i}`, [i]]))),
  });
  // The load is a busy process, and all the races at once.
  const busy = launch("timeout", ["300", "sh", "-c", "while :; do :; done"]);
  defer(t, () => busy.child.kill());
  const server = await startServer(t, { judges: rows.length, args: ["--task", folder, "--open-cases"] });
  const receipts = [];
  for (const [, letter, body] of rows) receipts.push(await uploadTo(server, "task", "a.c", program(`putchar(${letter}); ${body}`)));

  for (const [i, [name, , , , verdict]] of rows.entries()) {
    let attempt = {};
    while (attempt.state !== "done") {
      const before = attempt;
      attempt = await eventually(async () => {
        const now = await attemptOf(server, receipts[i]);
        return (now.state !== before.state || now.progress !== before.progress) && now;
      }, "the judge to make progress");
      await sleep(250);
    }
    assert.equal(attempt.cases.length, runs, name);
    assert.deepEqual(attempt.cases.filter((result) => result.verdict !== verdict), [], name);
  }
});
