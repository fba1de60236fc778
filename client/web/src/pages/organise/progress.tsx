// Who is stuck on what: for each contestant and task, the attempts since their score last rose.
import { counted, formatScore } from "../../core/format";
import { href } from "../../core/router";
import type { Cell, ContestTask, RankedAttempt } from "../../core/types";
import { Panel } from "../../ui/page";
import { Table } from "../../ui/table";
import { Outcome } from "../contest/attempts";
import { hasHiddenCases, isFullScore } from "../contest/data";
import type { ManagedContest } from "./acts";

const stuckFrom = 3;

interface TaskProgress {
  latest: RankedAttempt;
  best: number;
  sinceProgress: number;
}

// By "USERNAME TASK". Someone with full marks is not stuck, and a judge's failure is not theirs.
function progressOf(newestFirst: RankedAttempt[], tasks: ContestTask[]): Map<string, TaskProgress> {
  const all = new Map<string, TaskProgress>();
  for (const attempt of [...newestFirst].reverse()) {
    const key = `${attempt.user} ${attempt.task}`;
    const progress = { best: 0, sinceProgress: 0, ...all.get(key), latest: attempt };
    all.set(key, progress);
    if (attempt.state !== "done" || attempt.verdict === "judge_error") continue;
    const score = attempt.score ?? 0;
    const isSolved = isFullScore(progress.best, tasks.find(({ id }) => id === attempt.task));
    progress.sinceProgress = score > progress.best || isSolved ? 0 : progress.sinceProgress + 1;
    progress.best = Math.max(progress.best, score);
  }
  return all;
}

function resultOf(cell?: Cell): string {
  if (cell?.rejected === undefined) return formatScore(cell?.score ?? 0);
  return cell.minute === undefined ? "Unsolved" : "Solved";
}

function ProgressCell({ progress, cell }: { progress?: TaskProgress; cell?: Cell }) {
  if (!progress) return <td class="muted">–</td>;
  const { latest, sinceProgress } = progress;
  return (
    <td>
      <strong>{resultOf(cell)}</strong>{" "}
      <a href={href("attempts", latest.id)} title="The latest attempt">
        <Outcome attempt={latest} />
      </a>
      {sinceProgress > 0 && (
        <small class={sinceProgress >= stuckFrom ? "block stuck" : "block muted"}>
          {sinceProgress >= stuckFrom && "Stuck: "}
          {counted(sinceProgress, "attempt", "attempts")} without progress
        </small>
      )}
    </td>
  );
}

export function Progress({ managed: { contest, titleOf }, attempts }: { managed: ManagedContest; attempts: RankedAttempt[] }) {
  const all = progressOf(attempts, contest.tasks);
  const people = contest.rows.map((row) => {
    const own = contest.tasks.map(({ id }) => all.get(`${row.username} ${id}`));
    return { row, own, worst: Math.max(...own.map((progress) => progress?.sinceProgress ?? 0)) };
  });
  const active = people.filter(({ own }) => own.some(Boolean)).sort((a, b) => b.worst - a.worst);
  const inactive = people.filter(({ own }) => !own.some(Boolean));
  return (
    <Panel title="Who is stuck on what">
      {people.length === 0 && (
        <p class="notice partial">
          This contest has no contestants yet. <a href={href("organise")}>Add a class.</a>
        </p>
      )}
      {active.length > 0 && (
        <Table class="progress-table" texts={["Contestant", ...contest.tasks.map(({ id }) => titleOf(id))]}>
          {active.map(({ row, own }) => (
            <tr key={row.username}>
              <th scope="row" class="person">{row.label ?? row.name}</th>
              {own.map((progress, i) => (
                <ProgressCell key={i} progress={progress} cell={row.tasks[i]} />
              ))}
            </tr>
          ))}
        </Table>
      )}
      {active.length > 0 && <small class="muted">The best score{hasHiddenCases(contest) && ", with hidden cases,"} and the latest verdict, which leads to its attempt.</small>}
      {inactive.length > 0 && (
        <p>
          <strong>No attempt yet ({inactive.length}):</strong> {inactive.map(({ row }) => row.label ?? row.name).join(", ")}
        </p>
      )}
    </Panel>
  );
}
