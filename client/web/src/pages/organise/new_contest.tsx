// The form that makes a contest.
import { useState } from "preact/hooks";

import { post } from "../../core/api";
import { asSentence, labelOf } from "../../core/format";
import { useAction, useResource } from "../../core/resource";
import { href, navigate } from "../../core/router";
import type { Manifest } from "../../core/types";
import { Field, Form, Loaded, Page } from "../../ui/page";
import { contestFile } from "./contest_file";
import { OrganisersOnly } from "./gate";
import { Choice, Tick } from "./inputs";

const ownTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

function TaskFields({ task: { id, title, roles, options, speaks_text: speaksText } }: { task: Manifest }) {
  const [isChosen, setChosen] = useState(false);
  return (
    <fieldset class="task-choice stack" aria-label={title}>
      <Tick label={title} name={`${id}.chosen`} onChange={(event) => setChosen(event.currentTarget.checked)} />
      {isChosen && (
        <>
          <div class="fields">
            <Field label="Attempts">
              <input name={`${id}.attempts`} type="number" min={1} defaultValue="30" />
            </Field>
            {speaksText ? (
              <p class="muted">This is a problem package, so only uploads count.</p>
            ) : (
              <Choice
                label="Accepts"
                name={`${id}.accepts`}
                choices={[["", "All that the task allows"], ["upload", "Uploads only"], ["remote", "Remote play only"]]}
              />
            )}
            {options
              .filter((option) => !option.is_flag)
              .map(({ name, otherwise, summary }) => (
                <Field key={name} label={labelOf(name)} hint={asSentence(summary)}>
                  <input name={`${id}.options.${name}`} type="number" placeholder={String(otherwise)} />
                </Field>
              ))}
          </div>
          {options
            .filter((option) => option.is_flag)
            .map(({ name, otherwise, summary }) => (
              <Tick key={name} label={`${labelOf(name)}: ${summary}`} name={`${id}.options.${name}`} defaultChecked={!!otherwise} />
            ))}
          {roles.length > 1 && (
            <Tick label="Honour system: allow remote play, in which one program could tell itself the secret." name={`${id}.honour_system`} />
          )}
        </>
      )}
    </fieldset>
  );
}

function Rules() {
  return (
    <section class="card stack">
      <h2>Rules</h2>
      <div class="fields">
        <Choice label="Standings" name="standings" choices={[["live", "Live"], ["hidden", "Hidden until you reveal them"]]} />
        <Choice
          label="What counts"
          name="scoring"
          choices={[["best_submission", "The best attempt"], ["best_subtask", "The best on each subtask"]]}
        />
        <Choice label="Statements" name="statements" choices={[["closed", "Closed until the start"], ["open", "Open beforehand"]]} />
      </div>
      <Field label="Contestants" hint="Usernames, with spaces or commas between them. Leave it empty for every student.">
        <input name="contestants" autocapitalize="none" />
      </Field>
    </section>
  );
}

function ContestForm({ tasks }: { tasks: Manifest[] }) {
  const action = useAction();
  const [sent, setSent] = useState("");
  const create = async (text: (name: string) => string) => {
    const toml = contestFile(text, tasks);
    setSent(toml);
    navigate("organise", (await post<{ id: string }>("contests", { toml })).id);
  };
  return (
    <div class="stack">
      <Form action={action} onSubmit={create}>
        <section class="card stack">
          <h2>Name and time</h2>
          <div class="fields">
            <Field label="Title">
              <input name="title" required />
            </Field>
            <Field label="Short name" hint="For addresses and commands, such as friday.">
              <input name="id" required autocapitalize="none" />
            </Field>
            <Field label="Duration" hint="Such as 3h, 1h30m or 45min.">
              <input name="duration" required defaultValue="3h" />
            </Field>
            <Field label="Start" hint="Leave it empty to start by a button.">
              <input name="start" type="datetime-local" />
            </Field>
            <Field label="Time zone" hint="That of the start.">
              <input name="time_zone" list="time-zones" defaultValue={ownTimeZone} />
            </Field>
            <Field label="Freeze the standings" hint="How long before the end, such as 30min.">
              <input name="freeze" placeholder="Never" />
            </Field>
          </div>
          <datalist id="time-zones">
            {Intl.supportedValuesOf("timeZone").map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
        </section>
        <section class="card stack">
          <h2>Tasks</h2>
          {tasks.map((task) => (
            <TaskFields key={task.id} task={task} />
          ))}
        </section>
        <Rules />
        <div>
          <button class="primary">Create the contest</button>
        </div>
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
  const tasks = useResource<{ tasks: Manifest[] }>("tasks");
  return (
    <OrganisersOnly>
      <Page title="New contest" context={<a href={href("organise")}>Organise</a>}>
        <Loaded from={tasks}>{(data) => <ContestForm tasks={data.tasks} />}</Loaded>
      </Page>
    </OrganisersOnly>
  );
}
