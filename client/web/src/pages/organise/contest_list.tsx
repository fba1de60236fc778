// The contests on an organiser's first page.
import { useState } from "preact/hooks";

import { formatTime } from "../../core/format";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Contest, OrganiserFields } from "../../core/types";
import { Panel, Pending } from "../../ui/page";
import { pollMs } from "../contest/data";
import { useShortList } from "../contest/short_list";

const tones = { upcoming: "", running: "good", over: "neutral" };

function Entries({ path, whenEmpty }: { path: string; whenEmpty: string }) {
  const { data, error } = useResource<{ contests: (Contest & OrganiserFields)[] }>(path, 2 * pollMs);
  // One with no start may be the next, and a past one may need a rejudge.
  const { shown, button } = useShortList(data?.contests ?? [], ({ start, warnings, phase }) => !start || (warnings.length > 0 && phase === "over"));
  if (!data) return <Pending error={error} />;
  if (shown.length === 0) return <p class="muted">{whenEmpty}</p>;
  return (
    <>
      <ul class="plain-list entries">
        {shown.map(({ id, title, phase, start, groups = [], warnings }) => (
          <li key={id}>
            <span>
              <a href={href("organise", id)}>
                <strong>{title}</strong>
              </a>{" "}
              <small class="muted">{[...groups, start ? formatTime(start) : "Starts when you say"].join(" · ")}</small>{" "}
              {warnings.length > 0 && <span class="badge bad">needs a look</span>}
            </span>
            <span class={`badge ${tones[phase]}`}>{phase}</span>
          </li>
        ))}
      </ul>
      {button}
    </>
  );
}

export function ContestList() {
  const [showsArchive, setShowsArchive] = useState(false);
  return (
    <Panel title="Contests" beside={<a class="button primary" href={href("new-contest")}>New contest</a>}>
      <Entries path="contests" whenEmpty="There is no contest yet." />
      <details onToggle={(event) => setShowsArchive(event.currentTarget.open)}>
        <summary>Archived</summary>
        {showsArchive && <Entries path="contests?archived=true" whenEmpty="No contest is archived." />}
      </details>
    </Panel>
  );
}
