// Results by subtask: a tile for each case at a glance, and a table of them on request.
import { useState } from "preact/hooks";

import { formatList, formatNumber, formatScore } from "../../core/format";
import { fromServer, t } from "../../core/i18n";
import { href } from "../../core/router";
import type { CaseResult, Report, Task, VerdictName } from "../../core/types";
import { JudgeMessage } from "../../ui/case_notes";
import { Table } from "../../ui/table";
import { signs, toneOf, VerdictBadge, verdictLabel } from "../../ui/verdict";
import { hasSubtasks, nameOf, outOf, subtasksByCase, worstFailureIn } from "./attempt";

interface CasesProps {
  cases: CaseResult[];
  hasReplays: boolean;
  sharers: Map<number, string[]>;
}

function otherSubtasksOf({ index = -1, group }: CaseResult, sharers: CasesProps["sharers"]): string[] {
  return sharers.get(index)?.filter((name) => name !== group) ?? [];
}

// Hundreds of tiles would be a long way for the Tab key, so the keyboard gets the table's links.
function Tiles({ cases, hasReplays }: CasesProps) {
  return (
    <div class="row case-tiles" aria-hidden="true">
      {cases.map((result) => (
        <a
          class={toneOf(result.verdict)}
          href={hasReplays ? href("replay", result.id) : undefined}
          tabIndex={-1}
          title={`${nameOf(result)}: ${verdictLabel(result.verdict)}${result.verdict === "partial" ? `, ${formatScore(result.score ?? 0)}%` : ""}`}
        >
          {signs[toneOf(result.verdict)]}
        </a>
      ))}
    </div>
  );
}

function CaseTable({ cases, hasReplays, sharers }: CasesProps) {
  const hasQueries = cases.some((result) => result.queries !== null);
  const hasCosts = cases.some((result) => result.cpu_time_ms !== undefined);
  return (
    <Table class="case-table" texts={[t("Case"), t("Verdict")]} numbers={[t("Score"), hasQueries && t("Queries"), hasCosts && t("Time"), hasCosts && t("Memory")]}>
      {cases.map((result) => (
        <tr>
          <td>
            {hasReplays ? <a href={href("replay", result.id)}>{nameOf(result)}</a> : nameOf(result)}
            {otherSubtasksOf(result, sharers).length > 0 && <small class="muted">{t("also in {subtasks}", { subtasks: formatList(otherSubtasksOf(result, sharers)) })}</small>}
          </td>
          <td>
            <VerdictBadge verdict={result.verdict} />
            {(result.verdict !== "accepted" || result.team_message) && <small class="muted">{fromServer(result.message)}</small>}
            <JudgeMessage result={result} />
          </td>
          <td class="number">{result.score === null ? "–" : formatScore(result.score)}</td>
          {hasQueries && <td class="number">{result.queries ?? "–"}</td>}
          {hasCosts && <td class="number">{result.cpu_time_ms === undefined ? "–" : `${result.cpu_time_ms} ms`}</td>}
          {hasCosts && <td class="number">{result.peak_memory_kib === undefined ? "–" : `${formatNumber(result.peak_memory_kib / 1024, 1)} MiB`}</td>}
        </tr>
      ))}
    </Table>
  );
}

const countOf = (cases: CaseResult[], verdict: VerdictName) => cases.filter((result) => result.verdict === verdict).length;

function Cases(props: CasesProps) {
  const [isOpen, setOpen] = useState(false);
  const { cases } = props;
  if (cases.length === 0) return <p class="muted">{t("No case was played.")}</p>;
  const [accepted, partial, withheld] = [countOf(cases, "accepted"), countOf(cases, "partial"), countOf(cases, "withheld")];
  return (
    <>
      <Tiles {...props} />
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {t("{accepted} of {count, plural, one {# case} other {# cases}} accepted", { accepted, count: cases.length - withheld })}
          {partial > 0 && `, ${t("{count, number} partly right", { count: partial })}`}
          {withheld > 0 && `, ${t("{count, number} withheld", { count: withheld })}`}
        </summary>
        {isOpen && <CaseTable {...props} />}
      </details>
    </>
  );
}

export function Subtasks({ report, task, hasReplays }: { report: Report; task?: Task; hasReplays: boolean }) {
  const sharers = subtasksByCase(task);
  return (
    <section class="card">
      <h2>{t("Results")}</h2>
      {report.groups.length === 0 && <Cases cases={report.cases} hasReplays={hasReplays} sharers={sharers} />}
      {report.groups.map(({ name, score, max_score }) => {
        const cases = report.cases.filter((result) => result.group === name);
        const about = task?.groups.find((group) => group.name === name);
        const failure = worstFailureIn(cases);
        const alsoIn = failure ? otherSubtasksOf(failure, sharers) : [];
        // A group that stops at a failure may still add up its cases.
        const isCapped = score <= (max_score * (failure?.score ?? 0)) / 100 + 0.01;
        const title = hasSubtasks(report, task) ? t("Subtask {name}", { name }) : t("The cases");
        return (
          <section class="subtask" key={name} aria-label={title}>
            <div class="row">
              <h3>{title}</h3>
              <span class="muted">{about && fromServer(about.summary)}</span>
              <span class="subtask-score number">
                {failure && <VerdictBadge verdict={failure.verdict} />} <strong>{formatScore(score)}</strong>
                {outOf(report, max_score)}
              </span>
            </div>
            <Cases cases={cases} hasReplays={hasReplays} sharers={sharers} />
            {failure && alsoIn.length > 0 && (
              <small class="block muted">
                {t("{name} is also in {count, plural, one {subtask} other {subtasks}} {subtasks}: it is run once, and counts in each.", {
                  name: nameOf(failure),
                  count: alsoIn.length,
                  subtasks: formatList(alsoIn),
                })}
              </small>
            )}
            {failure && score === 0 && about?.scoring === "all_or_nothing" && <small class="muted">{t("One failure loses this subtask.")}</small>}
            {failure?.verdict === "partial" && score > 0 && isCapped && about?.scoring === "all_or_nothing" && (
              <small class="muted">
                {t("Its worst case earns {percent}%, and the subtask can earn no more.", { percent: formatScore(failure.score ?? 0) })}
              </small>
            )}
          </section>
        );
      })}
    </section>
  );
}
