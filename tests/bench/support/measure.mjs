// Rounds, medians and the report's lines. A benchmark fails only if it cannot measure.
import { readFileSync } from "node:fs";

export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

// For a ratio that lies nearer to its target than a virtual machine's rounds lie to each other.
export const manyRounds = 15;

// Runs {name: measure} in turn, once to warm up and then for each round. Gives {name: figures}.
export async function interleaved(measures, rounds = 5, { isWarm = false } = {}) {
  const figures = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = isWarm ? 1 : 0; round <= rounds; round++) {
    for (const [name, measure] of Object.entries(measures)) {
      const figure = await measure();
      if (round > 0) figures[name].push(figure);
    }
  }
  return figures;
}

export async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

// Of all threads, in the kernel too. /proc counts in hundredths of a second.
export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en");

export function report(t, what, text, value, { atLeast, atMost }) {
  const isMet = atLeast === undefined ? value <= atMost : value >= atLeast;
  const target = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  t.diagnostic(`${what}: ${text}; target ${target}: ${isMet ? "met" : "MISSED"}`);
}

// The figure is the median of the rounds' ratios.
export function reportRatio(t, what, ours, baseline, { unit, ...target }) {
  const ratios = ours.map((figure, round) => figure / baseline[round]);
  const spread = `${rounded(Math.min(...ratios))} to ${rounded(Math.max(...ratios))}`;
  const figures = `${rounded(median(ours))} against ${rounded(median(baseline))} ${unit}`;
  report(t, what, `${rounded(median(ratios))}x (${spread}), ${figures}`, median(ratios), target);
}
