// An organiser's first page: the contests and the accounts.
import { useResource } from "../../core/resource";
import type { Users } from "../../core/types";
import { Page, Panel, Pending } from "../../ui/page";
import { Accounts } from "./accounts";
import { Roster } from "./roster";
import { ContestList } from "./contest_list";

export function OrganisePage() {
  const users = useResource<Users>("users?all=true");
  return (
    <Page title="Organise">
      <div class="columns">
        <div class="stack">
          <ContestList />
          <Panel title="Students">
            {users.data ? <Accounts users={users.data.users} onChanged={users.reload} /> : <Pending error={users.error} />}
          </Panel>
        </div>
        <Roster onImported={users.reload} />
      </div>
    </Page>
  );
}
