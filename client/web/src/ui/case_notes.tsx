// What the server adds to a package's result for one audience.
import { formatTime } from "../core/format";
import { t } from "../core/i18n";
import type { CaseResult, SecretCasesClosed } from "../core/types";

export function ClosedCasesNotice({ closed }: { closed?: SecretCasesClosed }) {
  return closed ? (
    <p class="notice neutral">
      {closed.until
        ? t("The secret cases stay closed while a contest uses this task: until {time}.", { time: formatTime(closed.until) })
        : t("The secret cases stay closed while a contest uses this task: until that contest has ended.")}
    </p>
  ) : null;
}

export function JudgeMessage({ result }: { result: CaseResult }) {
  return result.judge_message ? (
    <p class="as-written" lang="en">
      <strong>For organisers only:</strong> {result.judge_message}
    </p>
  ) : null;
}
