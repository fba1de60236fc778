// A contest, for its contestants and for spectators.
import { formatScore } from "../../core/format";
import { rich, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import type { ContestStatus } from "../../core/types";
import { Panel, Pending } from "../../ui/page";
import { LanguageRules } from "../task/languages";
import { describeOptions, optionsIn } from "../task/options";
import { mayUpsolve } from "../task/ranked_choice";
import { AttemptTable } from "./attempts";
import { contestRefreshMs, hasHiddenCases, useAttempts, useContestStatus, useTaskTitles } from "./data";
import { ContestFrame } from "./frame";
import { BeginHomework, isToBegin } from "./homework";
import { IcpcResult, icpcRule, isIcpc, SolvedCount } from "./icpc";
import { Messages } from "./messages";
import { SittingNotice, SittingPanel } from "./sitting";
import { Upsolved } from "./standings_table";

interface Props {
  status: ContestStatus;
  titleOf: (task: string) => string;
}

const whatCounts: Record<ContestStatus["scoring"], (status: ContestStatus) => string> = {
  best_submission: () => t("The best attempt at each task counts."),
  best_subtask: () => t("The best result on each subtask counts."),
  by_task: () => t("On tasks in the IOI's style, the best result on each subtask counts. On the others, the best attempt does."),
  icpc: icpcRule,
};

function afterTheEnd(status: ContestStatus): string {
  if (!status.sealed) return t("The contest is over. Its tasks stay open for practice.");
  if (hasHiddenCases(status)) {
    return status.awaits_confirmation
      ? t("Time is up. Hidden cases are counted once an organiser has confirmed the server's clock.")
      : t("Time is up. Hidden cases are counted once everyone's time has run out.");
  }
  return status.awaits_confirmation
    ? t("Time is up. Details and replays open once an organiser has confirmed the server's clock.")
    : t("Time is up. Details and replays open once everyone's time has run out.");
}

function PhaseNotice({ status }: { status: ContestStatus }) {
  const { phase, is_contestant, tasks_withheld } = status;
  return (
    <div class="stack hidden-if-empty" role="status">
      {phase === "upcoming" && !isToBegin(status) && <p class="notice">{t("The contest has not started. This page changes by itself when it does.")}</p>}
      {tasks_withheld && <p class="notice">{t("The tasks are shown only to those who have had them in a contest.")}</p>}
      {phase === "over" && !tasks_withheld && <p class="notice">{afterTheEnd(status)}</p>}
      {phase !== "over" && !is_contestant && (
        <p class="notice neutral">
          {login.value
            ? t("You are watching. This account is not one of the contestants.")
            : rich("You are watching. <link>Log in to take part.</link>", { link: (text) => <a href={href("login")}>{text}</a> })}
        </p>
      )}
    </div>
  );
}

type TaskStatus = ContestStatus["tasks"][number];

function attemptsAt({ is_contestant, phase }: ContestStatus, { attempt_limit: limit, attempts: used = 0 }: TaskStatus): string {
  if (!is_contestant) return t("Up to {limit, plural, one {# attempt} other {# attempts}}", { limit });
  if (phase !== "running") return t("{used} of {limit, plural, one {# attempt} other {# attempts}} used", { used, limit });
  return t("{left} of {limit, plural, one {# attempt} other {# attempts}} left", { left: Math.max(0, limit - used), limit });
}

function factsOf(status: ContestStatus, task: TaskStatus): string {
  const { id, accepts, pending = 0, failed = 0 } = task;
  const options = optionsIn(status, id);
  const facts = [
    attemptsAt(status, task),
    pending > failed && t("{count, plural, one {# being judged} other {# being judged}}", { count: pending - failed }),
    failed > 0 && t("{count, plural, one {# pending} other {# pending}}, as the judge failed", { count: failed }),
    !accepts.includes("upload") && t("by remote play only"),
    options && t("judged with {options}", { options: describeOptions(options) }),
  ];
  return facts.filter(Boolean).join(" · ");
}

function OwnScore({ status }: { status: ContestStatus }) {
  if (isIcpc(status)) {
    return (
      <span>
        {t("Penalty")} <strong>{status.penalty}</strong> · {t("Solved")}{" "}
        <strong class="own-score">
          <SolvedCount solved={status.solved} cells={status.tasks} />
        </strong>
      </span>
    );
  }
  return (
    <span>
      {rich("Your score {score}", { score: <strong class="own-score">{formatScore(status.score ?? 0)}</strong> })}
      <Upsolved score={status.score ?? 0} later={status.with_upsolved} isTotal />
    </span>
  );
}

function OwnResult({ status, task }: { status: ContestStatus; task: TaskStatus }) {
  if (isIcpc(status)) {
    return (
      <div class="number">
        {status.is_contestant && <strong>{task.minute === undefined ? "–" : "✓ "}</strong>}
        <IcpcResult cell={task} />
      </div>
    );
  }
  return (
    <div class="number">
      {status.is_contestant && <strong>{task.scored ? formatScore(task.score ?? 0) : "–"}</strong>}
      <Upsolved score={task.score ?? 0} later={task.upsolved} attempt={task.upsolved_attempt} />
    </div>
  );
}

function Tasks({ status, titleOf }: Props) {
  const addressOf = (id: string) => (status.phase === "over" && !optionsIn(status, id) && !mayUpsolve(status, id) ? href("tasks", id) : href("contests", status.id, "tasks", id));
  return (
    <Panel title={t("Tasks")} beside={status.is_contestant && <OwnScore status={status} />}>
      <ul class="plain-list entries contest-tasks">
        {status.tasks.map((task, index) => (
          <li key={task.id}>
            <span class="task-number">{index + 1}</span>
            <div>
              <a href={addressOf(task.id)}>{titleOf(task.id)}</a>
              <small class="block muted">{factsOf(status, task)}</small>
            </div>
            <OwnResult status={status} task={task} />
          </li>
        ))}
      </ul>
      <small class="muted">
        {whatCounts[status.scoring](status)} {status.sealed && hasHiddenCases(status) && t("Until the end, scores count visible cases only.")}
      </small>
    </Panel>
  );
}

function OwnAttempts({ status, titleOf }: Props) {
  const { data, error } = useAttempts(status.id, `${status.sealed} ${status.score} ${status.virtual}`);
  return <Panel title={t("Your attempts")}>{data ? <AttemptTable attempts={data} titleOf={titleOf} /> : <Pending error={error} />}</Panel>;
}

export function ContestPage({ id }: { id: string }) {
  const { data: status, error, reload } = useContestStatus(id, contestRefreshMs);
  const titleOf = useTaskTitles();
  if (!status) return <Pending error={error} />;
  return (
    <ContestFrame contest={status}>
      <div class="columns">
        <div class="stack">
          <PhaseNotice status={status} />
          <BeginHomework contest={status} reload={reload} />
          <SittingNotice contest={status} />
          <LanguageRules contest={status} />
          {status.tasks.length > 0 && <Tasks status={status} titleOf={titleOf} />}
          {(status.is_contestant || status.virtual) && status.phase !== "upcoming" && <OwnAttempts status={status} titleOf={titleOf} />}
          <SittingPanel contest={status} onBegin={reload} />
        </div>
        <Messages contest={status} />
      </div>
    </ContestFrame>
  );
}
