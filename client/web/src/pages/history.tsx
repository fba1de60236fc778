// All of one account's uploads and games, newest first, a page at a time.
import { useState } from "preact/hooks";

import "./contest/contest.css";
import { withQuery } from "../core/api";
import { formatTime } from "../core/format";
import { t } from "../core/i18n";
import { useResource } from "../core/resource";
import { href } from "../core/router";
import { taskTitle } from "../core/server_messages";
import type { Contest, History, HistoryEntry, Manifest } from "../core/types";
import { Select } from "../ui/form";
import { Page, Pending } from "../ui/page";
import { Table } from "../ui/table";
import { isUnderWay } from "./attempt/attempt";
import { Outcome, Points } from "./contest/attempts";

const kinds = { upload: () => t("Upload"), suite: () => t("Remote play"), game: () => t("Game") };

function practiceLabel({ samples_only, single_case }: HistoryEntry): string {
  if (samples_only) return t("Practice, samples only");
  return single_case ? t("Practice, one case") : t("Practice");
}

function CountsFor({ entry, contests }: { entry: HistoryEntry; contests: Contest[] }) {
  const id = entry.contest ?? entry.upsolves;
  if (!id) return <span class="muted">{practiceLabel(entry)}</span>;
  return (
    <>
      <a href={href("contests", id)}>{contests.find((contest) => contest.id === id)?.title ?? id}</a>{" "}
      {entry.virtual && <small class="badge neutral">{t("virtual")}</small>}
      {entry.upsolves && <small class="badge neutral">{t("upsolving")}</small>}
    </>
  );
}

// An organiser may name another's `username`.
export function HistoryPage({ username }: { username?: string }) {
  const [task, setTask] = useState("");
  const [cursors, setCursors] = useState<string[]>([]); // one for each page that was turned
  const path = withQuery("history", { user: username, task, before: cursors.at(-1) });
  const { data, error } = useResource<History>(path, ({ entries }) => (entries.some(isUnderWay) ? 2500 : 0));
  const tasks = useResource<{ tasks: Manifest[] }>("tasks").data?.tasks.map((task) => ({ id: task.id, title: taskTitle(task) })) ?? [];
  const contests = useResource<{ contests: Contest[] }>("contests").data?.contests ?? [];
  const next = data?.next;
  const filter = (
    <Select
      label={t("Task")}
      choices={[["", t("All tasks")], ...tasks.map(({ id, title }): [string, string] => [id, title])]}
      value={task}
      onChange={(event) => {
        setTask(event.currentTarget.value);
        setCursors([]);
      }}
    />
  );
  return (
    <Page title={t("History")} context={username && (data ? `${data.name} (${data.username})` : username)} actions={filter}>
      <section class="card stack" aria-label={t("Uploads and games")}>
        {!data && <Pending error={error} />}
        {data?.entries.length === 0 && <p class="muted">{t("No uploads or games yet.")}</p>}
        {!!data?.entries.length && (
          <Table class="ranked-attempts" texts={[t("Sent"), t("Task"), t("Kind"), t("For"), t("Result")]} numbers={[t("Points")]}>
            {data.entries.map((entry) => (
              <tr key={entry.id}>
                <td>
                  <a href={href(entry.kind === "game" ? "replay" : "attempts", entry.id)}>{formatTime(entry.created_at)}</a>
                </td>
                <td>{tasks.find(({ id }) => id === entry.task)?.title ?? entry.task}</td>
                <td class="queries">{kinds[entry.kind]()}</td>
                <td class="whole-row">
                  <CountsFor entry={entry} contests={contests} />
                </td>
                <td>
                  <Outcome attempt={entry} />
                </td>
                <Points attempt={entry} />
              </tr>
            ))}
          </Table>
        )}
        <div class="row hidden-if-empty">
          {cursors.length > 0 && <button onClick={() => setCursors(cursors.slice(0, -1))}>{t("Newer")}</button>}
          {next && <button onClick={() => setCursors([...cursors, next])}>{t("Older")}</button>}
        </div>
      </section>
    </Page>
  );
}
