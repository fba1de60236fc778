// The form that sends a solution's source or outputs to be judged.
import { useState } from "preact/hooks";

import { ApiError, post, unreachable } from "../../core/api";
import { base64Of } from "../../core/files";
import { asSentence, withLineEnd } from "../../core/format";
import { guestName, login } from "../../core/identity";
import { useAction, useResource } from "../../core/resource";
import { navigate } from "../../core/router";
import { generatesCases, hasCalls, outputNamesOf, takesSource } from "../../core/tasks";
import type { Attempt, ContestStatus, JudgeStatus, Starter, Task } from "../../core/types";
import { Form, Select, TextArea, type FormText } from "../../ui/form";
import { GuestNameField } from "../../ui/guest_name";
import { Pending } from "../../ui/page";
import { keepNotes } from "../attempt/notes";
import { useDraft } from "./draft";
import { FileChooser } from "./file_chooser";
import { rememberUpload } from "./history";
import { allows, fitting } from "./languages";
import { optionsIn } from "./options";
import { Outputs } from "./outputs";
import { allowanceIn, mayUpsolve, PracticeNotice, RankedChoice, UpsolveNotice } from "./ranked_choice";

interface UploadProps {
  task: Task;
  contest?: ContestStatus;
  starters: Starter[];
}

function OwnInput() {
  return (
    <details>
      <summary>Run it on an input of your own</summary>
      <TextArea label="Your input" hint="In the form of the task's inputs. Leave it empty for the task's cases." name="own_input" rows={4} wrap="off" spellcheck={false} />
    </details>
  );
}

function UploadForm({ task, contest, starters, languages }: UploadProps & Pick<JudgeStatus, "languages">) {
  const action = useAction();
  const [draft, edit] = useDraft(task.id);
  const [files, setFiles] = useState<File[]>([]);
  const [outputs, setOutputs] = useState<File[]>([]);
  const wantedOutputs = outputNamesOf(task);
  const [wantsRanked, setWantsRanked] = useState(true);
  const allowance = contest && allowanceIn(contest, task.id);
  const isRanked = wantsRanked && allowance !== undefined && "attemptsLeft" in allowance;
  const upsolves = contest !== undefined && mayUpsolve(contest, task.id);
  const allowed = languages.filter(({ id }) => !isRanked || allows(contest, id));
  const offered = files.length > 0 ? fitting(allowed, files) : allowed;
  const language = offered.find(({ id }) => id === draft.language) ?? offered.find(({ works }) => works);
  const starter = starters.find((one) => one.language === language?.id);

  const submit = async (text: FormText) => {
    const pasted = { name: starter?.name ?? `solution${language?.extensions[0]}`, text: draft.text };
    const isPasted = takesSource(task) && files.length === 0 && (wantedOutputs.length === 0 || draft.text.trim() !== "");
    if (!isPasted && files.length + outputs.length === 0) throw new Error("there is nothing to send: choose your files first");
    const ownInput = text("own_input");
    const chosen = await Promise.all([...files, ...outputs].map(async (file) => ({ name: file.name, base64: await base64Of(file) })));
    const receipt = await post<Attempt>("submissions", {
      task: task.id,
      name: login.value ? undefined : guestName.value,
      contest: isRanked ? contest?.id : undefined,
      options: isRanked ? undefined : (optionsIn(contest, task.id) ?? (upsolves ? {} : undefined)),
      case: ownInput.trim() === "" ? undefined : { input: withLineEnd(ownInput) },
      files: isPasted ? [pasted, ...chosen] : chosen,
      language: language?.like && (isPasted || files.length > 0) ? language.id : undefined,
      stdio: !hasCalls(task) || draft.hasOwnMain,
    });
    keepNotes(receipt);
    if (!isRanked) rememberUpload(receipt);
    navigate("attempts", receipt.id);
  };

  const languageField = (
    <Select
      label="Language"
      choices={offered.map(({ id, title, works }) => [id, works ? title : `${title} (not available)`])}
      value={language?.id}
      onChange={(event) => edit({ language: event.currentTarget.value })}
    />
  );

  return (
    <Form action={action} onSubmit={submit}>
      {upsolves ? (
        <UpsolveNotice title={contest.title} />
      ) : allowance ? (
        <RankedChoice contest={contest} hasSecretCases={!generatesCases(task)} allowance={allowance} isRanked={isRanked} choose={setWantsRanked} />
      ) : (
        <PracticeNotice task={task.id} />
      )}
      {takesSource(task) && <FileChooser label="Files" hint="Choose one or several, or paste your program below." undo="Paste instead" files={files} choose={setFiles} />}
      {files.length > 0 && offered.length > 1 && languageField}
      {takesSource(task) && allowed.length === 0 && <p class="notice partial">None of the languages that this task takes is installed on the server.</p>}
      {takesSource(task) && files.length === 0 && (
        <>
          <div class="row align-end">
            {languageField}
            {starter && draft.text.trim() === "" && (
              <button type="button" onClick={() => edit({ text: starter.text })}>
                Begin with the starter
              </button>
            )}
          </div>
          {language?.problem && <p class="notice partial">{asSentence(language.problem)}</p>}
          <TextArea
            label="Source"
            required={wantedOutputs.length === 0}
            rows={14}
            wrap="off"
            spellcheck={false}
            autocapitalize="none"
            autocomplete="off"
            value={draft.text}
            onInput={(event) => edit({ text: event.currentTarget.value })}
          />
        </>
      )}
      {hasCalls(task) && (
        <label>
          <input type="checkbox" checked={draft.hasOwnMain} onChange={(event) => edit({ hasOwnMain: event.currentTarget.checked })} /> It
          has its own <code>main</code>, and talks to the judge by standard input and output
        </label>
      )}
      {wantedOutputs.length > 0 && <Outputs wanted={wantedOutputs} isRanked={isRanked} files={outputs} choose={setOutputs} />}
      {!isRanked && takesSource(task) && task.why_not?.own_input === null && <OwnInput />}
      <GuestNameField />
      <button class="primary">{isRanked ? "Submit to the contest" : upsolves ? "Submit to upsolve" : "Submit for practice"}</button>
      {isRanked && action.error instanceof ApiError && action.error.code === unreachable && (
        <p class="muted">The upload may have arrived all the same. Look at your attempts before you send it again.</p>
      )}
    </Form>
  );
}

export function Upload(props: UploadProps) {
  const { data: judge, error } = useResource<JudgeStatus>("judge", ({ sandbox }) => (sandbox.works ? 0 : 10_000));
  if (!judge) return <Pending error={error} />;
  const taken = judge.languages.filter(({ id }) => props.task.languages?.includes(id) ?? true);
  if (judge.sandbox.works) return <UploadForm {...props} languages={taken} />;
  return (
    <p class="notice partial">
      <strong>This server takes no uploads.</strong> {asSentence(judge.sandbox.problem ?? "")} You can still play{" "}
      {hasCalls(props.task) && "by hand, or "}from the command line.
    </p>
  );
}
