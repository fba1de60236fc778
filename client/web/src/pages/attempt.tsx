// One attempt, from its place in the queue to its report.
import "./attempt/attempt.css";
import { api } from "../core/api";
import { asSentence, counted, formatMaximum, formatScore, formatTime } from "../core/format";
import { login } from "../core/identity";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import type { Attempt, Contest, Report, Task } from "../core/types";
import { ClosedCasesNotice } from "../ui/case_notes";
import { Page } from "../ui/page";
import { ProgressBar } from "../ui/progress_bar";
import { PendingRecord, Sharing } from "../ui/sharing";
import { VerdictBadge } from "../ui/verdict";
import { firstFailureIn, hasReport, hasSubtasks, isUnderWay, maxScoreOf } from "./attempt/attempt";
import { Subtasks } from "./attempt/cases";
import { FirstFailure } from "./attempt/failure";
import { ReceiptNotes } from "./attempt/notes";
import { QueryPlot } from "./attempt/plot";
import { PracticeWarning } from "./attempt/practice";
import { Source } from "./attempt/source";
import { ContestClock } from "./contest/clock";

// A ranked attempt changes later too: when its contest ends, and when it is judged again.
const rankedRefreshMs = 10_000;

function refreshMsOf(attempt: Attempt): number {
  if (isUnderWay(attempt)) return 1000;
  return attempt.contest ? rankedRefreshMs : 0;
}

function Progress({ attempt: { state, ahead, progress, problem } }: { attempt: Attempt }) {
  if (state === "done") return null;
  if (state === "interrupted") return <p>The server stopped while this attempt was being played, so it has no score.</p>;
  if (problem) return <p role="status">This upload is kept, with its time, but cannot be judged now: {problem}.</p>;
  const words = {
    playing: "Being played…",
    queued: ahead ? `In the queue, behind ${counted(ahead, "other upload", "other uploads")}…` : "Next in the queue…",
    judging: progress ? "Judging…" : "Compiling…",
    finishing: "The hidden cases are still being judged…",
  };
  return <ProgressBar done={progress}>{words[state]}</ProgressBar>;
}

function Score({ report }: { report: Report }) {
  return (
    <>
      <p class="row attempt-score">
        <span>
          <strong>{formatScore(report.score)}</strong>
          {report.goal ? report.goal === "lowest" && " (lower is better)" : ` / ${formatMaximum(maxScoreOf(report))}`}
        </span>
        <VerdictBadge verdict={report.verdict} />
        {report.samples_only && <span>on the samples only</span>}
        {report.time_factor && <span>with {report.time_factor} × the time limit</span>}
      </p>
      {report.message && <p class="as-written">{asSentence(report.message)}</p>}
      {report.withheld_cases && report.cases.length > 0 && (
        <p class="muted">
          The score leaves out {counted(report.withheld_cases, "hidden case", "hidden cases")}, whose points are added when the contest has ended.
        </p>
      )}
    </>
  );
}

function About({ attempt, contest }: { attempt: Attempt; contest?: Contest }) {
  const isFree = attempt.verdict === "compile_error" || attempt.verdict === "judge_error";
  return (
    <section class="card">
      <h2>This attempt</h2>
      <dl class="attempt-facts">
        <dt>By</dt>
        <dd>{attempt.user}</dd>
        <dt>Made</dt>
        <dd>{formatTime(attempt.created_at)}</dd>
        <dt>Ran</dt>
        <dd>{attempt.trust === "isolated" ? "On the server, in its sandbox" : "On the player's computer"}</dd>
        <dt>Counts</dt>
        <dd>
          {attempt.contest ? `In ${attempt.virtual ? "a virtual sitting of " : ""}${contest?.title ?? attempt.contest}` : attempt.upsolves ? "As upsolved" : "No, it is practice"}
          {attempt.contest && attempt.trust === "isolated" && isFree && ", but uses no attempt"}
        </dd>
        {attempt.earlier?.map((report) => (
          <>
            <dt>Earlier</dt>
            <dd>
              {formatScore(report.score)} <VerdictBadge verdict={report.verdict} />
              <br />
              <small class="muted">judged {formatTime(report.judged_at)}</small>
            </dd>
          </>
        ))}
      </dl>
    </section>
  );
}

function AttemptView({ attempt, reload }: { attempt: Attempt; reload: () => void }) {
  const task = useResource<Task>(api`tasks/${attempt.task}`).data;
  const contest = useResource<Contest>(attempt.contest ? api`contests/${attempt.contest}` : null, rankedRefreshMs).data;
  const isOrganiser = login.value?.user.organiser ?? false;
  const hasReplays = !attempt.contest || isOrganiser || contest?.sealed === false || (contest?.virtual === "running" && !attempt.virtual);
  const report = hasReport(attempt) ? attempt : undefined;
  const isOutdated = task?.statements !== undefined && (attempt.task_version ?? task.version) !== task.version;
  const failure = report && firstFailureIn(report.cases);
  const [onlyParam, otherParam] = task?.params ?? [];
  const taskAddress = attempt.contest ? href("contests", attempt.contest, "tasks", attempt.task) : href("tasks", attempt.task);
  return (
    <Page
      title={`Attempt at ${task?.title ?? attempt.task}`}
      context={attempt.contest ? <a href={href("contests", attempt.contest)}>{contest?.title ?? attempt.contest}</a> : "Practice"}
      actions={
        <>
          <a class="button" href={taskAddress}>
            Back to the task
          </a>
          {contest && <ContestClock contest={contest} />}
        </>
      }
    >
      <div class="columns">
        <div class="stack">
          {!attempt.contest && <PracticeWarning attempt={attempt} />}
          <div class="card stack" role="status" aria-label="Result">
            {report && <Score report={report} />}
            <Progress attempt={attempt} />
          </div>
          <ReceiptNotes attempt={attempt.id} />
          {attempt.rejudge_failed && <p class="notice partial">The latest rejudging failed, so the last good result stands.</p>}
          {isOutdated && report && <p class="notice neutral">The task has been replaced since this was judged. The result is that of version {attempt.task_version}.</p>}
          <ClosedCasesNotice closed={attempt.secret_cases_closed} />
          {report?.compiler_output && (
            <section class="card" aria-label="The compiler's output">
              <h2>The compiler's output</h2>
              <pre class="output" tabIndex={0}>
                {report.compiler_output}
              </pre>
            </section>
          )}
          {failure && <FirstFailure key={`${hasReplays} ${!attempt.secret_cases_closed}`} result={failure} hasReplays={hasReplays} hasSubtasks={hasSubtasks(report, task)} />}
          {report && report.cases.length > 0 && <Subtasks report={report} task={isOutdated ? undefined : task} hasReplays={hasReplays} />}
          {attempt.trust === "isolated" && <Source attempt={attempt.id} task={task} />}
        </div>
        <aside class="stack">
          {report && hasReplays && (
            <QueryPlot key={report.cases.at(-1)?.id} attempt={attempt.id} sizeName={onlyParam && !otherParam ? onlyParam.name : "size"} />
          )}
          <About attempt={attempt} contest={contest} />
          <Sharing path={api`attempts/${attempt.id}`} record={attempt} onChange={reload} />
        </aside>
      </div>
    </Page>
  );
}

export function AttemptPage({ id }: { id: string }) {
  const { data, error, reload } = useResource<Attempt>(api`attempts/${id}`, refreshMsOf);
  return data ? <AttemptView attempt={data} reload={reload} /> : <PendingRecord error={error} />;
}
