// One attempt, from its place in the queue to its report.
import "./attempt/attempt.css";
import { api } from "../core/api";
import { asSentence, formatList, formatMaximum, formatNumber, formatScore, formatTime } from "../core/format";
import { fromServer, t } from "../core/i18n";
import { login } from "../core/identity";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { taskTitle } from "../core/server_messages";
import { hasCalls } from "../core/tasks";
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
  if (state === "interrupted") return <p>{t("The server stopped while this attempt was being played, so it has no score.")}</p>;
  if (problem) return <p role="status">{t("This upload is kept, with its time, but cannot be judged now: {problem}.", { problem: fromServer(problem) })}</p>;
  const words = {
    playing: t("Being played…"),
    queued: ahead ? t("In the queue, behind {ahead, plural, one {# other upload} other {# other uploads}}…", { ahead }) : t("Next in the queue…"),
    judging: progress ? t("Judging…") : t("Compiling…"),
    finishing: t("The hidden cases are still being judged…"),
  };
  return <ProgressBar done={progress}>{words[state]}</ProgressBar>;
}

function Score({ report }: { report: Report }) {
  return (
    <>
      <p class="row attempt-score">
        <span>
          <strong>{formatScore(report.score)}</strong>
          {report.goal ? report.goal === "lowest" && ` ${t("(lower is better)")}` : ` / ${formatMaximum(maxScoreOf(report))}`}
        </span>
        <VerdictBadge verdict={report.verdict} />
        {report.samples_only && <span>{t("on the samples only")}</span>}
        {report.time_factor && <span>{t("with {factor} × the time limit", { factor: formatNumber(report.time_factor, 3, 0) })}</span>}
      </p>
      {report.message && <p class="as-written">{asSentence(fromServer(report.message))}</p>}
      {report.withheld_cases && report.cases.length > 0 && (
        <p class="muted">
          {t("The score leaves out {count, plural, one {# hidden case} other {# hidden cases}}, whose points are added when the contest has ended.", {
            count: report.withheld_cases,
          })}
        </p>
      )}
    </>
  );
}

function howItCounts(attempt: Attempt, contest?: Contest): string {
  if (!attempt.contest) return attempt.upsolves ? t("As upsolved") : t("No, it is practice");
  const title = contest?.title ?? attempt.contest;
  const where = attempt.virtual ? t("In a virtual sitting of {title}", { title }) : t("In {title}", { title });
  const isFree = attempt.trust === "isolated" && (attempt.verdict === "compile_error" || attempt.verdict === "judge_error");
  return isFree ? t("{where}, but uses no attempt", { where }) : where;
}

function About({ attempt, contest }: { attempt: Attempt; contest?: Contest }) {
  return (
    <section class="card">
      <h2>{t("This attempt")}</h2>
      <dl class="attempt-facts">
        <dt>{t("By")}</dt>
        <dd>{attempt.user}</dd>
        <dt>{t("Made")}</dt>
        <dd>{formatTime(attempt.created_at)}</dd>
        <dt>{t("Ran")}</dt>
        <dd>{attempt.trust === "isolated" ? t("On the server, in its sandbox") : t("On the player's computer")}</dd>
        {attempt.worker && (
          <>
            <dt>{t("Judged by")}</dt>
            <dd>{formatList([...new Set([attempt.worker, attempt.hidden_worker ?? attempt.worker])])}</dd>
          </>
        )}
        <dt>{t("Counts")}</dt>
        <dd>{howItCounts(attempt, contest)}</dd>
        {attempt.earlier?.map((report) => (
          <>
            <dt>{t("Earlier")}</dt>
            <dd>
              {formatScore(report.score)} <VerdictBadge verdict={report.verdict} />
              <br />
              <small class="muted">{t("judged {time}", { time: formatTime(report.judged_at) })}</small>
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
  const isOutdated = task !== undefined && !hasCalls(task) && (attempt.task_version ?? task.version) !== task.version;
  const failure = report && firstFailureIn(report.cases);
  const [onlyParam, otherParam] = task?.params ?? [];
  const taskAddress = attempt.contest ? href("contests", attempt.contest, "tasks", attempt.task) : href("tasks", attempt.task);
  return (
    <Page
      title={t("Attempt at {task}", { task: task ? taskTitle(task) : attempt.task })}
      context={attempt.contest ? <a href={href("contests", attempt.contest)}>{contest?.title ?? attempt.contest}</a> : t("Practice")}
      actions={
        <>
          <a class="button" href={taskAddress}>
            {t("Back to the task")}
          </a>
          {contest && <ContestClock contest={contest} />}
        </>
      }
    >
      <div class="columns">
        <div class="stack">
          {!attempt.contest && <PracticeWarning attempt={attempt} />}
          <div class="card stack" role="status" aria-label={t("Result")}>
            {report && <Score report={report} />}
            <Progress attempt={attempt} />
          </div>
          <ReceiptNotes attempt={attempt.id} />
          {attempt.rejudge_failed && <p class="notice partial">{t("The latest rejudging failed, so the last good result stands.")}</p>}
          {isOutdated && report && (
            <p class="notice neutral">
              {t("The task has been replaced since this was judged. The result is that of version {version}.", { version: attempt.task_version ?? "" })}
            </p>
          )}
          <ClosedCasesNotice closed={attempt.secret_cases_closed} />
          {report?.compiler_output && (
            <section class="card" aria-label={t("The compiler's output")}>
              <h2>{t("The compiler's output")}</h2>
              <pre class="output" tabIndex={0}>
                {report.compiler_output}
              </pre>
            </section>
          )}
          {failure && <FirstFailure key={`${hasReplays} ${!attempt.secret_cases_closed}`} result={failure} hasReplays={hasReplays} hasSubtasks={hasSubtasks(report, task)} />}
          {report && report.cases.length > 0 && <Subtasks report={report} task={isOutdated ? undefined : task} hasReplays={hasReplays} />}
          {attempt.trust === "isolated" && <Source attempt={attempt} task={task} taskAddress={taskAddress} />}
        </div>
        <aside class="stack">
          {report && hasReplays && (
            <QueryPlot key={report.cases.at(-1)?.id} attempt={attempt.id} sizeName={onlyParam && !otherParam ? onlyParam.name : t("size")} />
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
