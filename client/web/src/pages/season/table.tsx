// A season's students by weeks.
import { useRef, useState } from "preact/hooks";

import { api, withQuery } from "../../core/api";
import { formatScore, rankLabels } from "../../core/format";
import { rich, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { SeasonStandings, SeasonWeek } from "../../core/types";
import { DownloadButton } from "../../ui/download_button";
import { Select } from "../../ui/form";
import { Pending } from "../../ui/page";
import { formatDay, GroupChoice, readerFor, SeasonFrame, StateBadge } from "./frame";

function Upsolved({ points }: { points: number }) {
  return points > 0 ? <small class="block gained">+{formatScore(points)}</small> : null;
}

function WeekCell({ week, mayBeWithheld }: { week: SeasonWeek | null; mayBeWithheld: boolean }) {
  if (!week) return <td class="number muted" title={mayBeWithheld ? t("Not shown") : t("No contest of theirs")}>{mayBeWithheld ? "?" : "–"}</td>;
  const score = formatScore(week.score);
  return (
    <td class={week.attempts > 0 ? "number" : "number muted"} title={week.attempts > 0 ? undefined : t("No attempt")}>
      {week.counted ? score : <s class="muted">{score}</s>}
      <Upsolved points={week.upsolved} />
    </td>
  );
}

function SeasonTable({ season: { id, weeks, rows }, isFull }: { season: SeasonStandings; isFull?: boolean }) {
  const own = login.value?.user.username;
  const full = isFull ? ["full"] : [];
  const labelOfRank = rankLabels(rows);
  const withheld = weeks.map(({ contests }) => contests.some(({ state }) => state === "withheld"));
  return (
    <table class="standings season-table">
      <thead>
        <tr>
          <th class="number rank">{t("Rank")}</th>
          <th class="name">{t("Name")}</th>
          <th class="number total">{t("Total")}</th>
          {weeks.map(({ monday, contests }) => (
            <th key={monday} class="number week">
              {formatDay(monday)}
              {contests.map((contest) => (
                <small key={contest.id} class="block">
                  <a href={href("contests", contest.id, "standings", ...full)} title={contest.title}>{contest.title}</a>
                  <StateBadge state={contest.state} />
                </small>
              ))}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.username} class={row.username === own ? "own" : undefined}>
            <td class="number rank">{labelOfRank(row.rank)}</td>
            <th scope="row" class="name" title={row.username}>
              <a href={href("seasons", id, "students", row.username, ...full)}>
                <bdi>{row.label ?? row.name}</bdi>
              </a>
            </th>
            <td class="number total">
              {formatScore(row.score)}
              <Upsolved points={row.upsolved} />
            </td>
            {row.weeks.map((week, i) => (
              <WeekCell key={i} week={week} mayBeWithheld={withheld[i] ?? false} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function SeasonPage({ id, isFull }: { id: string; isFull?: boolean }) {
  const [choices, setChoices] = useState({ best: "", group: "" });
  const { data, error } = useResource<SeasonStandings>(withQuery(api`seasons/${id}/standings`, choices), 0, readerFor(isFull));
  // The choices stay, and keep the focus, while the next table is read.
  const latest = useRef(data);
  const season = (latest.current = data ?? latest.current);
  if (!season) return <Pending error={error} />;
  const counts = Array.from({ length: Math.max(season.weeks.length, Number(choices.best)) }, (_, i): [string, string] => [`${i + 1}`, t("The best {count}", { count: i + 1 })]);
  return (
    <SeasonFrame season={season} isFull={isFull}>
      <div class="row align-end">
        <GroupChoice groups={season.groups} group={choices.group} onChoice={(group) => setChoices({ ...choices, group })} />
        <Select label={t("Weeks that count")} value={choices.best} choices={[["", t("All")], ...counts]} onChange={(event) => setChoices({ ...choices, best: event.currentTarget.value })} />
        {isFull && <DownloadButton path={withQuery(api`seasons/${id}/standings.csv`, choices)} name={`season-${season.id}.csv`}>{t("Save as CSV")}</DownloadButton>}
      </div>
      {!data && <Pending error={error} />}
      {data?.rows.length === 0 && <p class="notice">{t("No contest of this season shows its standings yet.")}</p>}
      {!!data?.rows.length && (
        <>
          <div class="card scrolls" tabIndex={0} role="region" aria-label={t("Season table")}>
            <SeasonTable season={data} isFull={isFull} />
          </div>
          <small class="muted">
            {rich(
              "A week starts on Monday. {plus} marks points that were upsolved afterwards, which change no rank. – is a week with no contest of theirs, and ? one that is not shown yet. A week that is struck out is not among their best.",
              { plus: <span class="gained">+</span> },
            )}
          </small>
        </>
      )}
    </SeasonFrame>
  );
}
