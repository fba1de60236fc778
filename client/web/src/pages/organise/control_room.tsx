// The control room of one contest.
import { useState } from "preact/hooks";

import { api } from "../../core/api";
import { counted, formatTime } from "../../core/format";
import { useResource } from "../../core/resource";
import type { ContestActs, ContestClocks, JudgeStatus, RankedAttempt } from "../../core/types";
import { Select } from "../../ui/form";
import { Panel, Pending } from "../../ui/page";
import { isUnderWay } from "../attempt/attempt";
import { AttemptTable } from "../contest/attempts";
import { contestRefreshMs, pollMs, useAttempts, useMessages, useTaskTitles } from "../contest/data";
import { ContestFrame } from "../contest/frame";
import { describeAct, ignoreSecondClick, type ManagedContest } from "./acts";
import { Changes } from "./changes";
import { ClockControls, contestantChoices, Exports, StandingsControls, taskChoices } from "./controls";
import { OwnClocks } from "./own_clocks";
import { Progress } from "./progress";
import { Questions } from "./questions";
import { Rejudge, useRejudgePreview } from "./rejudge";
import { UnprintedSlips } from "./slips";
import { Warnings } from "./warnings";
import { WorkersPanel } from "./workers";

interface Props {
  managed: ManagedContest;
  attempts: RankedAttempt[];
}

function Queue({ managed, attempts }: Props) {
  const judge = useResource<JudgeStatus>("judge", pollMs).data;
  const waiting = attempts.filter((attempt) => attempt.trust === "isolated" && isUnderWay(attempt)).reverse();
  const others = (judge?.queued ?? 0) - waiting.length;
  return (
    <Panel title="Queue">
      {judge?.sandbox.works === false && <p class="notice bad">Uploads cannot be judged: {judge.sandbox.problem}</p>}
      <p class="muted">
        {waiting.length === 0 ? "No upload of this contest is waiting." : `${counted(waiting.length, "upload has", "uploads have")} no final result yet.`}
        {others > 0 && ` The judge has ${judge?.queued} in all.`}
      </p>
      {waiting.length > 0 && <AttemptTable attempts={waiting} titleOf={managed.titleOf} nameOf={managed.nameOf} />}
    </Panel>
  );
}

function Attempts({ managed, attempts }: Props) {
  const [only, setOnly] = useState<{ user?: string; task?: string }>({});
  const shown = attempts.filter(({ user, task }) => user === (only.user || user) && task === (only.task || task));
  return (
    <Panel title="Attempts">
      <form class="fields pair" onChange={(event) => setOnly(Object.fromEntries(new FormData(event.currentTarget)))}>
        <Select label="By" name="user" choices={[["", "Everyone"], ...contestantChoices(managed)]} />
        <Select label="At" name="task" choices={taskChoices(managed)} />
      </form>
      <AttemptTable attempts={shown} titleOf={managed.titleOf} nameOf={managed.nameOf} />
    </Panel>
  );
}

function Log({ acts }: ContestActs) {
  return (
    <Panel title="Log of acts">
      <ol class="plain-list act-log" tabIndex={0}>
        {[...acts].reverse().map(({ actor, act, done_at }, i) => (
          <li key={acts.length - i}>
            <small class="block muted">
              {formatTime(done_at)} · {actor}
            </small>
            {describeAct(act)}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function ControlRoomPage({ id }: { id: string }) {
  const standings = useResource<ManagedContest["contest"]>(api`contests/${id}/standings`, contestRefreshMs);
  const log = useResource<ContestActs>(api`contests/${id}/acts`, pollMs);
  const clocks = useResource<ContestClocks>(api`contests/${id}/clocks`, pollMs);
  const messages = useMessages(id);
  const rejudge = useRejudgePreview(id);
  const attempts = useAttempts(id, log.data?.acts.length);
  const titleOf = useTaskTitles();
  const reload = () => [standings, log, clocks, messages, rejudge].forEach((resource) => resource.reload());
  const contest = standings.data;
  if (!contest) return <Pending error={standings.error} />;
  const labels = new Map(contest.rows.map(({ username, name, label }) => [username, label ?? name]));
  const nameOf = (username: string) => labels.get(username) ?? username;
  const managed = { contest, titleOf, nameOf, reload };
  return (
    <ContestFrame contest={contest}>
      <div class="columns control-room" onClickCapture={ignoreSecondClick}>
        <div class="stack">
          <Warnings managed={managed} />
          <UnprintedSlips />
          {messages.data ? <Questions managed={managed} messages={messages.data.messages} /> : <Pending error={messages.error} />}
          {clocks.data && <OwnClocks clocks={clocks.data.clocks} />}
          {attempts.data ? (
            <>
              <Progress managed={managed} attempts={attempts.data} />
              <Queue managed={managed} attempts={attempts.data} />
              <WorkersPanel />
              <Attempts managed={managed} attempts={attempts.data} />
            </>
          ) : (
            <Pending error={attempts.error} />
          )}
          {log.data ? <Log acts={log.data.acts} /> : <Pending error={log.error} />}
        </div>
        <div class="stack">
          <ClockControls managed={managed} />
          <StandingsControls managed={managed} />
          <Rejudge managed={managed} preview={rejudge.data} error={rejudge.error} />
          <Exports managed={managed} />
          <Changes managed={managed} hasAttempts={attempts.data?.length !== 0} />
        </div>
      </div>
    </ContestFrame>
  );
}
