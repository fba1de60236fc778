// What a homework's page says before the viewer's own clock runs, and the button that starts it.
import { api, get, post } from "../../core/api";
import { formatTime } from "../../core/format";
import { t } from "../../core/i18n";
import { useAction } from "../../core/resource";
import type { Contest } from "../../core/types";
import { ErrorNotice, Panel } from "../../ui/page";

// "1 h 30 min". It never promises more than there is.
function formatLength(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  const [days, hours, rest] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24, minutes % 60];
  const parts = [days > 0 && t("{days} d", { days }), hours > 0 && t("{hours} h", { hours }), rest > 0 && t("{minutes} min", { minutes: rest })];
  return parts.filter(Boolean).join(" ") || t("less than a minute");
}

function promiseOf({ duration_ms }: Contest, ms: number): string {
  return ms < duration_ms
    ? t("You will have only {length} of the {whole}, as the homework closes then.", { length: formatLength(ms), whole: formatLength(duration_ms) })
    : t("You will have {length}.", { length: formatLength(ms) });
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
    const question = ms !== undefined && [t("Begin now?"), promiseOf(fresh, ms), t("The clock cannot be paused.")].join(" ");
    if (question && confirm(question)) await post(api`contests/${contest.id}/begin`);
    reload();
  };
  return (
    <Panel title={t("Homework")}>
      <p>
        {opens && closes ? t("It is open from {opens} until {closes}.", { opens: formatTime(opens), closes: formatTime(closes) }) : t("It is not open yet.")}{" "}
        {t("You start your own clock, once, and the tasks appear when you do.")} {promiseOf(contest, would_have_ms ?? contest.duration_ms)}
      </p>
      <div class="row" aria-busy={action.isBusy}>
        <button class="primary" disabled={would_have_ms === undefined} onClick={() => action.run(begin)}>
          {t("Begin")}
        </button>
      </div>
      <ErrorNotice error={action.error} />
    </Panel>
  );
}
