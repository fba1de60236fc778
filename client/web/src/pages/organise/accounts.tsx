// The students, and what an organiser can change of one or of a whole group.
import { useState } from "preact/hooks";

import { api, post } from "../../core/api";
import { asSentence } from "../../core/format";
import { useAction } from "../../core/resource";
import { href, navigate } from "../../core/router";
import type { ListedUser, NewPasswords } from "../../core/types";
import { Checkbox, Form, Input, Select, type FormText } from "../../ui/form";
import { ErrorNotice } from "../../ui/page";
import { addSlips, amendSlip } from "./slips";

// Posts a change, and shows its receipt.
type Change = (path: string, body?: object) => Promise<void>;

async function resetPasswords(question: string, path: string, body?: object) {
  if (!confirm(question)) return;
  addSlips((await post<NewPasswords>(path, body)).accounts);
  navigate("slips");
}

function Editor({ user, change }: { user: ListedUser; change: Change }) {
  const action = useAction();
  const act = (name: string, body?: object) => change(api`users/${user.username}/${name}`, body);
  const save = async (text: FormText) => {
    const [username, name, groups] = [text("username"), text("name"), text("groups")];
    if (groups !== user.groups.join(", ")) await act("move", { groups: groups.split(",") });
    if (username !== user.username || name !== user.name) await act("rename", { username, name });
    amendSlip(user.username, { username: username.trim(), name, groups: groups.split(",") });
  };
  const button = (label: string, name: string, question?: string, body?: object) => (
    <button type="button" class="small" onClick={() => (!question || confirm(question)) && action.run(() => act(name, body))}>
      {label}
    </button>
  );
  return (
    <Form class="stack student-editor" action={action} onSubmit={save}>
      <div class="fields">
        <Input label="Name" name="name" defaultValue={user.name} required />
        <Input label="Username" name="username" defaultValue={user.username} required autocapitalize="none" />
        <Input label="Groups" hint="With commas between them." name="groups" defaultValue={user.groups.join(", ")} />
      </div>
      <div class="row">
        <button class="small primary">Save</button>
        {user.state === "active" ? button("Disable", "disable") : button("Enable", "enable")}
        {user.state !== "removed" && button("Remove", "remove", `Remove ${user.label}? Past standings keep their row, and you can undo it.`)}
        {button("Erase", "remove", `Erase the name, programs and games of ${user.label} for good? Only nameless points stay. This cannot be undone.`, { erase: true })}
      </div>
    </Form>
  );
}

function Student({ user, change }: { user: ListedUser; change: Change }) {
  const action = useAction();
  const [isOpen, setIsOpen] = useState(false);
  const { username, name, label, groups, state } = user;
  const reset = () =>
    resetPasswords(`Give ${label} a new password? The old one stops working, and they are logged out.`, api`users/${username}/reset`);
  return (
    <li>
      <span>
        <a href={href("history", username)}>
          <bdi>{name}</bdi>
        </a>{" "}
        <code class="muted">{username}</code> {groups.map((group) => [<span class="badge">{group}</span>, " "])}
        {state !== "active" && <span class="badge bad">{state}</span>}
      </span>
      <span class="row">
        <button class="small" aria-label={`Reset password of ${username}`} onClick={() => action.run(reset)}>
          Reset password
        </button>
        <button class="small" aria-label={`Edit ${username}`} aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          Edit
        </button>
      </span>
      <ErrorNotice error={action.error} />
      {isOpen && <Editor user={user} change={change} />}
    </li>
  );
}

function GroupControls({ group, change }: { group: string; change: Change }) {
  const action = useAction();
  const reset = () =>
    resetPasswords(`Give everyone in ${group} a new password? The old ones stop working, and they are logged out.`, "groups/reset", { group });
  return (
    <Form action={action} onSubmit={(text) => change("groups/move", { group, to: text("to") })}>
      <Input label={`Move all of ${group} to the group`} name="to" required />
      <div class="row">
        <button class="small">Move the group</button>
        <button type="button" class="small" onClick={() => action.run(reset)}>
          Reset all passwords, and print slips
        </button>
      </div>
    </Form>
  );
}

export function Accounts({ users, onChanged }: { users: ListedUser[]; onChanged: () => void }) {
  const [chosen, setChosen] = useState("");
  const [showsRemoved, setShowsRemoved] = useState(false);
  const [receipt, setReceipt] = useState<string>();
  const change: Change = async (path, body) => {
    setReceipt((await post<{ message: string }>(path, body)).message);
    onChanged();
  };
  const students = users.filter((user) => !user.organiser);
  const present = students.filter(({ state }) => state !== "removed");
  const groups = [...new Set(present.flatMap((user) => user.groups))].sort();
  const group = groups.includes(chosen) ? chosen : "";
  const shown = (showsRemoved ? students : present).filter((user) => !group || user.groups.includes(group));
  return (
    <div class="stack">
      {students.length === 0 && <p class="muted">Nobody has an account yet. Paste a roster to make them.</p>}
      {groups.length > 0 && (
        <Select
          label="Show the group"
          value={group}
          choices={[["", "Everyone"], ...groups.map((name): [string, string] => [name, name])]}
          onChange={(event) => setChosen(event.currentTarget.value)}
        />
      )}
      {group && <GroupControls key={group} group={group} change={change} />}
      {receipt && (
        <p class="notice good" role="status">
          {asSentence(receipt)}
        </p>
      )}
      <ul class="plain-list entries students">
        {shown.map((user) => (
          <Student key={user.username} user={user} change={change} />
        ))}
      </ul>
      {present.length < students.length && (
        <Checkbox label="Show removed students" checked={showsRemoved} onChange={(event) => setShowsRemoved(event.currentTarget.checked)} />
      )}
    </div>
  );
}
