// What the pages of one season share: its name, the links between them, and their words.
import type { ComponentChildren } from "preact";

import "./season.css";
import { get, getAsGuest } from "../../core/api";
import { locale, t } from "../../core/i18n";
import { login } from "../../core/identity";
import type { Season, SeasonContest } from "../../core/types";
import { Select } from "../../ui/form";
import { NavLink } from "../../ui/nav_link";
import { Page } from "../../ui/page";

// "22 Mar" for "2027-03-22", wherever the browser is.
export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString(locale(), { day: "numeric", month: "short", timeZone: "UTC" });
}

// An organiser's token sees through a freeze, so it is sent only from a page that says so.
export const readerFor = (isFull?: boolean) => (isFull || login.value?.user.organiser === false ? get : getAsGuest);

const states = { provisional: () => t("provisional"), frozen: () => t("frozen"), withheld: () => t("not shown") };

export function StateBadge({ state }: Pick<SeasonContest, "state">) {
  return state === "final" ? null : <span class={`badge ${state === "withheld" ? "neutral" : "partial"}`}>{states[state]()}</span>;
}

export function GroupChoice({ groups, group, onChoice }: { groups: string[]; group: string; onChoice: (group: string) => void }) {
  const choices = groups.map((name): [string, string] => [name, name]);
  return groups.length === 0 ? null : <Select label={t("Group")} value={group} choices={[["", t("All")], ...choices]} onChange={(event) => onChoice(event.currentTarget.value)} />;
}

export function SeasonFrame({ season: { id, name }, isFull, children }: { season: Season; isFull?: boolean; children: ComponentChildren }) {
  const user = login.value?.user;
  return (
    <Page title={name} context={t("Season")}>
      <nav class="row contest-tabs" aria-label={t("Season")}>
        <NavLink to={["seasons", id]}>{t("Table")}</NavLink>
        {user?.organiser === false && <NavLink to={["seasons", id, "students", user.username]}>{t("My progress")}</NavLink>}
        {user?.organiser && <NavLink to={["seasons", id, "full"]}>{t("Full table and CSV (private)")}</NavLink>}
        {user?.organiser && <NavLink to={["seasons", id, "tasks"]}>{t("Tasks (private)")}</NavLink>}
      </nav>
      <div class="stack">
        {isFull && (
          <p class="notice bad" lang="en">
            <strong>For organisers only.</strong> This counts hidden cases, and frozen and hidden standings. Keep it off the projector.
          </p>
        )}
        {children}
      </div>
    </Page>
  );
}
