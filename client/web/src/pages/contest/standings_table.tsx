// The table of standings, and the notes that say how to read it.
import { counted, formatScore, formatTime } from "../../core/format";
import { href } from "../../core/router";
import type { Cell, Standings } from "../../core/types";

// Why there are no rows to show.
export function whyEmpty({ standings, tasks, homework, sealed, is_contestant }: Standings): string {
  if (standings === "hidden") return "The standings are hidden until the organisers reveal them.";
  if (homework && sealed) return `The standings appear once ${is_contestant ? "your own" : "everyone's"} time has run out.`;
  return tasks.length === 0 ? "The standings appear when the contest starts." : "This contest has no contestants yet.";
}

export function StandingsNotes({ standings, titleOf }: { standings: Standings; titleOf: (task: string) => string }) {
  const { frozen_at, visible_cases_only, tasks, rows } = standings;
  const onHonour = tasks.filter((task) => task.honour_system).map((task) => titleOf(task.id));
  if (rows.length === 0) return null;
  return (
    <div class="row standings-notes hidden-if-empty" role="status">
      {frozen_at && (
        <p class="notice partial">
          <strong>Frozen</strong> since {formatTime(frozen_at)}. Later attempts show as pending.
        </p>
      )}
      {visible_cases_only && (
        <p class="notice">
          <strong>Visible cases only.</strong> Hidden cases are added {frozen_at ? "when the standings are revealed after the end" : "after the end"}.
        </p>
      )}
      {onHonour.length > 0 && (
        <p class="notice">
          <strong>Honour system:</strong> {onHonour.join(", ")}. The judge cannot keep the roles apart in remote play.
        </p>
      )}
    </div>
  );
}

// Stands under a score, if upsolving has done better.
export function Upsolved({ score, later = 0, attempt, words = "upsolved" }: { score: number; later?: number; attempt?: string; words?: string }) {
  if (later <= score) return null;
  const text = `${formatScore(later)} ${words}`;
  return <small class="block upsolved">{attempt ? <a href={href("attempts", attempt)}>{text}</a> : text}</small>;
}

function TaskCell({ cell: { upsolved, upsolved_attempt, score, queries, attempts, pending, failed, scored, best_attempt, cost } }: { cell: Cell }) {
  const points = <strong>{formatScore(score)}</strong>;
  const tone = score >= 100 ? "good" : score > 0 ? "partial" : "";
  return (
    <td class={`number standings-cell ${tone}`}>
      {attempts + pending === 0 && <span class="muted">–</span>}
      {scored && (best_attempt ? <a href={href("attempts", best_attempt)}>{points}</a> : points)}
      {cost !== undefined && <small class="block muted">cost {cost}</small>}
      {queries !== null && (
        <small class="block muted">
          {counted(queries, "query", "queries")}
          <span class="tries"> · {counted(attempts, "try", "tries")}</span>
        </small>
      )}
      <Upsolved score={score} later={upsolved} attempt={upsolved_attempt} />
      {pending > 0 && <small class="block pending">{pending} pending{failed > 0 && ": the judge failed"}</small>}
    </td>
  );
}

interface Props {
  standings: Standings;
  // Some of the standings' rows.
  rows: Standings["rows"];
  titleOf: (task: string) => string;
  ownUsername?: string;
}

export function StandingsTable({ standings, rows, titleOf, ownUsername }: Props) {
  const shared = new Set(standings.rows.filter((row, i) => row.rank === standings.rows[i - 1]?.rank).map((row) => row.rank));
  return (
    <table class="standings">
      <thead>
        <tr>
          <th class="number rank">Rank</th>
          <th class="name">Name</th>
          <th class="number total">Total</th>
          {standings.tasks.map(({ id }) => (
            <th key={id} class="number">
              {titleOf(id)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, username, name, label, score, with_upsolved, virtual, tasks }) => (
          <tr key={`${username} ${virtual}`} class={username === ownUsername ? "own" : undefined}>
            <td class="number rank">{shared.has(rank) ? `=${rank}` : rank}</td>
            <th scope="row" class="name" title={username}>
              <bdi>{label ?? name}</bdi> {username === ownUsername && <small class="muted">(you)</small>}{" "}
              {virtual && <small class="badge neutral">virtual</small>}
            </th>
            <td class="number total">
              {formatScore(score)}
              <Upsolved score={score} later={with_upsolved} words="with upsolved" />
            </td>
            {tasks.map((cell, i) => (
              <TaskCell key={i} cell={cell} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
