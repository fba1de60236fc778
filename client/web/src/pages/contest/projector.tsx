// The public standings, filling a screen. They are read without a token, whoever is logged in.
import "./projector.css";
import { api, getAsGuest } from "../../core/api";
import { t } from "../../core/i18n";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import { useTicks } from "../../core/ticks";
import type { Standings } from "../../core/types";
import { Page, Pending } from "../../ui/page";
import { ContestClock } from "./clock";
import { contestRefreshMs, useTaskTitles } from "./data";
import { useFit } from "./projector_fit";
import { StandingsNotes, StandingsTable, whyEmpty } from "./standings_table";

const pageMs = 12_000;

function Screen({ standings }: { standings: Standings }) {
  const titleOf = useTaskTitles();
  const { area, pages, columns, rowsInColumn, fontPx } = useFit(standings.rows.length);
  const page = useTicks(pageMs) % pages;
  const firstRows = Array.from({ length: columns }, (_, column) => (page * columns + column) * rowsInColumn);
  const parts = firstRows.map((first) => standings.rows.slice(first, first + rowsInColumn));
  return (
    <div class="projector">
      <Page title={standings.title} actions={<ContestClock contest={standings} />}>
        <div class="projector-columns" ref={area} style={{ fontSize: `${fontPx}px` }}>
          {standings.rows.length === 0 ? (
            <p class="projector-empty">{whyEmpty(standings)}</p>
          ) : (
            parts.map((rows, i) => <div key={i}>{rows.length > 0 && <StandingsTable standings={standings} rows={rows} titleOf={titleOf} />}</div>)
          )}
        </div>
        <footer class="spread">
          <StandingsNotes standings={standings} titleOf={titleOf} />
          <div class="row">
            {pages > 1 && <strong class="number">{t("Page {page} of {pages}", { page: page + 1, pages })}</strong>}
            <a href={href("contests", standings.id, "standings")}>{t("Leave the projector view")}</a>
          </div>
        </footer>
      </Page>
    </div>
  );
}

export function ProjectorPage({ id }: { id: string }) {
  const { data, error } = useResource<Standings>(api`contests/${id}/standings`, contestRefreshMs, getAsGuest);
  return data ? <Screen standings={data} /> : <Pending error={error} />;
}
