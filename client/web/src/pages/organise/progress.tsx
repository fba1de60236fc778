// Who is stuck on what: for each contestant and task, the attempts since their score last rose.
import { counted, formatScore } from "../../core/format";
import { href } from "../../core/router";
import { Outcome } from "../contest/attempts";
import type { RankedAttempt } from "../contest/data";
import type { Room } from "./acts";
import { Panel } from "./controls";

const stuckFrom = 3;

interface Effort {
  latest: RankedAttempt;
  best: number;
  fruitless: number;
}

// By "USERNAME TASK". Someone with full marks is not stuck, and a judge's failure is not theirs.
function effortsOf(newestFirst: RankedAttempt[]): Map<string, Effort> {
  const efforts = new Map<string, Effort>();
  for (const attempt of [...newestFirst].reverse()) {
    const key = `${attempt.user} ${attempt.task}`;
    const effort = { best: 0, fruitless: 0, ...efforts.get(key), latest: attempt };
    efforts.set(key, effort);
    if (attempt.state !== "done" || attempt.verdict === "judge_error") continue;
    const score = attempt.score ?? 0;
    effort.fruitless = score > effort.best || effort.best >= 100 ? 0 : effort.fruitless + 1;
    effort.best = Math.max(effort.best, score);
  }
  return efforts;
}

function EffortCell({ effort, score }: { effort?: Effort; score: number }) {
  if (!effort) return <td class="muted">–</td>;
  const { latest, fruitless } = effort;
  return (
    <td>
      <strong>{formatScore(score)}</strong>{" "}
      <a href={href("attempts", latest.id)} title="The latest attempt">
        <Outcome attempt={latest} />
      </a>
      {fruitless > 0 && (
        <small class={fruitless >= stuckFrom ? "stuck" : "muted"}>
          {fruitless >= stuckFrom && "Stuck: "}
          {counted(fruitless, "attempt", "attempts")} without progress
        </small>
      )}
    </td>
  );
}

export function Progress({ room: { contest, titleOf }, attempts }: { room: Room; attempts: RankedAttempt[] }) {
  const efforts = effortsOf(attempts);
  const people = contest.rows.map((row) => {
    const own = contest.tasks.map(({ id }) => efforts.get(`${row.username} ${id}`));
    return { row, own, worst: Math.max(...own.map((effort) => effort?.fruitless ?? 0)) };
  });
  const active = people.filter(({ own }) => own.some(Boolean)).sort((a, b) => b.worst - a.worst);
  const silent = people.filter(({ own }) => !own.some(Boolean));
  return (
    <Panel title="Who is stuck on what">
      {people.length === 0 && (
        <p class="notice partial">
          This contest has no contestants yet. <a href={href("organise")}>Add a class.</a>
        </p>
      )}
      {active.length > 0 && (
        <div class="scrolls">
          <table class="efforts">
            <thead>
              <tr>
                <th>Contestant</th>
                {contest.tasks.map(({ id }) => (
                  <th key={id}>{titleOf(id)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {active.map(({ row, own }) => (
                <tr key={row.username}>
                  <th scope="row">{row.name}</th>
                  {own.map((effort, i) => (
                    <EffortCell key={i} effort={effort} score={row.tasks[i]?.score ?? 0} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {active.length > 0 && <small class="muted">The best score, with hidden cases, and the latest verdict, which leads to its attempt.</small>}
      {silent.length > 0 && (
        <p>
          <strong>No attempt yet ({silent.length}):</strong> {silent.map(({ row }) => row.name).join(", ")}
        </p>
      )}
    </Panel>
  );
}
