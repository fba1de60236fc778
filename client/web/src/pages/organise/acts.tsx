// An organiser's acts on one contest, as buttons and forms that say what came of them.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { api, post } from "../../core/api";
import { asSentence, formatTime } from "../../core/format";
import { useAction } from "../../core/resource";
import { Form, Problem } from "../../ui/page";
import type { Standings } from "../contest/data";

// The contest as an organiser sees it, and what to call when it has changed.
export interface Room {
  contest: Standings;
  titleOf: (task: string) => string;
  nameOf: (username: string) => string;
  reload: () => void;
}

export interface Act {
  // The request. Empty fields are left out.
  body: { action: string } & Record<string, string | number | boolean>;
  // Asked first, if the act cannot be undone.
  question?: string;
}

// The server's sentence about an act, with its time in the reader's own zone.
export const describeAct = (act: string) => asSentence(act.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/, formatTime));

function useActs({ contest, reload }: Room) {
  const action = useAction();
  const [done, setDone] = useState("");
  const perform = async ({ body, question }: Act): Promise<boolean> => {
    setDone("");
    if (question && !confirm(question)) return false;
    const given = Object.fromEntries(Object.entries(body).filter(([, value]) => value !== ""));
    setDone((await post<{ message: string }>(api`contests/${contest.id}/acts`, given)).message);
    reload();
    return true;
  };
  const receipt = done && (
    <p class="notice good" role="status">
      {describeAct(done)}
    </p>
  );
  return { action, perform, receipt };
}

export function ActButtons({ room, acts }: { room: Room; acts: (Act & { label: string; isPrimary?: boolean })[] }) {
  const { action, perform, receipt } = useActs(room);
  return (
    <>
      {acts.length > 0 && (
        <div class="row" aria-busy={action.isBusy}>
          {acts.map((act) => (
            <button key={act.label} class={act.isPrimary ? "primary" : undefined} onClick={() => action.run(() => perform(act))}>
              {act.label}
            </button>
          ))}
        </div>
      )}
      {receipt}
      <Problem error={action.error} />
    </>
  );
}

interface FormProps {
  room: Room;
  actOf: (text: (name: string) => string) => Act;
  // For an act whose result appears on the page anyway.
  isQuiet?: boolean;
  children: ComponentChildren;
}

export function ActForm({ room, actOf, isQuiet, children }: FormProps) {
  const { action, perform, receipt } = useActs(room);
  const submit = async (text: (name: string) => string, form: HTMLFormElement) => {
    if (await perform(actOf(text))) form.reset();
  };
  return (
    <Form action={action} onSubmit={submit}>
      {children}
      {!isQuiet && receipt}
    </Form>
  );
}
