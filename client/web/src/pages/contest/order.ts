// The order in which contests are listed, and which of a long list are shown at first.
import type { Contest } from "../../core/types";

const maxComing = 4;
const maxPast = 3;

const isOver = ({ phase }: Contest) => phase === "over";

// What runs or comes is before what is over, and in each the viewer's own are first. Then the nearest in time.
export function inOrder<T extends Contest>(contests: T[]): T[] {
  const timeOf = ({ phase, start, end }: Contest) => {
    const time = Date.parse((phase === "upcoming" ? start : end) ?? "9999-01-01");
    return phase === "over" ? -time : time;
  };
  const keys: ((contest: Contest) => number | boolean)[] = [isOver, (each) => !each.is_contestant, (each) => each.phase !== "running", timeOf];
  return [...contests].sort((a, b) => keys.map((key) => Number(key(a)) - Number(key(b))).find(Boolean) ?? 0);
}

// All that run, the next few and the latest few.
export function nearest<T extends Contest>(contests: T[]): T[] {
  const room = { running: Infinity, upcoming: maxComing, over: maxPast };
  return inOrder(contests).filter(({ phase }) => room[phase]-- > 0);
}
