// The CPU time of running and compiling in the sandbox. support/costs.cpp does the work.
import assert from "node:assert/strict";
import { join } from "node:path";
import { createInterface } from "node:readline";
import test from "node:test";

import { bin, defer, launch } from "../end_to_end/support/programs.mjs";
import { interleaved, manyRounds, reportRatio } from "./support/measure.mjs";

async function compare(t, what, ours, baseline, atMost) {
  const { child, output, ended } = launch(join(bin, "bench_costs"), [], { keepInput: true });
  defer(t, () => child.stdin.end() && ended);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const costOf = (work) => async () => {
    child.stdin.write(`${work}\n`);
    const { value } = await lines.next();
    assert(value, output.stderr);
    return Number(value);
  };
  const costs = await interleaved({ ours: costOf(ours), baseline: costOf(baseline) }, manyRounds);
  reportRatio(t, what, costs.ours, costs.baseline, { unit: "ms", atMost });
}

test("one sandboxed run of a trivial program", (t) => compare(t, "to a plain spawn", "sandbox", "spawn", 2));

test("compiling a solution that includes bits/stdc++.h", (t) => compare(t, "to plain g++", "upload", "plain", 0.5));
