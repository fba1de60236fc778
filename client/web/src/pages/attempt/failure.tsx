// The first case that lost points, explained.
import { api } from "../../core/api";
import { asSentence, formatScore } from "../../core/format";
import { fromServer, t } from "../../core/i18n";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { CaseResult, SessionRecord, VerdictName } from "../../core/types";
import { JudgeMessage } from "../../ui/case_notes";
import { Panel } from "../../ui/page";
import { VerdictBadge } from "../../ui/verdict";
import { nameOf } from "./attempt";
import { isOpenCase, OpenCase } from "./open_case";

const advice: Partial<Record<VerdictName, () => string>> = {
  invalid_call: () => t("Look at the arguments of your last call."),
  query_limit: () => t("Look for a loop that does not end, or a method that needs too many calls."),
  time_limit: () => t("Look for a loop that does not end, or a method that is too slow."),
  idle: () => t("A program with its own main must flush its output before it reads."),
  memory_limit: () => t("Look for a very large array, or recursion that does not end."),
  output_limit: () => t("Print less."),
  judge_error: () => t("The fault is the server's, not yours. Tell your coach."),
};

export function FirstFailure({ result, hasReplays, hasSubtasks }: { result: CaseResult; hasReplays: boolean; hasSubtasks: boolean }) {
  const record = useResource<SessionRecord>(api`sessions/${result.id}`).data;
  const isSecret = record?.case !== undefined && !isOpenCase(record);
  return (
    <Panel title={t("Where points were first lost")}>
      <div class="row">
        <strong>
          {hasSubtasks && result.group ? t("{name}, in subtask {subtask}", { name: nameOf(result), subtask: result.group }) : nameOf(result)}
        </strong>
        <VerdictBadge verdict={result.verdict} />
        {result.verdict === "partial" && result.score !== null && <span>{t("{percent}% of its points", { percent: formatScore(result.score) })}</span>}
      </div>
      <p class="as-written">{asSentence(fromServer(result.message))}</p>
      <JudgeMessage result={result} />
      {advice[result.verdict] && <p class="muted">{advice[result.verdict]?.()}</p>}
      {record?.debug_output && (
        <div>
          <h3>{t("What your program printed")}</h3>
          <pre class="output" tabIndex={0}>
            {record.debug_output}
          </pre>
        </div>
      )}
      {hasReplays && !isSecret && (
        <a class="button primary" href={href("replay", result.id)}>
          {t("Watch the replay")}
        </a>
      )}
      {record && isOpenCase(record) && <OpenCase record={record} />}
      {!hasReplays && record && (
        <p class="muted">
          {t("Replays open when the contest has ended.")}{" "}
          {record.sample === false
            ? t("This case is secret, so test your program on inputs of your own.")
            : t("To see a mistake now, submit the same source for practice from the contest's page of the task.")}
        </p>
      )}
    </Panel>
  );
}
