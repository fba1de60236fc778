// What the pages of one contest share: its title, its clock, and the links between them.
import type { ComponentChildren } from "preact";

import "./contest.css";
import { t } from "../../core/i18n";
import { login } from "../../core/identity";
import type { Contest } from "../../core/types";
import { NavLink } from "../../ui/nav_link";
import { Page } from "../../ui/page";
import { ContestClock } from "./clock";

export function ContestFrame({ contest, children }: { contest: Contest; children: ComponentChildren }) {
  const isOrganiser = login.value?.user.organiser;
  const { id } = contest;
  return (
    <Page title={contest.title} context={contest.virtual === "running" ? t("Virtual sitting") : t("Contest")} actions={<ContestClock contest={contest} />}>
      <nav class="row contest-tabs" aria-label={t("Contest")}>
        {isOrganiser && <NavLink to={["organise", id]}>{t("Control room")}</NavLink>}
        <NavLink to={["contests", id]}>{t("Overview")}</NavLink>
        <NavLink to={["contests", id, "standings"]}>{t("Standings")}</NavLink>
        {isOrganiser && <NavLink to={["contests", id, "standings", "full"]}>{t("Full standings (private)")}</NavLink>}
        {isOrganiser && <NavLink to={["organise", id, "similar"]}>{t("Copied code")}</NavLink>}
      </nav>
      {children}
    </Page>
  );
}
