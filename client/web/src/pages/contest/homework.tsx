// What a homework's page says before the viewer's own clock runs, and the button that starts it.
import { api, get, post } from "../../core/api";
import { formatTime } from "../../core/format";
import { useAction } from "../../core/resource";
import type { Contest } from "../../core/types";
import { ErrorNotice, Panel } from "../../ui/page";

// "1 h 30 min". It never promises more than there is.
function formatLength(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  const parts = [[Math.floor(minutes / 1440), "d"], [Math.floor(minutes / 60) % 24, "h"], [minutes % 60, "min"]] as const;
  return parts.flatMap(([count, unit]) => (count > 0 ? [`${count} ${unit}`] : [])).join(" ") || "less than a minute";
}

function promiseOf({ duration_ms }: Contest, ms: number): string {
  return ms < duration_ms
    ? `You will have only ${formatLength(ms)} of the ${formatLength(duration_ms)}, as the homework closes then.`
    : `You will have ${formatLength(ms)}.`;
}

// Whether the viewer has homework that is open, or will be, and no clock in it yet.
export const isToBegin = ({ homework, phase, start, is_contestant }: Contest) => !!homework && is_contestant && phase === "upcoming" && !start;

export function BeginHomework({ contest, reload }: { contest: Contest; reload: () => void }) {
  const action = useAction();
  if (!contest.homework || !isToBegin(contest)) return null;
  const { opens, closes, would_have_ms } = contest.homework;
  const begin = async () => {
    // The page may be old, as after a laptop's sleep.
    const fresh = await get<Contest>(api`contests/${contest.id}`);
    const ms = fresh.homework?.would_have_ms;
    if (ms !== undefined && confirm(`Begin now? ${promiseOf(fresh, ms)} The clock cannot be paused.`)) await post(api`contests/${contest.id}/begin`);
    reload();
  };
  return (
    <Panel title="Homework">
      <p>
        {opens && closes ? `It is open from ${formatTime(opens)} until ${formatTime(closes)}.` : "It is not open yet."} You start your own
        clock, once, and the tasks appear when you do. {promiseOf(contest, would_have_ms ?? contest.duration_ms)}
      </p>
      <div class="row" aria-busy={action.isBusy}>
        <button class="primary" disabled={would_have_ms === undefined} onClick={() => action.run(begin)}>
          Begin
        </button>
      </div>
      <ErrorNotice error={action.error} />
    </Panel>
  );
}
