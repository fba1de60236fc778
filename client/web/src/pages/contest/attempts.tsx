// A list of ranked attempts.
import { useState } from "preact/hooks";

import { formatMaximum, formatScore, formatTime } from "../../core/format";
import { href } from "../../core/router";
import type { RankedAttempt } from "../../core/types";
import { Table } from "../../ui/table";
import { VerdictBadge } from "../../ui/verdict";

const shownAtFirst = 10;

export function Outcome({ attempt: { state, verdict } }: { attempt: Pick<RankedAttempt, "state" | "verdict"> }) {
  if (state === "done" && verdict) return <VerdictBadge verdict={verdict} />;
  return <span class="badge neutral">{state === "finishing" ? "judging hidden cases" : state}</span>;
}

export function Points({ attempt: { score, max_score } }: { attempt: Pick<RankedAttempt, "score" | "max_score"> }) {
  return (
    <td class="number">
      {score === undefined ? "–" : formatScore(score)}
      {!!max_score && <small class="muted"> / {formatMaximum(max_score)}</small>}
    </td>
  );
}

interface Props {
  attempts: RankedAttempt[];
  titleOf: (task: string) => string;
  // Given where the attempts are several people's.
  nameOf?: (username: string) => string;
}

export function AttemptTable({ attempts, titleOf, nameOf }: Props) {
  const [count, setCount] = useState(shownAtFirst);
  if (attempts.length === 0) return <p class="muted">No attempts yet.</p>;
  return (
    <>
      <Table class="ranked-attempts" texts={["Sent", nameOf && "Contestant", "Task", "Result"]} numbers={["Points", "Queries"]}>
        {attempts.slice(0, count).map((attempt) => (
          <tr key={attempt.id}>
            <td>
              <a href={href("attempts", attempt.id)}>{formatTime(attempt.created_at)}</a>
            </td>
            {nameOf && <td>{nameOf(attempt.user)}</td>}
            <td>{titleOf(attempt.task)}</td>
            <td>
              <Outcome attempt={attempt} /> {!attempt.charged && <small class="muted">not charged</small>}
              {attempt.virtual && <small class="badge neutral">virtual</small>}
              {attempt.rejudge_failed && <small class="badge bad">its rejudging failed</small>}
            </td>
            <Points attempt={attempt} />
            <td class="number queries">{attempt.queries ?? "–"}</td>
          </tr>
        ))}
      </Table>
      {attempts.length > count && <button onClick={() => setCount(count + 50)}>Show older attempts</button>}
    </>
  );
}
