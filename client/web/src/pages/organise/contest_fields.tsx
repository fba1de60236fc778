// The panels of the contest form, each filled from the contest's keys.
import { useState } from "preact/hooks";

import { asSentence, labelOf } from "../../core/format";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Users } from "../../core/types";
import { Checkbox, Input, ProblemSlot, Select } from "../../ui/form";
import { Panel } from "../../ui/page";
import { useTaskSearch } from "../../ui/task_search";
import { textOf, type Keys, type PlainKey, type TaskChoice, type TaskKeys } from "./contest_file";

export const ownTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const filled = (keys: Keys, name: PlainKey) => ({ name, defaultValue: textOf(keys, name) });

function Suggestions({ id, values }: { id: string; values: string[] }) {
  return (
    <datalist id={id}>
      {[...new Set(values)].map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

export function NameAndTime({ keys, isEdit, hasStarted }: { keys: Keys; isEdit: boolean; hasStarted: boolean }) {
  const seasons = useResource<{ seasons: { id: string }[] }>("seasons").data?.seasons ?? [];
  const idHint = isEdit ? "It cannot be changed." : "For addresses and commands, such as friday.";
  const startHint = hasStarted ? "It was started by hand, so this no longer moves it." : "Leave it empty to start by a button.";
  return (
    <Panel title="Name and time">
      <div class="fields">
        <Input label="Title" {...filled(keys, "title")} required />
        <Input label="Short name" hint={idHint} {...filled(keys, "id")} required readOnly={isEdit} autocapitalize="none" />
        <Input label="Season" hint="The table that it counts in, such as 2027." {...filled(keys, "season")} list="seasons" placeholder="None" />
        <Input label="Start" hint={startHint} {...filled(keys, "start")} type="datetime-local" />
        <Input label="Time zone" hint="That of the start." name="time_zone" list="time-zones" defaultValue={keys.time_zone ?? (keys.start ? "UTC" : ownTimeZone)} />
        <Input label="Duration" hint="Such as 3h, 1h30m or 45min." name="duration" required defaultValue={keys.duration ?? "3h"} />
        <Input label="Open for" hint="For homework, such as 7d: each student begins within this time." {...filled(keys, "open_for")} placeholder="Not homework" />
        <Input label="Freeze the standings" hint="How long before the end, such as 30min." {...filled(keys, "freeze")} placeholder="Never" />
      </div>
      <Suggestions id="time-zones" values={Intl.supportedValuesOf("timeZone")} />
      <Suggestions id="seasons" values={seasons.map(({ id }) => id)} />
    </Panel>
  );
}

export function Entrants({ keys, needsGroups }: { keys: Keys; needsGroups: boolean }) {
  const users = useResource<Users>("users").data?.users ?? [];
  return (
    <Panel title="Who takes part">
      <div class="fields">
        <Input label="Groups" hint="With commas between them." {...filled(keys, "groups")} required={needsGroups} list="groups" autocapitalize="none" />
        <Input label="Contestants" hint="Usernames, with spaces or commas between them." {...filled(keys, "contestants")} autocapitalize="none" />
      </div>
      <Suggestions id="groups" values={users.flatMap((user) => user.groups ?? [])} />
      <small class="muted">Leave both empty for every student.</small>
    </Panel>
  );
}

const acceptedKinds: [string, string][] = [
  ["", "What is usual for the task"],
  ["upload", "Uploads only"],
  ["remote", "Remote play only"],
  ["remote,upload", "Uploads and remote play"],
];

function TaskFields({ task, keys, isFound }: { task: TaskChoice; keys?: TaskKeys; isFound: boolean }) {
  const { id, title, roles, options } = task;
  const [isChosen, setChosen] = useState(keys !== undefined);
  if (!isChosen && !isFound) return null;
  const own = (name: string) => `tasks.${id}.${name}`;
  return (
    <fieldset class="card stack task-choice" aria-label={title}>
      <div class="spread">
        <Checkbox label={title} name={own("chosen")} checked={isChosen} onChange={(event) => setChosen(event.currentTarget.checked)} />
        <code class="muted">{id}</code>
      </div>
      <ProblemSlot name={own("id")} />
      {isChosen && (
        <>
          <div class="fields">
            <Input label="Attempts" name={own("attempts")} type="number" min={1} defaultValue={String(keys?.attempts ?? 30)} />
            {task.hasFreshCases ? (
              <Select label="Accepts" name={own("accepts")} choices={acceptedKinds} initial={keys?.accepts?.join()} />
            ) : (
              <p class="muted">Its cases are fixed, so only uploads count.</p>
            )}
            {options
              .filter((option) => !option.is_flag)
              .map(({ name, otherwise, summary }) => (
                <Input
                  key={name}
                  label={labelOf(name)}
                  hint={asSentence(summary)}
                  name={own(`options.${name}`)}
                  type="number"
                  placeholder={String(otherwise)}
                  defaultValue={String(keys?.options?.[name] ?? "")}
                />
              ))}
          </div>
          {options
            .filter((option) => option.is_flag)
            .map(({ name, otherwise, summary }) => (
              <Checkbox key={name} label={`${labelOf(name)}: ${summary}`} name={own(`options.${name}`)} defaultChecked={!!(keys?.options?.[name] ?? otherwise)} />
            ))}
          {roles.length > 1 && (
            <Checkbox label="Honour system: allow remote play, in which one program could tell itself the secret." name={own("honour_system")} defaultChecked={keys?.honour_system} />
          )}
        </>
      )}
    </fieldset>
  );
}

export function Tasks({ keys, tasks }: { keys: Keys; tasks: TaskChoice[] }) {
  const search = useTaskSearch(tasks);
  return (
    <Panel title="Tasks" beside={<a href={href("library")} target="_blank">Add a task in a new tab</a>}>
      <ProblemSlot name="tasks" />
      {search.field}
      {tasks.map((task) => (
        <TaskFields key={task.id} task={task} keys={keys.tasks?.find(({ id }) => id === task.id)} isFound={search.matches(task)} />
      ))}
    </Panel>
  );
}

export function Rules({ keys }: { keys: Keys }) {
  const [scoring, setScoring] = useState(keys.scoring);
  return (
    <Panel title="Rules">
      <div class="fields">
        <Select label="Standings" name="standings" initial={keys.standings} choices={[["live", "Live"], ["hidden", "Hidden until you reveal them"]]} />
        <Select
          label="What counts"
          name="scoring"
          initial={keys.scoring}
          onChange={(event) => setScoring(event.currentTarget.value)}
          choices={[["by_task", "As is usual for each task"], ["best_submission", "The best attempt"], ["best_subtask", "The best on each subtask"], ["icpc", "Solved tasks, then time (ICPC)"]]}
        />
        {scoring === "icpc" && <Input label="Penalty" hint="Minutes for each rejected attempt before a solve." {...filled(keys, "penalty")} type="number" min={0} placeholder="20" />}
        <Select label="Statements" name="statements" initial={keys.statements} choices={[["closed", "Closed until the start"], ["open", "Open beforehand"]]} />
      </div>
    </Panel>
  );
}

export function Languages({ keys, languages }: { keys: Keys; languages: { id: string; title: string }[] }) {
  return (
    <Panel title="Languages">
      <ProblemSlot name="languages" />
      <ProblemSlot name="time_factors" />
      <div class="language-choices">
        {languages.map(({ id, title }) => (
          <div key={id}>
            <Checkbox label={title} name={`languages:${id}`} defaultChecked={keys.languages?.includes(id) ?? true} />
            <input aria-label={`Time factor for ${title}`} name={`time_factors:${id}`} type="number" step="any" placeholder="Time factor" defaultValue={String(keys.time_factors?.[id] ?? "")} />
          </div>
        ))}
      </div>
      <small class="muted">A time factor multiplies each task's time limit. If you leave a language out, the tasks take only uploads.</small>
    </Panel>
  );
}
