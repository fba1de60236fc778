// Plays the server's steps of a reveal, and keeps the place among them.
import { useEffect, useState } from "preact/hooks";

import type { Reveal, StandingsRow } from "../../core/types";

export function rowsAfter({ rows: start, steps }: Reveal, count: number): StandingsRow[] {
  const rows = start.map((row) => ({ ...row, tasks: [...row.tasks] }));
  for (const { at = 0, open, move } of steps.slice(0, count)) {
    const row = rows[at];
    if (!row) continue;
    if (open) Object.assign(row, open.totals).tasks[open.task] = open.cell;
    if (!move) continue;
    rows.splice(at, 1);
    for (const passed of rows.slice(move.first, move.last)) passed.rank += move.by;
    row.rank = move.rank;
    rows.splice(move.to, 0, row);
  }
  return rows;
}

// How many steps are taken, and the position of the row that the last was at.
interface Place {
  count: number;
  at?: number;
}

// The steps may have changed since, as by a rejudging. It then goes on from the same row.
function countAt(steps: Reveal["steps"], { count, at }: Place): number {
  if (count === 0 || (count <= steps.length && steps[count - 1]?.at === at)) return count;
  return steps.findIndex((step) => step.at === at) + 1;
}

// The place outlasts a reload. It does not outlast the page, or a rehearsal would leave the winner on the screen.
export function usePlace(id: string, steps: Reveal["steps"]) {
  const key = `parley:${location.pathname}:reveal:${id}`;
  const [place, setPlace] = useState<Place>(() => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { count: 0 });
  useEffect(() => () => sessionStorage.removeItem(key), [key]);
  const go = (countOf: (count: number) => number) =>
    setPlace((known) => {
      const count = Math.max(0, Math.min(countOf(countAt(steps, known)), steps.length));
      const next = { count, at: steps[count - 1]?.at };
      sessionStorage.setItem(key, JSON.stringify(next));
      return next;
    });
  return { count: countAt(steps, place), go };
}
