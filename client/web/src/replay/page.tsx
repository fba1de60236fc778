// A stored session, move by move: its task's picture beside its transcript.
import type { ComponentChildren } from "preact";

import { api } from "../core/api";
import { formatNumber, formatScore, formatTime } from "../core/format";
import { fromServer, rich, t } from "../core/i18n";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { taskTitle } from "../core/server_messages";
import type { CaseResult, Manifest, SessionReplay } from "../core/types";
import { isOpenCase, OpenCase, textCaseKeys } from "../pages/attempt/open_case";
import { viewOf } from "../tasks/views";
import { ClosedCasesNotice, JudgeMessage } from "../ui/case_notes";
import { Dialogue, type Turn } from "../ui/dialogue";
import { Page, Panel } from "../ui/page";
import { PendingRecord, Sharing } from "../ui/sharing";
import { toneOf, VerdictBadge } from "../ui/verdict";
import { Controls } from "./controls";
import { describeMove, mistakeOf } from "./moves";
import { usePlayhead } from "./playhead";
import "./replay.css";
import { Transcript } from "./transcript";
import type { MovesRecord, ViewerProps } from "./types";

// Of a package. That of a secret case has no name, no transcript and no answer.
type TextRecord = SessionReplay & { transcript: Turn[]; case: { name?: string; input?: string } };

export function Outcome({ record }: { record: CaseResult }) {
  const facts = [
    record.score !== null && t("Score {score}", { score: formatScore(record.score) }),
    record.queries !== null && t("{count, plural, one {# query} other {# queries}}", { count: record.queries }),
    record.cpu_time_ms !== undefined && t("{ms} ms of CPU time", { ms: record.cpu_time_ms }),
    record.peak_memory_kib !== undefined && `${formatNumber(record.peak_memory_kib / 1024, 1)} MiB`,
  ];
  return (
    <section class={`card replay-outcome ${toneOf(record.verdict)}`} aria-label={t("Verdict")}>
      <div class="row">
        <VerdictBadge verdict={record.verdict} />
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      <p>{fromServer(record.message)}</p>
      <JudgeMessage result={record} />
    </section>
  );
}

// On a wide screen `children` stand above the transcript, which leaves the picture the whole height.
export function Player({ record, children }: { record: MovesRecord; children?: ComponentChildren }) {
  const { transcript, frames, first_mistake: mistakeStep } = record;
  const playhead = usePlayhead(transcript.length);
  const { step } = playhead;
  const mistake = mistakeOf(record, mistakeStep, frames?.[mistakeStep ?? 0]?.score);
  const move = transcript[step];
  const Viewer = frames && viewOf(record.task).Viewer;
  const attainable = frames?.[step]?.score ?? 100;
  return (
    <div class={Viewer ? "columns replay-columns" : "stack"}>
      {children}
      <section class="card stack replay-player" aria-label={t("Player")}>
        <div>
          <Controls playhead={playhead} mistake={mistake} />
          <p class="current-move" aria-live={playhead.isPlaying ? "off" : "polite"}>
            <span class="muted">{t("Move {number} of {count}:", { number: step + 1, count: transcript.length })}</span>{" "}
            <code>{move && describeMove(move)}</code>{" "}
            {step === mistake?.step && <span class="badge bad">✕ {mistake.label}</span>}{" "}
            {attainable < 100 && step < playhead.last && (
              <span class="badge partial">{t("at most {score} from here", { score: formatScore(attainable) })}</span>
            )}
          </p>
        </div>
        {Viewer && <Viewer replay={record as unknown as ViewerProps["replay"]} step={step} />}
      </section>
      <section class="card replay-transcript">
        <h2>{t("Transcript")}</h2>
        <Transcript moves={transcript} playhead={playhead} mistake={mistake} />
        <p class="replay-keys muted">
          {rich("<key>←</key> <key>→</key> step · <key>Space</key> plays", { key: (text) => <kbd>{text}</kbd> })}
          {mistake && (
            <>
              {" · "}
              <kbd>M</kbd> {mistake.label}
            </>
          )}
        </p>
      </section>
    </div>
  );
}

function TextSession({ record }: { record: TextRecord }) {
  const { transcript, answer, case: played } = record;
  if (!isOpenCase(record)) return Object.keys(played).length > 0 ? null : <p class="notice neutral">{t("This case is secret, so it has no transcript.")}</p>;
  return (
    <>
      <section class="card" aria-label={t("Transcript")}>
        <h2>{played.name ? t("Transcript of {name}", { name: played.name }) : t("Transcript of this input")}</h2>
        {transcript.length > 0 ? <Dialogue turns={transcript} /> : <p class="muted">{t("Nothing was read or written.")}</p>}
      </section>
      {answer && (
        <section class="card">
          <h2>{t("The expected output")}</h2>
          <pre tabIndex={0}>{answer}</pre>
        </section>
      )}
    </>
  );
}

// Told from the record itself, as its task may be served no longer.
function isText(record: MovesRecord | TextRecord): record is TextRecord {
  return record.transcript[0]?.type !== "invoke" && Object.keys(record.case ?? {}).every((key) => textCaseKeys.includes(key));
}

function ReplayOf({ record, reload }: { record: MovesRecord | TextRecord; reload: () => void }) {
  const task = useResource<Manifest>(api`tasks/${record.task}`).data;
  const outcome = <Outcome record={record} />;
  const attemptLink = record.attempt && (
    <a class="button" href={href("attempts", record.attempt)}>
      {t("The whole attempt")}
    </a>
  );
  return (
    <Page title={t("Replay: {title}", { title: task ? taskTitle(task) : record.task })} context={`${record.user} · ${formatTime(record.ended_at)}`} actions={attemptLink}>
      <div class="stack replay">
        {isText(record) && outcome}
        <ClosedCasesNotice closed={record.secret_cases_closed} />
        {isText(record) ? <TextSession record={record} /> : <Player record={record}>{outcome}</Player>}
        {record.debug_output && (
          <section class="card">
            <h2>{t("Debug output")}</h2>
            <pre tabIndex={0}>{record.debug_output}</pre>
          </section>
        )}
        {isOpenCase(record) && (
          <Panel title={t("The case")}>
            {!isText(record) && (
              <>
                <p>{t("The right answer: {answer}.", { answer: fromServer(record.answer ?? "") })}</p>
                <pre tabIndex={0}>{JSON.stringify(record.case)}</pre>
              </>
            )}
            <OpenCase record={record} />
          </Panel>
        )}
        <Sharing path={api`sessions/${record.id}`} record={record} onChange={reload} />
      </div>
    </Page>
  );
}

export function ReplayPage({ id }: { id: string }) {
  const { data, error, reload } = useResource<MovesRecord | TextRecord>(api`sessions/${id}/replay`);
  if (data) return <ReplayOf record={data} reload={reload} />;
  return (
    <Page title={t("Replay")}>
      <PendingRecord error={error} />
    </Page>
  );
}
