// What the pages of one contest share: its title, its clock, and the links between them.
import type { ComponentChildren } from "preact";

import "./contest.css";
import { login } from "../../core/identity";
import { href, path } from "../../core/router";
import type { Contest } from "../../core/types";
import { Page } from "../../ui/page";
import { ContestClock } from "./clock";

function Tab({ to, children }: { to: string[]; children: string }) {
  return (
    <a href={href(...to)} aria-current={href(...to) === href(...path.get()) ? "page" : undefined}>
      {children}
    </a>
  );
}

export function ContestFrame({ contest, children }: { contest: Contest; children: ComponentChildren }) {
  const isOrganiser = login.get()?.user.organiser;
  const { id } = contest;
  return (
    <Page title={contest.title} context="Contest" actions={<ContestClock contest={contest} />}>
      <nav class="contest-tabs" aria-label="Contest">
        {isOrganiser && <Tab to={["organise", id]}>Control room</Tab>}
        <Tab to={["contests", id]}>Overview</Tab>
        <Tab to={["contests", id, "standings"]}>Standings</Tab>
        {isOrganiser && <Tab to={["contests", id, "standings", "full"]}>Full standings (private)</Tab>}
      </nav>
      {children}
    </Page>
  );
}
