// Judging a contest's uploads again. The server keeps the new results aside until they are applied.
import { useState } from "preact/hooks";

import { api } from "../../core/api";
import { asSentence, counted, formatScore } from "../../core/format";
import { useResource } from "../../core/resource";
import type { RejudgePreview, ScoreChange } from "../../core/types";
import { Select, type FormText } from "../../ui/form";
import { ErrorNotice, Panel } from "../../ui/page";
import { ProgressBar } from "../../ui/progress_bar";
import { Table } from "../../ui/table";
import { pollMs } from "../contest/data";
import { ActButtons, ActForm, type Act, type ManagedContest } from "./acts";
import { contestantChoices, taskChoices } from "./controls";

export function useRejudgePreview(contestId: string) {
  return useResource<RejudgePreview>(api`contests/${contestId}/rejudge`, ({ state }) => (state === "judging" ? 1000 : pollMs));
}

const gainOf = (change: ScoreChange) => change.new_score - change.old_score;

const delayOf = ({ old_penalty = 0, new_penalty = 0 }: ScoreChange) => new_penalty - old_penalty;

// Only ICPC rules have a penalty.
function resultText(score: number, penalty?: number): string {
  if (penalty === undefined) return formatScore(score);
  return score > 0 ? `${penalty} min` : "unsolved";
}

function Difference({ change }: { change: ScoreChange }) {
  const gain = gainOf(change);
  const loses = (gain || -delayOf(change)) < 0;
  const amount = change.new_penalty === undefined ? Math.abs(gain).toFixed(2) : gain === 0 ? `${Math.abs(delayOf(change))} min` : "the task";
  return <span class={`badge ${loses ? "bad" : "good"}`}>{loses ? "loses" : "gains"} {amount}</span>;
}

// The greatest loss is on top.
function Changes({ managed, changes }: { managed: ManagedContest; changes: ScoreChange[] }) {
  return (
    <Table class="score-changes" texts={["Contestant"]} numbers={["Now", "Then"]}>
      {[...changes]
        .sort((a, b) => gainOf(a) - gainOf(b) || delayOf(b) - delayOf(a))
        .map((change) => (
          <tr key={`${change.username} ${change.task}`}>
            <td>
              {change.name}
              <small class="block muted">
                {change.username} · {managed.titleOf(change.task)}
              </small>
            </td>
            <td class="number">{resultText(change.old_score, change.old_penalty)}</td>
            <td class="number">
              {resultText(change.new_score, change.new_penalty)} <Difference change={change} />
            </td>
          </tr>
        ))}
    </Table>
  );
}

function Preview({ managed, preview }: { managed: ManagedContest; preview: RejudgePreview }) {
  const { state, total, judged, failed, changed, problem, changes } = preview;
  if (state === "outdated") return <p class="notice partial">A task has changed since this rejudging began. Discard it, and rejudge again.</p>;
  return (
    <>
      {state === "judging" && (
        <ProgressBar done={judged} total={total}>
          {judged} of {counted(total, "upload", "uploads")} judged again…
        </ProgressBar>
      )}
      <p role="status">
        {state === "ready" && `${changed} of ${counted(total, "upload", "uploads")} would get another result. `}
        {state === "ready" && changes.length === 0 && "Nobody gains or loses. "}
        Nothing counts until you apply it.
      </p>
      {problem && <p class="notice partial">{asSentence(problem)}</p>}
      {failed > 0 && <p class="notice bad">The judge failed on {counted(failed, "upload", "uploads")}, where the old result will stand.</p>}
      {changes.length > 0 && <Changes managed={managed} changes={changes} />}
    </>
  );
}

export function Rejudge({ managed, preview, error }: { managed: ManagedContest; preview?: RejudgePreview; error?: Error }) {
  // What the buttons said of the last rejudging goes when the next begins.
  const [round, setRound] = useState(0);
  const begin = (text: FormText): Act => {
    setRound(round + 1);
    return { body: { action: "rejudge", preview: true, task: text("task"), user: text("user") } };
  };
  const isPending = preview !== undefined && preview.state !== "none";
  const acts = [
    { label: "Apply", isPrimary: true, isOff: preview?.state !== "ready", body: { action: "apply_rejudge" } },
    { label: "Discard", body: { action: "discard_rejudge" } },
  ];
  return (
    <Panel title="Rejudge">
      <ErrorNotice error={error} />
      {isPending && <Preview managed={managed} preview={preview} />}
      <ActButtons key={round} managed={managed} acts={isPending ? acts : []} />
      {!isPending && (
        <ActForm managed={managed} actOf={begin} keepsFields>
          <div class="fields pair">
            <Select label="Task" name="task" choices={taskChoices(managed)} />
            <Select label="Uploads of" name="user" choices={[["", "Everyone"], ...contestantChoices(managed)]} />
          </div>
          <small class="muted">You see who would gain or lose before anything counts.</small>
          <button>Rejudge</button>
        </ActForm>
      )}
    </Panel>
  );
}
