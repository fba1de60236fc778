// The way into a virtual sitting of a finished contest, and the notes that mark one.
import { useState } from "preact/hooks";

import { api, post } from "../../core/api";
import { rich, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import type { Contest } from "../../core/types";
import { Form } from "../../ui/form";
import { Panel } from "../../ui/page";

export function SittingNotice({ contest }: { contest: Contest }) {
  if (contest.virtual !== "running") return null;
  return (
    <p class="notice">
      <strong>{t("This is your virtual sitting.")}</strong> {t("You are ranked against the old results at the same minute. The real standings do not change.")}
    </p>
  );
}

export function SittingPanel({ contest, onBegin }: { contest: Contest; onBegin: () => void }) {
  const [isAsking, setAsking] = useState(false);
  if (contest.virtual === "running") {
    const finish = async () => {
      if (confirm(t("End your sitting now? You cannot go on with it later."))) await post(api`contests/${contest.id}/finish`, {}).then(onBegin);
    };
    return (
      <Form onSubmit={finish}>
        <div>
          <button>{t("End my sitting now")}</button>
        </div>
      </Form>
    );
  }
  if (login.value?.user.organiser !== false || contest.sealed) return null;
  if (contest.virtual) {
    return (
      <p class="notice neutral">
        {rich("Your virtual sitting is over. <link>The standings</link> show where you would have come.", {
          link: (text) => <a href={href("contests", contest.id, "standings")}>{text}</a>,
        })}
      </p>
    );
  }
  if (contest.standings !== "live") return null;
  return (
    <Panel title={t("Virtual sitting")}>
      <p>{t("Sit this contest on a clock of your own, under its rules, and see where you would have come. If the contest was yours, your points count as upsolved in the season.")}</p>
      {isAsking ? (
        <Form onSubmit={() => post(api`contests/${contest.id}/begin`, { virtual: true }).then(onBegin)}>
          <p class="notice partial">{t("The clock cannot be paused, and you get one sitting.")}</p>
          <div class="row">
            <button class="primary">{t("Start my clock now")}</button>
            <button type="button" onClick={() => setAsking(false)}>
              {t("Not now")}
            </button>
          </div>
        </Form>
      ) : (
        <div>
          <button onClick={() => setAsking(true)}>{t("Begin a virtual sitting")}</button>
        </div>
      )}
    </Panel>
  );
}
