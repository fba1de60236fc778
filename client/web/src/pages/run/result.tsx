// What a run has come to: in a sentence, and case by case.
import type { ComponentChildren } from "preact";

import { asSentence, formatBytes } from "../../core/format";
import { fromServer, t } from "../../core/i18n";
import { hasCalls } from "../../core/tasks";
import type { RunState, Task } from "../../core/types";
import { describeMove } from "../../replay/moves";
import type { MovesRecord } from "../../replay/types";
import { Dialogue, type Turn } from "../../ui/dialogue";
import { VerdictBadge } from "../../ui/verdict";
import { textOfCase } from "./own_input";
import type { RunCase, RunKind } from "./run";

// A program that ended well has this verdict if nothing judged its output.
const isUnjudged = ({ verdict }: RunCase) => verdict === "withheld";

export const hasFailed = (record: RunCase) => record.verdict !== "accepted" && !isUnjudged(record);

export function summaryOf(kind: RunKind, { compile_error, problem, tried = 0, cases = [] }: RunState): string {
  if (compile_error !== undefined) return t("It does not compile, so nothing was run.");
  if (problem !== undefined) return asSentence(fromServer(problem));
  if (kind === "stress") {
    return cases.length > 0
      ? t("A failing case was found. It is the smallest that failed, of {tried, plural, one {# case} other {# cases}} tried.", { tried })
      : t("No failure in {tried, plural, one {# random case} other {# random cases}}. Larger or rarer cases may still fail.", { tried });
  }
  if (kind === "samples" && !cases.some(isUnjudged)) {
    return t("Samples passed: {passed} of {count}.", { passed: cases.filter((record) => !hasFailed(record)).length, count: cases.length });
  }
  if (cases.some(hasFailed)) return t("Your program did not pass.");
  return cases.some(isUnjudged) ? t("Your program ran. Check its output yourself.") : t("Your program passed.");
}

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div>
      <h3>{title}</h3>
      <div class="run-text" role="group" aria-label={title} tabIndex={0}>
        {children}
      </div>
    </div>
  );
}

function GameExchange({ record }: { record: MovesRecord }) {
  return (
    <>
      <Part title={t("The case")}>
        <pre>{JSON.stringify(record.case)}</pre>
      </Part>
      <Part title={t("The exchange")}>
        <pre>{record.transcript.map(describeMove).join("\n")}</pre>
      </Part>
      {record.answer && hasFailed(record) && <p>{t("The right answer: {answer}.", { answer: fromServer(record.answer) })}</p>}
    </>
  );
}

function TextExchange({ record }: { record: RunCase }) {
  const turns = record.transcript as unknown as Turn[];
  return (
    <>
      <Part title={t("The exchange")}>
        <Dialogue turns={turns} />
      </Part>
      {!turns.some(({ type }) => type === "output" || type === "cut") && <p class="muted">{t("Your program wrote no output.")}</p>}
      {record.answer && (
        <Part title={t("The expected output")}>
          <pre>{record.answer}</pre>
        </Part>
      )}
    </>
  );
}

interface CasesProps {
  task: Task;
  kind: RunKind;
  cases: RunCase[];
  watch: (record: RunCase) => void;
  takeAsInput: (text: string) => void;
}

function CaseDetails({ task, kind, record, watch, takeAsInput }: Omit<CasesProps, "cases"> & { record: RunCase }) {
  const text = kind === "own" && !hasCalls(task) ? undefined : textOfCase(task, record);
  const cost = { time: record.cpu_time_ms ?? 0, memory: formatBytes(1024 * (record.peak_memory_kib ?? 0)) };
  return (
    <div class="stack">
      <p class="as-written">{asSentence(fromServer(record.message))}</p>
      <div class="row hidden-if-empty">
        {record.frames !== undefined && (
          <button type="button" onClick={() => watch(record)}>
            {t("Watch the replay")}
          </button>
        )}
        {text !== undefined && (
          <button type="button" onClick={() => takeAsInput(text)}>
            {t("Use as your input")}
          </button>
        )}
      </div>
      {hasCalls(task) ? <GameExchange record={record as MovesRecord} /> : <TextExchange record={record} />}
      {record.debug_output && (
        <Part title={t("Debug output")}>
          <pre>{record.debug_output}</pre>
        </Part>
      )}
      <p class="muted">{t("It used {time} ms of CPU time and {memory} of memory.", cost)}</p>
    </div>
  );
}

export function Cases({ cases, ...props }: CasesProps) {
  const shown = cases.find(hasFailed) ?? cases[0];
  const titleOf = (number: number) => ({ samples: t("Sample {number}", { number }), own: t("Your case"), stress: t("The failing case") })[props.kind];
  return (
    <>
      {cases.map((record, index) => (
        <details key={record.id} class="run-case" open={record === shown}>
          <summary>
            <strong>{titleOf(index + 1)}</strong> {isUnjudged(record) ? <span class="badge neutral">{t("not judged")}</span> : <VerdictBadge verdict={record.verdict} />}
          </summary>
          <CaseDetails {...props} record={record} />
        </details>
      ))}
    </>
  );
}
