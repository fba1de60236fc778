// An organiser's first page: the contests and the accounts.
import { formatTime } from "../../core/format";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Contest, OrganiserFields, Users } from "../../core/types";
import { Page, Panel, Pending } from "../../ui/page";
import { pollMs } from "../contest/data";
import { Accounts } from "./accounts";
import { Roster } from "./roster";

const tones = { upcoming: "", running: "good", over: "neutral" };

function Contests({ contests }: { contests: (Contest & OrganiserFields)[] }) {
  if (contests.length === 0) return <p class="muted">There is no contest yet.</p>;
  return (
    <ul class="plain-list entries">
      {[...contests].reverse().map(({ id, title, phase, start, warnings }) => (
        <li key={id}>
          <span>
            <a href={href("organise", id)}>
              <strong>{title}</strong>
            </a>{" "}
            <small class="muted">{start ? formatTime(start) : "Starts when you say"}</small>{" "}
            {warnings.length > 0 && <span class="badge bad">needs a look</span>}
          </span>
          <span class={`badge ${tones[phase]}`}>{phase}</span>
        </li>
      ))}
    </ul>
  );
}

export function OrganisePage() {
  const contests = useResource<{ contests: (Contest & OrganiserFields)[] }>("contests", 2 * pollMs);
  const users = useResource<Users>("users?all=true");
  return (
    <Page title="Organise">
      <div class="columns">
        <div class="stack">
          <Panel title="Contests" beside={<a class="button primary" href={href("new-contest")}>New contest</a>}>
            {contests.data ? <Contests contests={contests.data.contests} /> : <Pending error={contests.error} />}
          </Panel>
          <Panel title="Students">
            {users.data ? <Accounts users={users.data.users} onChanged={users.reload} /> : <Pending error={users.error} />}
          </Panel>
        </div>
        <Roster onImported={users.reload} />
      </div>
    </Page>
  );
}
