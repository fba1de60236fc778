// A task's figures in short, beside its statement.
import type { ComponentChildren } from "preact";

import { formatMaximum, formatNumber } from "../../core/format";
import { fromServer, rich, t } from "../../core/i18n";
import { hasCalls, takesSource } from "../../core/tasks";
import type { Contest, Group, Task } from "../../core/types";
import { Table } from "../../ui/table";
import { LanguageRules } from "./languages";

const code = (text: ComponentChildren) => <code>{text}</code>;
const strong = (text: ComponentChildren) => <strong>{text}</strong>;

function whatToWrite({ has_grader: hasGrader, input_file: input, output_file: output }: Task): ComponentChildren {
  if (hasGrader) return rich("Write the functions that the statement asks for, and no <code>main</code>: the task's grader calls them.", { code });
  if (input && output) return rich("Write a whole program that reads <code>{input}</code> and writes <code>{output}</code>.", { code, input, output });
  if (input) return rich("Write a whole program that reads <code>{input}</code> and writes standard output.", { code, input });
  if (output) return rich("Write a whole program that reads standard input and writes <code>{output}</code>.", { code, output });
  return t("Write a whole program that reads standard input and writes standard output.");
}

function WhatToWrite({ task }: { task: Task }) {
  const { max_passes: passes = 1, processes = 1 } = task;
  if (!takesSource(task)) return <p>{t("Send an output file for each case. The inputs are among the attachments.")}</p>;
  return (
    <p>
      {whatToWrite(task)} {task.is_interactive && !task.has_grader && t("It talks with the judge, so flush each line that you write.")}{" "}
      {processes > 1 && t("{processes, plural, one {# copy of it runs} other {# copies of it run}} at once, and share no memory.", { processes })}{" "}
      {passes > 1 && t("It is started afresh up to {passes, plural, one {# time} other {# times}} for a case.", { passes })}{" "}
      {!!task.output_files?.length && t("For some cases you may send output files too.")}
    </p>
  );
}

// Not "all or nothing": where a case may earn a part of its points, its subtask may too.
const ruleOf = ({ scoring }: Group) => (scoring === "sum" ? t("each case counts") : t("one failed case loses it"));

export function Facts({ task, contest }: { task: Task; contest?: Contest }) {
  const { limits, groups } = task;
  return (
    <section class="card task-facts">
      <h2>{t("At a glance")}</h2>
      {takesSource(task) && (
        <p>
          {rich("<strong>{seconds} s</strong> of CPU time and <strong>{mebibytes} MiB</strong> for a run.", {
            strong,
            seconds: formatNumber(limits.cpu_time_ms / 1000, 3, 0),
            mebibytes: formatNumber(limits.memory_mib),
          })}
        </p>
      )}
      {contest && takesSource(task) && <LanguageRules contest={contest} task={task} />}
      {!hasCalls(task) && <WhatToWrite task={task} />}
      <Table texts={[t("Subtask")]} numbers={[t("Points")]}>
        {groups.map((group) => (
          <tr>
            <td>
              <strong>{group.name}.</strong> {fromServer(group.summary)}
              {group.max_score > 0 && <small class="block muted">{ruleOf(group)}</small>}
            </td>
            <td class="number">{group.max_score > 0 ? formatMaximum(group.max_score) : "–"}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
