// Results under ICPC rules, where a task is solved or not, and time counts.
import { t } from "../../core/i18n";
import { href } from "../../core/router";
import type { Cell, Contest } from "../../core/types";

export const isIcpc = ({ scoring }: Contest) => scoring === "icpc";

export function icpcRule({ penalty_per_rejection: minutes = 0 }: Contest): string {
  return t("Solved tasks rank, and then the penalty: the minute of each solve, plus {minutes} for each rejected attempt before it.", { minutes });
}

export const icpcTone = ({ minute, first, rejected }: Cell) => (minute === undefined ? (rejected ? "bad" : "") : first ? "good first" : "good");

export function IcpcResult({ cell }: { cell: Partial<Cell> }) {
  const { minute, first, rejected, best_attempt, upsolved, upsolved_attempt, score = 0 } = cell;
  const linked = (text: string, attempt?: string) => (attempt ? <a href={href("attempts", attempt)}>{text}</a> : text);
  return (
    <>
      {first && <span role="img" aria-label={t("first to solve")}>★ </span>}
      {minute !== undefined && <strong>{linked(t("{minutes} min", { minutes: minute }), best_attempt)}</strong>}
      {!!rejected && <small class="block rejected">{t("{count, plural, one {# rejected} other {# rejected}}", { count: rejected })}</small>}
      {(upsolved ?? 0) > score && <small class="block upsolved">{linked(t("upsolved"), upsolved_attempt)}</small>}
    </>
  );
}

export function SolvedCount({ solved = 0, cells }: { solved?: number; cells: Partial<Cell>[] }) {
  const later = cells.filter(({ score, upsolved }) => score || upsolved).length;
  return (
    <>
      {solved}
      {later > solved && <small class="block upsolved">{t("{score} with upsolved", { score: later })}</small>}
    </>
  );
}
