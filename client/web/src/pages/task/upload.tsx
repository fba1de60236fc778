// The form in which a solution is written and tried, and its source or outputs are sent to be judged.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { ApiError, post, unreachable } from "../../core/api";
import { asSentence } from "../../core/format";
import { fromServer, rich, t } from "../../core/i18n";
import { guestName, login } from "../../core/identity";
import { useAction, useResource } from "../../core/resource";
import { navigate } from "../../core/router";
import { generatesCases, hasCalls, outputNamesOf, playsByHand, takesSource } from "../../core/tasks";
import type { Attempt, ContestStatus, JudgeStatus, Starter, Task } from "../../core/types";
import { Form } from "../../ui/form";
import { GuestNameField } from "../../ui/guest_name";
import { Pending } from "../../ui/page";
import { keepNotes } from "../attempt/notes";
import { TryPanel } from "../run/panel";
import { openDraftStore } from "./draft_store";
import { readChosen } from "./file_chooser";
import { currentOwner, rememberUpload } from "./history";
import { allows } from "./languages";
import { tellLate } from "./late_uploads";
import { optionsIn } from "./options";
import { Outputs } from "./outputs";
import { allowanceIn, mayUpsolve, PracticeNotice, RankedChoice, UpsolveNotice } from "./ranked_choice";
import { useSolution } from "./solution";
import { Workbench } from "./workbench";

interface UploadProps {
  task: Task;
  title: string;
  contest?: ContestStatus;
  starters: Starter[];
}

// Gives a function that sends an upload, and then opens its attempt, unless she has left the page or
// typed in the meantime.
function useSender(title: string) {
  const isShown = useRef(true);
  useEffect(() => () => void (isShown.current = false), []);
  return async (body: object) => {
    const [token, owner] = [login.value?.token, currentOwner()];
    const address = location.href;
    let hasTyped = false;
    const noteTyping = () => (hasTyped = true);
    addEventListener("beforeinput", noteTyping);
    const hasLeft = () => !isShown.current || location.href !== address;
    try {
      const receipt = await post<Attempt>("submissions", body);
      keepNotes(receipt);
      if (!receipt.contest) rememberUpload(receipt, owner);
      if (hasTyped || hasLeft()) tellLate({ token, task: title, attempt: receipt.id });
      else navigate("attempts", receipt.id);
    } catch (error) {
      if (!hasLeft()) throw error;
      tellLate({ token, task: title, error: error as Error });
    } finally {
      removeEventListener("beforeinput", noteTyping);
    }
  };
}

function UploadForm({ task, title, contest, starters, languages, draftKey }: UploadProps & Pick<JudgeStatus, "languages"> & { draftKey?: string }) {
  const action = useAction();
  const send = useSender(title);
  const store = useMemo(() => openDraftStore(draftKey), [draftKey]);
  const [outputs, setOutputs] = useState<File[]>([]);
  const wantedOutputs = outputNamesOf(task);
  const [wantsRanked, setWantsRanked] = useState(true);
  const allowance = contest && allowanceIn(contest, task.id);
  const isRanked = wantsRanked && allowance !== undefined && "attemptsLeft" in allowance;
  const upsolves = contest !== undefined && mayUpsolve(contest, task.id);
  const allowed = languages.filter(({ id }) => !isRanked || allows(contest, id));
  const solution = useSolution({ task, store, starters, languages, allowed, allowAll: () => setWantsRanked(false) });
  const options = optionsIn(contest, task.id);

  const submit = async () => {
    const hasProgram = solution.files.length > 0 || solution.typed?.isWritten;
    if (!hasProgram && wantedOutputs.length > 0 && outputs.length === 0) throw new Error(t("There is nothing to send: choose your files first."));
    const program = hasProgram || wantedOutputs.length === 0 ? await solution.read() : { files: [], stdio: true };
    if (isRanked && !hasProgram && outputs.length === 0) throw new Error(t("This is still the starter, so it was not sent and used no attempt."));
    await send({
      ...program,
      files: [...program.files, ...(await readChosen(outputs))],
      task: task.id,
      name: login.value ? undefined : guestName.value,
      contest: isRanked ? contest?.id : undefined,
      options: isRanked ? undefined : (options ?? (upsolves ? {} : undefined)),
    });
  };

  return (
    <Form action={action} onSubmit={submit}>
      {takesSource(task) && <Workbench solution={solution} />}
      {takesSource(task) && allowed.length === 0 && <p class="notice partial">{t("None of the languages that this task takes is installed on the server.")}</p>}
      {hasCalls(task) && (
        <label class="own-main">
          <input type="checkbox" checked={solution.hasOwnMain} onChange={(event) => solution.setOwnMain(event.currentTarget.checked)} />{" "}
          {rich("It has its own <code>main</code>, and talks to the judge by standard input and output", { code: (text) => <code>{text}</code> })}
        </label>
      )}
      <TryPanel task={task} contest={contest} solution={solution.tryOut} onProblem={solution.complain} />
      {wantedOutputs.length > 0 && <Outputs wanted={wantedOutputs} isRanked={isRanked} files={outputs} choose={setOutputs} />}
      {upsolves ? (
        <UpsolveNotice title={contest.title} />
      ) : allowance ? (
        <RankedChoice contest={contest} hasSecretCases={!generatesCases(task)} allowance={allowance} isRanked={isRanked} choose={setWantsRanked} />
      ) : (
        <PracticeNotice task={task.id} />
      )}
      <div class="row align-end">
        <GuestNameField />
        <button class="primary">{isRanked ? t("Submit to the contest") : upsolves ? t("Submit to upsolve") : t("Submit for practice")}</button>
      </div>
      {isRanked && action.error instanceof ApiError && action.error.code === unreachable && (
        <p class="muted">{t("The upload may have arrived all the same. Look at your attempts before you send it again.")}</p>
      )}
    </Form>
  );
}

export function Upload(props: UploadProps) {
  const { data: judge, error } = useResource<JudgeStatus>("judge", ({ sandbox }) => (sandbox.works ? 0 : 10_000));
  const me = useResource<{ draft_key: string }>(login.value && "me");
  if (!judge || (login.value && !me.data)) return <Pending error={error ?? me.error} />;
  const taken = judge.languages.filter(({ id }) => props.task.languages?.includes(id) ?? true);
  if (judge.sandbox.works) return <UploadForm {...props} languages={taken} draftKey={me.data?.draft_key} />;
  return (
    <p class="notice partial">
      <strong>{t("This server takes no uploads.")}</strong> {asSentence(fromServer(judge.sandbox.problem ?? ""))}{" "}
      {playsByHand(props.task) ? t("You can still play by hand, or from the command line.") : t("You can still play from the command line.")}
    </p>
  );
}
