// Adding a class from its roster, and resetting a password.
import { useState } from "preact/hooks";

import { api, post } from "../../core/api";
import { base64Of } from "../../core/files";
import { asSentence, counted } from "../../core/format";
import type { User } from "../../core/identity";
import { useAction } from "../../core/resource";
import { navigate } from "../../core/router";
import { Field, Form, Problem } from "../../ui/page";
import { addSlips, UnprintedSlips, type NewAccount } from "./slips";

interface Imported {
  accounts: NewAccount[];
  existing: number;
  notes: string[];
}

export function Roster({ onImported }: { onImported: () => void }) {
  const action = useAction();
  const [imported, setImported] = useState<Imported>();
  const send = async (roster: { text: string } | { base64: string }) => {
    setImported(undefined);
    const answer = await post<Imported>("users/import", roster);
    addSlips(answer.accounts);
    setImported(answer);
    onImported();
  };
  const sendPasted = async (text: (name: string) => string, form: HTMLFormElement) => {
    await send({ text: text("roster") });
    form.reset();
  };
  // The input is emptied, so that the same file can be chosen again once it is mended.
  const sendFile = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) action.run(() => base64Of(file).then((base64) => send({ base64 })).finally(() => (input.value = "")));
  };
  return (
    <section class="card stack" aria-label="Add a class">
      <h2>Add a class</h2>
      <Form action={action} onSubmit={sendPasted}>
        <Field label="Paste the roster" hint="One name on each line, or cells from a spreadsheet with their headings.">
          <textarea name="roster" rows={5} required />
        </Field>
        <div>
          <button class="primary">{action.isBusy ? "Making accounts…" : "Make accounts"}</button>
        </div>
        <Field label="Or upload it as a CSV file">
          <input type="file" disabled={action.isBusy} onChange={(event) => sendFile(event.currentTarget)} />
        </Field>
      </Form>
      {imported && (
        <p class="notice good" role="status">
          Made {counted(imported.accounts.length, "account", "accounts")}.
          {imported.existing > 0 && ` ${imported.existing} existed already.`} {imported.notes.map(asSentence).join(" ")}
        </p>
      )}
      <UnprintedSlips />
    </section>
  );
}

export function Accounts({ users }: { users: User[] }) {
  const action = useAction();
  const contestants = users.filter((user) => !user.organiser);
  const reset = ({ username, name }: User) => {
    if (!confirm(`Give ${name} a new password? The old one stops working, and they are logged out.`)) return;
    action.run(async () => {
      addSlips((await post<Imported>(api`users/${username}/reset`)).accounts);
      navigate("slips");
    });
  };
  if (contestants.length === 0) return <p class="muted">Nobody has an account yet. Paste a roster to make them.</p>;
  return (
    <>
      <Problem error={action.error} />
      <ul class="entries">
        {contestants.map((user) => (
          <li key={user.username}>
            <span>
              <bdi>{user.name}</bdi> <code class="muted">{user.username}</code>
            </span>
            <button class="small" aria-label={`Reset the password of ${user.username}`} onClick={() => reset(user)}>
              Reset password
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
