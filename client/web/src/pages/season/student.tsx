// One student's season: a plot of her points in each contest, and the same as a table.
import { api } from "../../core/api";
import { formatMaximum, formatScore } from "../../core/format";
import { rich, t } from "../../core/i18n";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { SeasonStudent } from "../../core/types";
import { Panel, Pending } from "../../ui/page";
import { Table } from "../../ui/table";
import { ticksUpTo } from "../attempt/plot";
import { useTaskTitles } from "../contest/data";
import { formatDay, readerFor, SeasonFrame, StateBadge } from "./frame";

type Contests = SeasonStudent["contests"];

const frame = { left: 44, top: 12, bottom: 200 };

function ProgressPlot({ contests }: { contests: Contests }) {
  const step = contests.length > 12 ? 26 : 64;
  const right = frame.left + step * Math.max(4, contests.length);
  const ticks = ticksUpTo(Math.max(1, ...contests.flatMap(({ score, upsolved, median }) => [score + upsolved, median ?? 0])));
  const y = (points: number) => frame.bottom - ((frame.bottom - frame.top) * points) / Math.max(...ticks);
  const bar = (from: number, to: number) => `M${-step / 3} ${y(from)}V${y(to)}H${step / 3}V${y(from)}Z`;
  return (
    <div class="plot scrolls" tabIndex={0} role="region" aria-label={t("Plot")}>
      <svg class="season-plot" width={right + 16} height={frame.bottom + 26} role="img" aria-label={t("Points in each contest; the table below has the figures")}>
        {ticks.map((points) => (
          <>
            <path class="plot-grid" d={`M${frame.left} ${y(points)}H${right}`} />
            <text x={frame.left - 7} y={y(points) + 4} text-anchor="end">{formatMaximum(points)}</text>
          </>
        ))}
        {contests.map(({ id, title, week, score, upsolved, median }, i) => (
          <g key={id} transform={`translate(${frame.left + step * (i + 0.5)})`}>
            <title>{t("{contest}: {score}, and {upsolved} upsolved", { contest: title, score: formatScore(score), upsolved: formatScore(upsolved) })}</title>
            <path class="scored" d={bar(0, score)} />
            {upsolved > 0 && <path class="later" d={bar(score, score + upsolved)} />}
            {median !== null && <path class="median" d={`M${-step / 2 + 2} ${y(median)}h${step - 4}`} />}
            {(step > 50 || i % 2 === 0) && <text y={frame.bottom + 18} text-anchor="middle">{formatDay(week)}</text>}
          </g>
        ))}
      </svg>
    </div>
  );
}

const keys = () => [
  ["scored", "M0 0h12v12H0Z", t("in the contest")],
  ["later", "M1 1h10v10H1Z", t("upsolved")],
  ["median", "M0 6h12", t("the median of those who made an attempt")],
];

function ContestRows({ contests }: { contests: Contests }) {
  const titleOf = useTaskTitles();
  return (
    <Table texts={[t("Week"), t("Contest"), t("Tasks")]} numbers={[t("Points"), t("Upsolved"), t("Rank")]}>
      {contests.map(({ id, title, week, state, tasks, score, upsolved, rank, contestants }) => (
        <tr key={id}>
          <td class="week">{formatDay(week)}</td>
          <td>
            <a href={href("contests", id)}>{title}</a> {state === "withheld" ? <span class="badge neutral">{t("not in the table")}</span> : <StateBadge state={state} />}
          </td>
          <td>
            {tasks.map((task) => (
              <small key={task.id} class="block">
                {titleOf(task.id)}: {task.attempts > 0 ? formatScore(task.score) : t("no attempt")} {task.upsolved > 0 && <span class="gained">+{formatScore(task.upsolved)}</span>}
              </small>
            ))}
          </td>
          <td class="number">{formatScore(score)}</td>
          <td class="number gained">{upsolved > 0 && `+${formatScore(upsolved)}`}</td>
          <td class="number week">{rank === null ? "–" : t("{rank} of {contestants}", { rank, contestants })}</td>
        </tr>
      ))}
    </Table>
  );
}

export function StudentPage({ id, username, isFull }: { id: string; username: string; isFull?: boolean }) {
  const { data, error } = useResource<SeasonStudent>(api`seasons/${id}/students/${username}`, 0, readerFor(isFull));
  if (!data) return <Pending error={error} />;
  const total = rich("{score} points, and {upsolved} upsolved", { score: <strong>{formatScore(data.score)}</strong>, upsolved: formatScore(data.upsolved) });
  return (
    <SeasonFrame season={data.season} isFull={isFull}>
      <Panel title={data.label ?? data.name} beside={<span>{total}</span>}>
        <ProgressPlot contests={data.contests} />
        <div class="row plot-key">
          {keys().map(([name, shape, label]) => (
            <span key={name}>
              <svg class="season-plot" viewBox="0 0 12 12" aria-hidden="true">
                <path class={name} d={shape} />
              </svg>
              {label}
            </span>
          ))}
        </div>
        <ContestRows contests={data.contests} />
      </Panel>
    </SeasonFrame>
  );
}
