// Adding a class from its roster, after a look at what that would do.
import { useState } from "preact/hooks";

import { api, post } from "../../core/api";
import { base64Of } from "../../core/files";
import { asSentence, counted } from "../../core/format";
import { useAction } from "../../core/resource";
import type { ImportPlan, MatchedRow, NewPasswords } from "../../core/types";
import { Form, Input, TextArea } from "../../ui/form";
import { ErrorNotice, Panel } from "../../ui/page";
import { addSlips, UnprintedSlips } from "./slips";

type List = { text: string } | { base64: string };

function Namesake({ match, onAdded }: { match: MatchedRow; onAdded: () => void }) {
  const action = useAction();
  const [isAdded, setIsAdded] = useState(false);
  const add = async () => {
    addSlips((await post<NewPasswords>("users", { username: match.free_username, name: match.name, groups: match.groups })).accounts);
    if (match.is_grouped) await post(api`users/${match.username}/move`, { groups: [] });
    setIsAdded(true);
    onAdded();
  };
  if (isAdded) {
    return (
      <li>
        <span role="status">
          <bdi>{match.name}</bdi> now has the account <code>{match.free_username}</code>.
        </span>
      </li>
    );
  }
  return (
    <li>
      <span>{asSentence(match.note)}</span>
      <button class="small" aria-label={`Add as another person: ${match.name}`} onClick={() => action.run(add)}>
        Add as another person
      </button>
      <ErrorNotice error={action.error} />
    </li>
  );
}

function ImportSummary({ imported, onAdded }: { imported: NewPasswords; onAdded: () => void }) {
  const { accounts, existing = 0, notes = [], matched = [], joining = [] } = imported;
  const otherNotes = notes.filter((note) => !matched.some((match) => match.note === note));
  return (
    <>
      <p class={`notice ${matched.length > 0 ? "partial" : "good"}`} role="status">
        Made {counted(accounts.length, "account", "accounts")}.{existing > 0 && ` ${existing} existed already.`}
        {joining.length > 0 && ` ${joining.length} of those joined a group.`} {otherNotes.map(asSentence).join(" ")}
      </p>
      {matched.length > 0 && (
        <ul class="plain-list entries">
          {matched.map((match) => (
            <Namesake key={match.free_username} match={match} onAdded={onAdded} />
          ))}
        </ul>
      )}
    </>
  );
}

function Plan({ plan: { planned, joining = [], existing = 0, notes = [] } }: { plan: ImportPlan }) {
  const rows = [...planned.map((person) => ({ ...person, change: person.groups ? "New in" : "New" })), ...joining.map((person) => ({ ...person, change: "Joins" }))];
  return (
    <>
      <p role="status">
        <strong>Nothing is changed yet.</strong> This would make {counted(planned.length, "account", "accounts")}.
        {existing > 0 && ` ${counted(existing, "person has", "people have")} one already.`}
      </p>
      <ul class="plain-list entries">
        {rows.map(({ name, username, groups = [], change }) => (
          <li key={username}>
            <span>
              <bdi>{name}</bdi> <code class="muted">{username}</code>
            </span>
            <span>
              {change} {groups.join(", ")}
            </span>
          </li>
        ))}
      </ul>
      {notes.length > 0 && <p class="notice partial">{notes.map(asSentence).join(" ")}</p>}
    </>
  );
}

export function Roster({ onImported }: { onImported: () => void }) {
  const action = useAction();
  const [group, setGroup] = useState("");
  const [text, setText] = useState("");
  const [preview, setPreview] = useState<{ list: List; plan: ImportPlan }>();
  const [imported, setImported] = useState<NewPasswords>();
  const look = async (list: List) => {
    setImported(undefined);
    setPreview({ list, plan: await post<ImportPlan>("users/import", { ...list, group, dry_run: true }) });
  };
  const make = async (list: List) => {
    const answer = await post<NewPasswords>("users/import", { ...list, group });
    addSlips(answer.accounts);
    setImported(answer);
    setPreview(undefined);
    setText("");
    setGroup("");
    onImported();
  };
  // The input is emptied, so that the same file can be chosen again once it is mended.
  const lookAtFile = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) action.run(() => base64Of(file).then((base64) => look({ base64 })).finally(() => (input.value = "")));
  };
  return (
    <Panel title="Add a class">
      {preview ? (
        <Form action={action} onSubmit={() => make(preview.list)}>
          <Plan plan={preview.plan} />
          <div class="row">
            <button class="primary">{action.isBusy ? "Making accounts…" : "Make accounts"}</button>
            <button type="button" disabled={action.isBusy} onClick={() => setPreview(undefined)}>
              Back
            </button>
          </div>
        </Form>
      ) : (
        <Form action={action} onSubmit={() => look({ text })}>
          <Input
            label="Put them in the group"
            hint="Such as 4a. Leave it empty if the list has a column of classes."
            value={group}
            onInput={(event) => setGroup(event.currentTarget.value)}
          />
          <TextArea
            label="Paste the roster"
            hint="One name on each line, or cells from a spreadsheet with their headings."
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            rows={5}
            required
          />
          <button class="primary">Preview the accounts</button>
          <Input label="Or upload it as a CSV file" type="file" disabled={action.isBusy} onChange={(event) => lookAtFile(event.currentTarget)} />
        </Form>
      )}
      {imported && <ImportSummary imported={imported} onAdded={onImported} />}
      <UnprintedSlips />
    </Panel>
  );
}
