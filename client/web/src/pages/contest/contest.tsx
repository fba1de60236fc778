// A contest, for its contestants and for spectators.
import { counted, formatScore } from "../../core/format";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import type { ContestStatus } from "../../core/types";
import { Panel, Pending } from "../../ui/page";
import { LanguageRules } from "../task/languages";
import { describeOptions, optionsIn } from "../task/options";
import { mayUpsolve } from "../task/ranked_choice";
import { AttemptTable } from "./attempts";
import { contestRefreshMs, useAttempts, useContestStatus, useTaskTitles } from "./data";
import { ContestFrame } from "./frame";
import { BeginHomework, isToBegin } from "./homework";
import { Messages } from "./messages";
import { SittingNotice, SittingPanel } from "./sitting";
import { Upsolved } from "./standings_table";

interface Props {
  status: ContestStatus;
  titleOf: (task: string) => string;
}

const whatCounts = {
  best_submission: "The best attempt at each task counts.",
  best_subtask: "The best result on each subtask counts.",
  by_task: "On tasks in the IOI's style, the best result on each subtask counts. On the others, the best attempt does.",
};

function PhaseNotice({ status }: { status: ContestStatus }) {
  const { phase, sealed, awaits_confirmation, is_contestant, tasks_withheld } = status;
  const user = login.value?.user;
  return (
    <div class="stack hidden-if-empty" role="status">
      {phase === "upcoming" && !isToBegin(status) && <p class="notice">The contest has not started. This page changes by itself when it does.</p>}
      {tasks_withheld && <p class="notice">The tasks are shown only to those who have had them in a contest.</p>}
      {phase === "over" && !tasks_withheld && (
        <p class="notice">
          {sealed
            ? `Time is up. Hidden cases are counted once ${awaits_confirmation ? "an organiser has confirmed the server's clock" : "everyone's time has run out"}.`
            : "The contest is over. Its tasks stay open for practice."}
        </p>
      )}
      {phase !== "over" && !is_contestant && (
        <p class="notice neutral">
          You are watching.{" "}
          {user ? "This account is not one of the contestants." : <a href={href("login")}>Log in to take part.</a>}
        </p>
      )}
    </div>
  );
}

function Tasks({ status, titleOf }: Props) {
  const isCompeting = status.is_contestant && status.phase === "running";
  const ownScore = (
    <span>
      Your score <strong class="own-score">{formatScore(status.score ?? 0)}</strong>
      <Upsolved score={status.score ?? 0} later={status.with_upsolved} words="with upsolved" />
    </span>
  );
  return (
    <Panel title="Tasks" beside={status.is_contestant && ownScore}>
      <ul class="plain-list entries contest-tasks">
        {status.tasks.map(({ id, accepts, options = {}, attempt_limit, attempts = 0, pending = 0, failed = 0, scored, score = 0, upsolved, upsolved_attempt }, index) => (
          <li key={id}>
            <span class="task-number">{index + 1}</span>
            <div>
              <a href={status.phase === "over" && !optionsIn(status, id) && !mayUpsolve(status, id) ? href("tasks", id) : href("contests", status.id, "tasks", id)}>{titleOf(id)}</a>
              <small class="block muted">
                {isCompeting && `${Math.max(0, attempt_limit - attempts)} of ${counted(attempt_limit, "attempt", "attempts")} left`}
                {!isCompeting && (status.is_contestant ? `${attempts} of ${attempt_limit} attempts used` : `Up to ${counted(attempt_limit, "attempt", "attempts")}`)}
                {pending > failed && ` · ${pending - failed} being judged`}
                {failed > 0 && ` · ${failed} pending, as the judge failed`}
                {!accepts.includes("upload") && " · by remote play only"}
                {optionsIn(status, id) && ` · judged with ${describeOptions(options)}`}
              </small>
            </div>
            <div class="number">
              {status.is_contestant && <strong>{scored ? formatScore(score) : "–"}</strong>}
              <Upsolved score={score} later={upsolved} attempt={upsolved_attempt} />
            </div>
          </li>
        ))}
      </ul>
      <small class="muted">
        {whatCounts[status.scoring]}
        {status.sealed && " Until the end, scores count visible cases only."}
      </small>
    </Panel>
  );
}

function OwnAttempts({ status, titleOf }: Props) {
  const { data, error } = useAttempts(status.id, `${status.sealed} ${status.score}`);
  return <Panel title="Your attempts">{data ? <AttemptTable attempts={data} titleOf={titleOf} /> : <Pending error={error} />}</Panel>;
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
