// Run, and Find a failing case: they try a solution out, and use no attempt. It may stand in a form.
import { useEffect, useRef, useState } from "preact/hooks";

import "./run.css";
import { asSentence } from "../../core/format";
import { fromServer, t } from "../../core/i18n";
import { guestName, login } from "../../core/identity";
import { hasCalls, takesSource } from "../../core/tasks";
import type { Contest, RunState, Submission, Task } from "../../core/types";
import type { Complaint } from "../../editor/problems";
import type { MovesRecord } from "../../replay/types";
import { ErrorNotice } from "../../ui/page";
import { ProgressBar } from "../../ui/progress_bar";
import { choiceOf, firstOwnCase, OwnInput, takesOwnCase } from "./own_input";
import { useReplayDialog } from "./replay_dialog";
import { Cases, summaryOf } from "./result";
import { useRun, type RunCase, type RunChoice, type RunKind } from "./run";

interface TryPanelProps {
  task: Task;
  // Read for each run. What it throws is shown.
  solution: () => Promise<Pick<Submission, "files" | "language" | "stdio">>;
  // If it lists the task, its options, languages and time factors hold.
  contest?: Contest;
  // After each run: its compile error, or else its first crash, if it had either.
  onProblem: (problem?: Complaint) => void;
}

const stressCases = 300;

function problemOf({ compile_error, compiler_output = "", cases }: RunState): Complaint | undefined {
  if (compile_error !== undefined) return { message: compile_error, output: compiler_output };
  const crash = cases?.find(({ verdict }) => verdict === "runtime_error");
  return crash && { message: crash.message, output: crash.debug_output ?? "", isCrash: true };
}

function hasSamples(task: Task): boolean {
  const examples = task.runs_unjudged ? (task.attachments ?? []).filter((name) => name.endsWith(".in")) : [];
  return hasCalls(task) || [...(task.open_cases ?? []), ...examples].some((name) => name.startsWith("sample/"));
}

function Waiting({ kind, run }: { kind?: RunKind; run?: RunState }) {
  const ahead = run?.ahead;
  if (ahead !== undefined) return <ProgressBar>{t("Waiting for a judge, with {ahead, plural, =0 {nothing} one {# job} other {# jobs}} ahead…", { ahead })}</ProgressBar>;
  return <ProgressBar done={run?.progress}>{kind === "stress" ? t("Trying random cases, small ones first…") : t("Running…")}</ProgressBar>;
}

function Trials({ task, solution, contest, onProblem }: TryPanelProps) {
  const { kind, run, error, isGoing, isStopped, start, stop } = useRun();
  const [own, setOwn] = useState(() => firstOwnCase(task));
  const [watched, setWatched] = useState<RunCase>();
  const panel = useRef<HTMLDivElement>(null);
  const ownInput = useRef<HTMLDetailsElement>(null);
  const starter = useRef<Element | null>(null);
  const result = run?.state === "done" ? run : undefined;
  const whyNoStress = task.why_not?.stress;

  useReplayDialog(watched as MovesRecord | undefined, () => setWatched(undefined));
  useEffect(() => {
    if (!result) return;
    onProblem(problemOf(result));
    // One who has gone on typing meanwhile is not interrupted.
    const isWaiting = document.activeElement === document.body || panel.current?.querySelector("button:focus");
    if (kind === "stress" && isWaiting) setWatched(result.cases?.find(({ frames }) => frames));
  }, [result]);

  const begin = (chosenKind: RunKind, choose: () => RunChoice) => {
    starter.current = document.activeElement;
    void start(chosenKind, async () => ({
      task: task.id,
      name: login.value ? undefined : guestName.value || "guest",
      contest: contest?.tasks.some(({ id }) => id === task.id) ? contest.id : undefined,
      ...choose(),
      ...(await solution()),
    }));
  };
  const stopAndReturn = () => {
    stop();
    if (starter.current instanceof HTMLElement) starter.current.focus();
  };
  const takeAsInput = (text: string) => {
    setOwn({ ...own, text });
    ownInput.current?.toggleAttribute("open", true);
    ownInput.current?.querySelector("textarea")?.focus();
  };

  return (
    <div ref={panel} class="stack run-panel" role="group" aria-label={t("Try your program")}>
      <div class="row">
        {hasSamples(task) && (
          <button type="button" onClick={() => begin("samples", () => ({}))}>
            {t("Run on the samples")}
          </button>
        )}
        {!whyNoStress && (
          <button type="button" onClick={() => begin("stress", () => ({ case: { generate: stressCases } }))}>
            {t("Find a failing case")}
          </button>
        )}
        {isGoing && (
          <button type="button" onClick={stopAndReturn}>
            {t("Stop")}
          </button>
        )}
        {(hasSamples(task) || takesOwnCase(task)) && <small class="muted">{t("A run uses no attempt.")}</small>}
      </div>
      {!hasSamples(task) && <small class="muted">{t("This task has no samples to run.")}</small>}
      {whyNoStress && <small class="muted">{t("You cannot search for a failing case here. {reason}", { reason: asSentence(fromServer(whyNoStress)) })}</small>}
      <details ref={ownInput}>
        <summary>{t("An input of your own")}</summary>
        <OwnInput task={task} own={own} edit={setOwn} run={() => begin("own", () => choiceOf(task, own))} />
      </details>
      <div class="run-status" role="status" aria-label={t("Outcome of the run")}>
        {isGoing && <Waiting kind={kind} run={run} />}
        {isStopped && t("The run was stopped.")}
        {kind && result && <strong class="as-written">{summaryOf(kind, result)}</strong>}
      </div>
      <ErrorNotice error={error} />
      {kind && result?.cases && <Cases task={task} kind={kind} cases={result.cases} watch={setWatched} takeAsInput={takeAsInput} />}
    </div>
  );
}

// The next one at this browser must not find her input or her results.
export function TryPanel(props: TryPanelProps) {
  return takesSource(props.task) ? <Trials key={`${props.task.id} ${login.value?.user.username ?? ""}`} {...props} /> : null;
}
