// A task's figures in short, beside its statement.
import { formatMaximum } from "../../core/format";
import { hasCalls, takesSource } from "../../core/tasks";
import type { Contest, Group, Task } from "../../core/types";
import { Table } from "../../ui/table";
import { LanguageRules } from "./languages";

function Stream({ file, otherwise }: { file?: string; otherwise: string }) {
  return file ? <code>{file}</code> : <>{otherwise}</>;
}

function WhatToWrite({ task }: { task: Task }) {
  const { has_grader: hasGrader, max_passes: passes = 1, processes = 1 } = task;
  if (!takesSource(task)) return <p>Send an output file for each case. The inputs are among the attachments.</p>;
  return (
    <p>
      {hasGrader ? (
        <>
          Write the functions that the statement asks for, and no <code>main</code>: the task's grader calls them.
        </>
      ) : (
        <>
          Write a whole program that reads <Stream file={task.input_file} otherwise="standard input" /> and writes{" "}
          <Stream file={task.output_file} otherwise="standard output" />.
          {task.is_interactive && " It talks with the judge, so flush each line that you write."}
        </>
      )}
      {processes > 1 && ` ${processes} copies of it run at once, and share no memory.`}
      {passes > 1 && ` It is started afresh up to ${passes} times for a case.`}
      {!!task.output_files?.length && " For some cases you may send output files too."}
    </p>
  );
}

// Where a checker may give a part of a case's points, a subtask may earn a part too.
function ruleOf({ scoring }: Group, task: Task): string {
  if (scoring === "sum") return "each case counts";
  return hasCalls(task) ? "all or nothing" : "one failed case loses it";
}

export function Facts({ task, contest }: { task: Task; contest?: Contest }) {
  const { limits, groups } = task;
  return (
    <section class="card task-facts">
      <h2>At a glance</h2>
      {takesSource(task) && (
        <p>
          <strong>{limits.cpu_time_ms / 1000} s</strong> of CPU time and <strong>{limits.memory_mib} MiB</strong> for a run.
        </p>
      )}
      {contest && takesSource(task) && <LanguageRules contest={contest} limitMs={limits.cpu_time_ms} />}
      {!hasCalls(task) && <WhatToWrite task={task} />}
      <Table texts={["Subtask"]} numbers={["Points"]}>
        {groups.map((group) => (
          <tr>
            <td>
              <strong>{group.name}.</strong> {group.summary}
              {group.max_score > 0 && <small class="block muted">{ruleOf(group, task)}</small>}
            </td>
            <td class="number">{group.max_score > 0 ? formatMaximum(group.max_score) : "–"}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
