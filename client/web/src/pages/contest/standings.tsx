// A contest's standings. An organiser's token sees through a freeze and counts hidden cases, so it
// is sent only from the page that says so.
import { api, get, getAsGuest } from "../../core/api";
import { t } from "../../core/i18n";
import { login } from "../../core/identity";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Standings } from "../../core/types";
import { Pending } from "../../ui/page";
import { contestRefreshMs, hasHiddenCases, useTaskTitles } from "./data";
import { ContestFrame } from "./frame";
import { icpcRule, isIcpc } from "./icpc";
import { SittingNotice } from "./sitting";
import { StandingsNotes, StandingsTable, whyEmpty } from "./standings_table";

export function StandingsPage({ id, isFull }: { id: string; isFull?: boolean }) {
  const user = login.value?.user;
  const read = isFull || user?.organiser === false ? get : getAsGuest;
  const { data: standings, error } = useResource<Standings>(api`contests/${id}/standings`, contestRefreshMs, read);
  const titleOf = useTaskTitles();
  if (!standings) return <Pending error={error} />;
  return (
    <ContestFrame contest={standings}>
      <div class="stack">
        {isFull && (
          <p class="notice bad" lang="en">
            <strong>For organisers only.</strong> This {hasHiddenCases(standings) && "counts hidden cases and "}ignores a freeze. Keep it off the projector.
          </p>
        )}
        <SittingNotice contest={standings} />
        <StandingsNotes standings={standings} titleOf={titleOf} />
        {standings.rows.length === 0 ? (
          <p class="notice">{whyEmpty(standings)}</p>
        ) : (
          <div class="card scrolls" tabIndex={0} role="region" aria-label={t("Standings")}>
            <StandingsTable standings={standings} rows={standings.rows} titleOf={titleOf} ownUsername={user?.username} />
          </div>
        )}
        {standings.virtual_rows && (
          <section class="stack">
            <h2>{t("Virtual sittings")}</h2>
            <p class="muted">{t("Each has the rank that it would have had, and changes no other.")}</p>
            <div class="card scrolls" tabIndex={0} role="region" aria-label={t("Virtual sittings")}>
              <StandingsTable standings={standings} rows={standings.virtual_rows} titleOf={titleOf} ownUsername={user?.username} />
            </div>
          </section>
        )}
        <div class="spread">
          <small class="muted">
            {isIcpc(standings)
              ? `${icpcRule(standings)} ${t("★ marks the first solve of a task, and = a shared rank.")}`
              : t("Updates by itself. Queries are those of the best attempt, and = marks a shared rank.")}
          </small>
          <a class="button" href={href("contests", id, "standings", "projector")}>
            {t("Projector view")}
          </a>
        </div>
      </div>
    </ContestFrame>
  );
}
