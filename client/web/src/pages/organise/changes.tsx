// Editing, copying, archiving and deleting a contest.
import { api, post } from "../../core/api";
import { asSentence } from "../../core/format";
import { useAction } from "../../core/resource";
import { href, navigate } from "../../core/router";
import { ErrorNotice, Panel } from "../../ui/page";
import { ActButtons, type ManagedContest } from "./acts";

export function Changes({ managed, hasAttempts }: { managed: ManagedContest; hasAttempts: boolean }) {
  const { id, archived, sealed, start } = managed.contest;
  const shelving = archived ? { label: "Unarchive", body: { action: "unarchive" } } : { label: "Archive", body: { action: "archive" } };
  const action = useAction();
  const remove = async () => {
    const path = api`contests/${id}/delete`;
    const { message } = await post<{ message: string }>(path, { dry_run: true });
    if (!confirm(`${asSentence(message)} It cannot be undone. Go on?`)) return;
    await post(path, { open_tasks: true });
    navigate("organise");
  };
  return (
    <Panel title="Change" beside={archived && <span class="badge neutral">archived</span>}>
      <div class="row">
        <a class="button" href={href("organise", id, "edit")}>Edit</a>
        <a class="button" href={href("organise", id, "copy", "week")}>Copy for next week</a>
        <a class="button" href={href("organise", id, "copy", "group")}>Copy for another group</a>
        {!hasAttempts && <button onClick={() => action.run(remove)}>Delete</button>}
      </div>
      <ErrorNotice error={action.error} />
      <ActButtons managed={managed} acts={archived || !sealed || !start ? [shelving] : []} />
    </Panel>
  );
}
