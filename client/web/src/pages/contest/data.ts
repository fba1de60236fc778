// What the contest pages read from the server, and keep reading.
import { useMemo } from "preact/hooks";

import { api, get } from "../../core/api";
import { login } from "../../core/identity";
import { useResource, type Resource } from "../../core/resource";
import { taskTitle } from "../../core/server_messages";
import type { Contest, ContestAttempts, ContestMessages, ContestStatus, ContestTask, Manifest, RankedAttempt } from "../../core/types";
import { isUnderWay } from "../attempt/attempt";

export const pollMs = 2500;

// Until the viewer's clock starts or ends, or homework opens.
export function msUntilChange({ phase, now, start, end, homework }: Contest): number {
  const times = [{ upcoming: start, running: end, over: null }[phase], homework?.opens];
  const waits = times.map((time) => Date.parse(time ?? "") - Date.parse(now)).filter((ms) => ms >= 0);
  return Math.max(250, Math.min(...waits));
}

// Sooner than usual when the start or the end is about to come.
export const contestRefreshMs = (contest: Contest) => Math.min(pollMs, msUntilChange(contest));

export const hasHiddenCases = ({ tasks }: Contest) => tasks.some((task) => task.has_hidden_cases);

// The subtasks' points may add up to a hair less.
export const isFullScore = (score: number, task?: ContestTask) => score > 0 && score > (task?.max_score ?? Infinity) - 1e-6;

export function useContestStatus(id: string, refreshMs: number | typeof contestRefreshMs) {
  return useResource<ContestStatus>(login.value ? api`contests/${id}/status` : api`contests/${id}`, refreshMs);
}

export function useMessages(contestId: string, read?: (path: string) => Promise<ContestMessages>, refreshMs = pollMs) {
  return useResource(api`contests/${contestId}/messages`, refreshMs, read);
}

// A package is listed only once its contest has started, so a title that is missing is asked for again.
export function useTaskTitles(): (id: string) => string {
  const { data, reload } = useResource<{ tasks: Manifest[] }>("tasks");
  const missed = useMemo(() => new Set<string>(), []);
  return (id) => {
    const task = data?.tasks.find((each) => each.id === id);
    if (data && !task && !missed.has(id)) {
      missed.add(id);
      queueMicrotask(reload);
    }
    return task ? taskTitle(task) : id;
  };
}

// Reads page after page, until the rest is known already and can no longer change.
async function readAttempts(path: string, known: RankedAttempt[]): Promise<RankedAttempt[]> {
  const fresh: RankedAttempt[] = [];
  for (let query = ""; ; ) {
    const page = await get<ContestAttempts>(path + query);
    fresh.push(...page.attempts);
    const last = fresh.at(-1);
    if (!page.more || !last) return fresh;
    const older = known.slice(known.findIndex(({ id }) => id === last.id) + 1);
    if (older.length < known.length && !older.some(isUnderWay)) return [...fresh, ...older];
    query = api`?before=${last.id}`;
  }
}

// Every attempt that the viewer may see, newest first. Settled ones are read anew only when `epoch`
// changes, as it must after a rejudging or once results are unsealed.
export function useAttempts(contestId: string, epoch: unknown): Resource<RankedAttempt[]> {
  const read = useMemo(() => {
    let known: RankedAttempt[] = [];
    return async (path: string) => (known = await readAttempts(path, known));
  }, [contestId, epoch]);
  return useResource(api`contests/${contestId}/attempts`, pollMs, read);
}
