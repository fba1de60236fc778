// A list of ranked attempts.
import { useState } from "preact/hooks";

import { formatMaximum, formatScore, formatTime } from "../../core/format";
import { t } from "../../core/i18n";
import { href } from "../../core/router";
import type { RankedAttempt } from "../../core/types";
import { Table } from "../../ui/table";
import { VerdictBadge } from "../../ui/verdict";

const shownAtFirst = 10;

export function Outcome({ attempt: { state, verdict } }: { attempt: Pick<RankedAttempt, "state" | "verdict"> }) {
  if (state === "done" && verdict) return <VerdictBadge verdict={verdict} />;
  const labels = {
    playing: t("playing"),
    queued: t("queued"),
    judging: t("judging"),
    finishing: t("judging hidden cases"),
    done: t("done"),
    interrupted: t("interrupted"),
  };
  return <span class="badge neutral">{labels[state]}</span>;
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
  if (attempts.length === 0) return <p class="muted">{t("No attempts yet.")}</p>;
  return (
    <>
      <Table class="ranked-attempts" texts={[t("Sent"), nameOf && t("Contestant"), t("Task"), t("Result")]} numbers={[t("Points"), t("Queries")]}>
        {attempts.slice(0, count).map((attempt) => (
          <tr key={attempt.id}>
            <td>
              <a href={href("attempts", attempt.id)}>{formatTime(attempt.created_at)}</a>
            </td>
            {nameOf && <td class="person">{nameOf(attempt.user)}</td>}
            <td>{titleOf(attempt.task)}</td>
            <td>
              <Outcome attempt={attempt} /> {!attempt.charged && <small class="muted">{t("not charged")}</small>}
              {attempt.virtual && <small class="badge neutral">{t("virtual")}</small>}
              {attempt.rejudge_failed && <small class="badge bad">{t("its rejudging failed")}</small>}
            </td>
            <Points attempt={attempt} />
            <td class="number queries">{attempt.queries ?? "–"}</td>
          </tr>
        ))}
      </Table>
      {attempts.length > count && <button onClick={() => setCount(count + 50)}>{t("Show older attempts")}</button>}
    </>
  );
}
