// The table of standings, and the notes that say how to read it.
import type { ComponentChildren } from "preact";

import { formatList, formatNumber, formatScore, formatTime, rankLabels } from "../../core/format";
import { rich, t } from "../../core/i18n";
import { href } from "../../core/router";
import type { Cell, Contest, ContestTask, Standings, StandingsRow } from "../../core/types";
import { hasHiddenCases, isFullScore } from "./data";
import { IcpcResult, icpcTone, isIcpc, SolvedCount } from "./icpc";

const longNameLetters = 26;

const strong = (text: ComponentChildren) => <strong>{text}</strong>;

// Why there are no rows to show.
export function whyEmpty({ standings, tasks, homework, sealed, is_contestant }: Standings): string {
  if (standings === "hidden") return t("The standings are hidden until the organisers reveal them.");
  if (homework && sealed) {
    return is_contestant ? t("The standings appear once your own time has run out.") : t("The standings appear once everyone's time has run out.");
  }
  return tasks.length === 0 ? t("The standings appear when the contest starts.") : t("This contest has no contestants yet.");
}

export function StandingsNotes({ standings, titleOf }: { standings: Standings; titleOf: (task: string) => string }) {
  const { frozen_at, visible_cases_only, tasks, rows } = standings;
  const onHonour = tasks.filter((task) => task.honour_system).map((task) => titleOf(task.id));
  if (rows.length === 0) return null;
  return (
    <div class="row standings-notes hidden-if-empty" role="status">
      {frozen_at && <p class="notice partial">{rich("<strong>Frozen</strong> since {time}. Later attempts show as pending.", { strong, time: formatTime(frozen_at) })}</p>}
      {visible_cases_only && hasHiddenCases(standings) && (
        <p class="notice">
          <strong>{t("Visible cases only.")}</strong>{" "}
          {frozen_at ? t("Hidden cases are added when the standings are revealed after the end.") : t("Hidden cases are added after the end.")}
        </p>
      )}
      {onHonour.length > 0 && (
        <p class="notice">
          {rich("<strong>Honour system:</strong> {tasks}. The judge cannot keep the roles apart in remote play.", { strong, tasks: formatList(onHonour) })}
        </p>
      )}
    </div>
  );
}

// Stands under a score, if upsolving has done better.
export function Upsolved({ score, later = 0, attempt, isTotal }: { score: number; later?: number; attempt?: string; isTotal?: boolean }) {
  if (later <= score) return null;
  const text = isTotal ? t("{score} with upsolved", { score: formatScore(later) }) : t("{score} upsolved", { score: formatScore(later) });
  return <small class="block upsolved">{attempt ? <a href={href("attempts", attempt)}>{text}</a> : text}</small>;
}

function PointsResult({ cell }: { cell: Cell }) {
  const { upsolved, upsolved_attempt, score, queries, attempts, scored, best_attempt, cost } = cell;
  const points = <strong>{formatScore(score)}</strong>;
  return (
    <>
      {scored && (best_attempt ? <a href={href("attempts", best_attempt)}>{points}</a> : points)}
      {cost !== undefined && <small class="block muted cost">{t("cost {cost}", { cost: formatNumber(cost, 9, 0) })}</small>}
      {queries !== null && (
        <small class="block muted effort">
          {t("{count, plural, one {# query} other {# queries}}", { count: queries })}
          <span class="tries"> · {t("{count, plural, one {# try} other {# tries}}", { count: attempts })}</span>
        </small>
      )}
      <Upsolved score={score} later={upsolved} attempt={upsolved_attempt} />
    </>
  );
}

function TaskCell({ cell, task, contest }: { cell: Cell; task?: ContestTask; contest: Contest }) {
  const { score, attempts, pending, failed, closed } = cell;
  const tone = isIcpc(contest) ? icpcTone(cell) : isFullScore(score, task) ? "good" : score > 0 ? "partial" : "";
  return (
    <td class={`number standings-cell ${tone}${closed ? " closed" : ""}`}>
      {attempts + pending === 0 && <span class="muted">–</span>}
      {isIcpc(contest) ? <IcpcResult cell={cell} /> : <PointsResult cell={cell} />}
      {closed && pending === 0 && <small class="block pending">?</small>}
      {pending > 0 && (
        <small class="block pending">
          {failed > 0
            ? t("{count, plural, one {# pending} other {# pending}}: the judge failed", { count: pending })
            : t("{count, plural, one {# pending} other {# pending}}", { count: pending })}
        </small>
      )}
    </td>
  );
}

function Totals({ row: { score, with_upsolved, solved, penalty, tasks } }: { row: StandingsRow }) {
  if (solved === undefined) {
    return (
      <td class="number total">
        {formatScore(score)}
        <Upsolved score={score} later={with_upsolved} isTotal />
      </td>
    );
  }
  return (
    <>
      <td class="number total">
        <SolvedCount solved={solved} cells={tasks} />
      </td>
      <td class="number penalty">{penalty}</td>
    </>
  );
}

interface Props {
  standings: Contest & { rows: StandingsRow[] };
  // Some of the standings' rows.
  rows: StandingsRow[];
  titleOf: (task: string) => string;
  ownUsername?: string;
  // Whose turn it is in a reveal.
  current?: StandingsRow;
}

export function StandingsTable({ standings, rows, titleOf, ownUsername, current }: Props) {
  const labelOfRank = rankLabels(standings.rows);
  return (
    <table class="standings">
      <thead>
        <tr>
          <th class="number rank">{t("Rank")}</th>
          <th class="name">{t("Name")}</th>
          <th class="number total">{isIcpc(standings) ? t("Solved") : t("Total")}</th>
          {isIcpc(standings) && <th class="number penalty">{t("Penalty")}</th>}
          {standings.tasks.map(({ id }, i) => (
            <th key={id} class="number">
              <span>{standings.tasks_withheld ? t("Task {number}", { number: i + 1 }) : titleOf(id)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const { rank, username, name, label, virtual, tasks } = row;
          return (
            <tr key={`${username} ${virtual}`} class={username === ownUsername ? "own" : undefined} aria-current={row === current ? "step" : undefined}>
              <td class="number rank">{labelOfRank(rank)}</td>
              <th scope="row" class="name" title={username}>
                <bdi class={(label ?? name).length > longNameLetters ? "long" : undefined}>{label ?? name}</bdi>{" "}
                {username === ownUsername && <small class="muted">{t("(you)")}</small>}{" "}
                {virtual && <small class="badge neutral">{t("virtual")}</small>}
              </th>
              <Totals row={row} />
              {tasks.map((cell, i) => (
                <TaskCell key={i} cell={cell} task={standings.tasks[i]} contest={standings} />
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
