// Solutions for ranked attempts whose results a test can tell beforehand.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { range } from "./moves.mjs";
import { root } from "./programs.mjs";

// So many of triangulation's 20 visible and 20 hidden cases. Each is worth 2.5 points.
export const someCases = (visible, hidden) => [...range(visible), ...range(hidden).map((index) => 20 + index)];

// The reference in C, with its entry function renamed to `reference` if `entry` is given.
export function referenceSource(task, entry) {
  const text = readFileSync(join(root, "client/solutions", task, "accepted/reference.c"), "utf8");
  return `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n${entry ? text.replace(`${entry}(`, "reference(") : text}`;
}

// Solves triangulation, and then runs `statements`, which see `n`, `answer` and `asked`.
export function triangulator(statements = "") {
  const counting = '#include "triangulation.h"\nstatic int asked;\n#define query(x, y) (asked++, query(x, y))\n';
  const reference = referenceSource("triangulation", "solve").replace('#include "triangulation.h"', counting);
  return `${reference}\nint solve(int n) { int answer = reference(n); ${statements} return answer; }\n`;
}

// The whole records of a judged upload's cases.
export async function recordsOf(organiser, receipt) {
  const { cases } = await organiser.judged(receipt);
  return Promise.all(cases.map(({ id }) => organiser.get(`/api/v1/sessions/${id}`)));
}

// From the records of a triangulator: a condition in C that holds on some hidden cases and on no
// visible one.
export function onlyHidden(records) {
  const condition = (record) => `(n == ${record.case.n} && answer == ${record.transcript.at(-1).value})`;
  const visible = new Set(records.filter(({ hidden }) => !hidden).map(condition));
  return records.map(condition).filter((text) => !visible.has(text)).join(" || ");
}

export const rowOf = (standings, username) => standings.rows.find((row) => row.username === username);

// Solves dashed-line where `condition` holds of `length`, and crashes elsewhere.
export const dashesOnlyIf = (condition) => `${referenceSource("dashed-line", "dashedLine")}
  void dashedLine(int length) { if (!(${condition})) abort(); reference(length); }`;
