// Questions about an attempt and its report.
import { formatMaximum } from "../../core/format";
import { t } from "../../core/i18n";
import { hasCalls } from "../../core/tasks";
import type { Attempt, AttemptHead, CaseResult, Manifest, Report, Task } from "../../core/types";

export function isUnderWay({ state }: AttemptHead): boolean {
  return state !== "done" && state !== "interrupted";
}

export function hasReport(attempt: Attempt): attempt is Attempt & Report {
  return attempt.cases !== undefined;
}

// A single case has no groups, and is out of 100.
export function maxScoreOf({ groups }: Report): number {
  return groups.length === 0 ? 100 : groups.reduce((sum, group) => sum + group.max_score, 0);
}

// What follows a score, such as " / 100". A task with a goal may have no bound.
export function outOf({ goal }: Report, maxScore: number): string {
  return goal && maxScore === 0 ? "" : ` / ${formatMaximum(maxScore)}`;
}

// The subtasks that share each case, by the case's index. It is run once for them all.
export function subtasksByCase(task?: Task): Map<number, string[]> {
  return new Map(
    (task?.shared_cases ?? []).flatMap((listings) => {
      const groups = [...new Set(listings.map(({ group }) => group))];
      return listings.map(({ index }) => [index, groups]);
    }),
  );
}

// A package without groups of its own is reported as one group, which is no subtask.
export function hasSubtasks({ groups }: Report, task?: Manifest): boolean {
  return groups.length > 1 || !task || hasCalls(task);
}

export function firstFailureIn(cases: CaseResult[]): CaseResult | undefined {
  return cases.find(({ verdict }) => verdict !== "accepted" && verdict !== "withheld");
}

// A case that earned a part says less of its subtask than one that earned nothing.
export function worstFailureIn(cases: CaseResult[]): CaseResult | undefined {
  const partial = cases.filter(({ verdict }) => verdict === "partial").sort((a, b) => (a.score ?? 0) - (b.score ?? 0));
  return firstFailureIn(cases.filter(({ verdict }) => verdict !== "partial")) ?? partial[0];
}

export function nameOf({ index }: CaseResult): string {
  return index === undefined ? t("The case") : t("Case {number}", { number: index + 1 });
}
