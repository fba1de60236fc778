// Keeps reading the list of contests, on every page. A start or an end opens and closes statements,
// replays and results, so each such change has the pages read theirs again.
import { useEffect, useRef } from "preact/hooks";

import { readAllAgain, useResource } from "../../core/resource";
import type { Contest } from "../../core/types";
import { msUntilChange, pollMs } from "./data";
import { UnreadMessages } from "./unread";

const refreshMs = ({ contests }: { contests: Contest[] }) => Math.min(2 * pollMs, ...contests.map(msUntilChange));

function stateOf({ id, phase, start, end, sealed, standings, virtual, is_contestant, homework, tasks }: Contest) {
  return [id, phase, start, end, sealed, standings, virtual, is_contestant, homework?.would_have_ms === undefined, tasks.map((task) => task.id)];
}

export function ContestWatch() {
  const contests = useResource("contests", refreshMs).data?.contests;
  const state = contests && JSON.stringify(contests.map(stateOf));
  const known = useRef(state);
  useEffect(() => {
    if (known.current) readAllAgain();
    known.current = state;
  }, [state]);
  return <UnreadMessages contests={contests ?? []} />;
}
