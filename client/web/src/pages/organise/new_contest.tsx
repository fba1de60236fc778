// The form that makes a contest.
import { useState } from "preact/hooks";

import { post } from "../../core/api";
import { asSentence, labelOf } from "../../core/format";
import { useAction, useResource } from "../../core/resource";
import { href, navigate } from "../../core/router";
import { generatesCases } from "../../core/tasks";
import type { Manifest } from "../../core/types";
import { Checkbox, Form, Input, Select, type FormText } from "../../ui/form";
import { Page, Panel, Pending } from "../../ui/page";
import { useTaskSearch } from "../../ui/task_search";
import { pollMs } from "../contest/data";
import { useInstalledLanguages, type Language } from "../task/languages";
import { contestFile } from "./contest_file";

const ownTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

function TaskFields({ task, isFound }: { task: Manifest; isFound: boolean }) {
  const { id, title, roles, options } = task;
  const [isChosen, setChosen] = useState(false);
  if (!isChosen && !isFound) return null;
  return (
    <fieldset class="card stack task-choice" aria-label={title}>
      <div class="spread">
        <Checkbox label={title} name={`${id}.chosen`} onChange={(event) => setChosen(event.currentTarget.checked)} />
        <code class="muted">{id}</code>
      </div>
      {isChosen && (
        <>
          <div class="fields">
            <Input label="Attempts" name={`${id}.attempts`} type="number" min={1} defaultValue="30" />
            {generatesCases(task) ? (
              <Select
                label="Accepts"
                name={`${id}.accepts`}
                choices={[["", "All that the task allows"], ["upload", "Uploads only"], ["remote", "Remote play only"]]}
              />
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
                  name={`${id}.options.${name}`}
                  type="number"
                  placeholder={String(otherwise)}
                />
              ))}
          </div>
          {options
            .filter((option) => option.is_flag)
            .map(({ name, otherwise, summary }) => (
              <Checkbox key={name} label={`${labelOf(name)}: ${summary}`} name={`${id}.options.${name}`} defaultChecked={!!otherwise} />
            ))}
          {roles.length > 1 && (
            <Checkbox label="Honour system: allow remote play, in which one program could tell itself the secret." name={`${id}.honour_system`} />
          )}
        </>
      )}
    </fieldset>
  );
}

function Rules() {
  return (
    <Panel title="Rules">
      <div class="fields">
        <Select label="Standings" name="standings" choices={[["live", "Live"], ["hidden", "Hidden until you reveal them"]]} />
        <Select
          label="What counts"
          name="scoring"
          choices={[["by_task", "As is usual for each task"], ["best_submission", "The best attempt"], ["best_subtask", "The best on each subtask"]]}
        />
        <Select label="Statements" name="statements" choices={[["closed", "Closed until the start"], ["open", "Open beforehand"]]} />
      </div>
      <Input
        label="Contestants"
        hint="Usernames, with spaces or commas between them. Leave it empty for every student."
        name="contestants"
        autocapitalize="none"
      />
    </Panel>
  );
}

function Languages({ languages }: { languages: Language[] }) {
  return (
    <Panel title="Languages">
      <div class="language-choices">
        {languages.map(({ id, title }) => (
          <div key={id}>
            <Checkbox label={title} name={`languages:${id}`} defaultChecked />
            <input aria-label={`Time factor for ${title}`} name={`time_factors:${id}`} type="number" step="any" placeholder="Time factor" />
          </div>
        ))}
      </div>
      <small class="muted">A time factor multiplies each task's time limit. If you leave a language out, the tasks take only uploads.</small>
    </Panel>
  );
}

function ContestForm({ tasks }: { tasks: Manifest[] }) {
  const action = useAction();
  const [sent, setSent] = useState("");
  const search = useTaskSearch(tasks);
  const languages = useInstalledLanguages();
  const create = async (text: FormText) => {
    const toml = contestFile(text, tasks, languages.map(({ id }) => id));
    setSent(toml);
    navigate("organise", (await post<{ id: string }>("contests", { toml })).id);
  };
  return (
    <div class="stack">
      <Form action={action} onSubmit={create}>
        <Panel title="Name and time">
          <div class="fields">
            <Input label="Title" name="title" required />
            <Input label="Short name" hint="For addresses and commands, such as friday." name="id" required autocapitalize="none" />
            <Input label="Duration" hint="Such as 3h, 1h30m or 45min." name="duration" required defaultValue="3h" />
            <Input label="Start" hint="Leave it empty to start by a button." name="start" type="datetime-local" />
            <Input label="Time zone" hint="That of the start." name="time_zone" list="time-zones" defaultValue={ownTimeZone} />
            <Input label="Freeze the standings" hint="How long before the end, such as 30min." name="freeze" placeholder="Never" />
          </div>
          <datalist id="time-zones">
            {Intl.supportedValuesOf("timeZone").map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
        </Panel>
        <Panel title="Tasks" beside={<a href={href("library")} target="_blank">Add a task in a new tab</a>}>
          {search.field}
          {tasks.map((task) => (
            <TaskFields key={task.id} task={task} isFound={search.matches(task)} />
          ))}
        </Panel>
        <Rules />
        {languages.length > 0 && <Languages languages={languages} />}
        <button class="primary">Create the contest</button>
      </Form>
      {action.error && (
        <details>
          <summary>The contest file that this form wrote</summary>
          <pre>{sent.trimEnd().split("\n").map((line, i) => `${String(i + 1).padStart(2)}  ${line}\n`)}</pre>
        </details>
      )}
    </div>
  );
}

export function NewContestPage() {
  const { data, error } = useResource<{ tasks: Manifest[] }>("tasks", 2 * pollMs);
  return (
    <Page title="New contest" context={<a href={href("organise")}>Organise</a>}>
      {data ? <ContestForm tasks={data.tasks} /> : <Pending error={error} />}
    </Page>
  );
}
