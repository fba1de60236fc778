// The form that makes a contest, changes one, or makes a copy of one.
import { useState } from "preact/hooks";

import { api, post } from "../../core/api";
import { useResource } from "../../core/resource";
import { href, navigate } from "../../core/router";
import { generatesCases } from "../../core/tasks";
import type { ContestCheck, ContestFile, JudgeStatus, Manifest } from "../../core/types";
import { Form, FormProblem, type FormText } from "../../ui/form";
import { Page, Pending } from "../../ui/page";
import { pollMs } from "../contest/data";
import type { Language } from "../task/languages";
import { Entrants, Languages, NameAndTime, ownTimeZone, Rules, Tasks } from "./contest_fields";
import { contestFile, type Keys, type TaskChoice } from "./contest_file";

// The contest's own come first and in its order, even one that the library no longer has.
function taskChoices(keys: Keys, manifests: Manifest[]): TaskChoice[] {
  const ids = new Set([...(keys.tasks ?? []), ...manifests].map(({ id }) => id));
  return [...ids].map((id) => {
    const task = manifests.find((each) => each.id === id);
    return { id, title: id, roles: [], options: [], ...task, hasFreshCases: task !== undefined && generatesCases(task) };
  });
}

// Those that are installed, and any other that the contest names.
function languageChoices({ languages = [], time_factors = {} }: Keys, installed: Language[]) {
  const ids = new Set([...installed.map(({ id }) => id), ...languages, ...Object.keys(time_factors)]);
  return [...ids].map((id) => ({ id, title: installed.find((each) => each.id === id)?.title ?? id }));
}

// With no `id` it is a new contest. `copy` is "week" or "group".
interface Purpose {
  id?: string;
  copy?: string;
}

function ContestForm({ id, copy, file, manifests, installed }: Purpose & { file?: ContestFile; manifests: Manifest[]; installed: Language[] }) {
  const [problem, setProblem] = useState<ContestCheck["problem"]>();
  const isEdit = id !== undefined && !copy;
  const keys: Keys = { ...file?.keys, id: isEdit ? id : undefined };
  const tasks = taskChoices(keys, manifests);
  const languages = languageChoices(keys, installed);
  const save = async (text: FormText, form: HTMLFormElement) => {
    const request = { toml: contestFile(text, tasks, languages.map((each) => each.id), keys), replace: isEdit };
    const check = await post<ContestCheck>("contests", { ...request, check: true });
    setProblem(check.problem);
    if (check.problem && !form.elements.namedItem(check.problem.key)) throw new Error(check.problem.message);
    if (check.problem) return;
    if (check.start_is_past && !confirm("The start is in the past. Students see the tasks at once, and the contest may be over already. Go on?"))
      return setProblem({ key: "start", message: "this is in the past" });
    if (check.losses && !confirm(`${check.losses.join(". ")}. Go on?`)) return;
    navigate("organise", (await post<{ id: string }>("contests", request)).id);
  };
  return (
    <FormProblem.Provider value={problem}>
      <Form onSubmit={save}>
        <NameAndTime keys={keys} isEdit={isEdit} hasStarted={file?.started_by_command ?? false} />
        <Entrants keys={keys} needsGroups={copy === "group"} />
        <Tasks keys={keys} tasks={tasks} />
        <Rules keys={keys} />
        {languages.length > 0 && <Languages keys={keys} languages={languages} />}
        <button class="primary">{isEdit ? "Save the changes" : "Create the contest"}</button>
      </Form>
    </FormProblem.Provider>
  );
}

export function ContestFormPage({ id, copy }: Purpose) {
  const tasks = useResource<{ tasks: Manifest[] }>("tasks", 2 * pollMs);
  const judge = useResource<JudgeStatus>("judge");
  const file = useResource<ContestFile>(id ? api`contests/${id}/file?time_zone=${ownTimeZone}` + (copy ? api`&copy=${copy}` : "") : null);
  const title = id ? `${copy ? "Copy" : "Edit"} ${file.data?.keys.title ?? id}` : "New contest";
  return (
    <Page title={title} context={id ? <a href={href("organise", id)}>Control room</a> : <a href={href("organise")}>Organise</a>}>
      {tasks.data && judge.data && (file.data || !id) ? (
        <ContestForm id={id} copy={copy} file={file.data} manifests={tasks.data.tasks} installed={judge.data.languages} />
      ) : (
        <Pending error={file.error ?? tasks.error ?? judge.error} />
      )}
    </Page>
  );
}
