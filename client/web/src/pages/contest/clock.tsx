// A contest's clock, for the viewer's own window. It counts from the server's `now`, since the
// clock of a classroom's computer may be anything.
import { useMemo } from "preact/hooks";

import "./clock.css";
import { formatTime } from "../../core/format";
import { t } from "../../core/i18n";
import { useTicks } from "../../core/ticks";
import type { Contest } from "../../core/types";

const lastMinutesMs = 5 * 60_000;

// The server's time, given its latest reading. The component is drawn again as it passes.
function useServerTime(reading: Contest): number {
  const offsetMs = useMemo(() => Date.parse(reading.now) - performance.now(), [reading]);
  useTicks(250);
  return performance.now() + offsetMs;
}

// "2:05:09", or "3 d 2:05:09".
function formatSpan(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const days = Math.floor(seconds / 86_400);
  const time = new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^0/, "");
  return days > 0 ? t("{days} d {time}", { days, time }) : time;
}

function displayOf({ phase, start, end, duration_ms, homework, is_contestant }: Contest, now: number) {
  if (homework?.opens && homework.closes && phase !== "over" && (!start || (!is_contestant && !homework.begun))) {
    const [label, time] = now < Date.parse(homework.opens) ? [t("Opens in"), homework.opens] : [t("Closes in"), homework.closes];
    return { label, figure: formatSpan(Date.parse(time) - now), note: formatTime(time) };
  }
  if (!start || !end) return { label: t("Not started"), figure: formatSpan(duration_ms), note: t("The organiser starts it") };
  if (phase === "over") return { label: t("Contest"), figure: t("Over"), note: t("Ended {time}", { time: formatTime(end) }) };
  if (phase === "upcoming") return { label: t("Starts in"), figure: formatSpan(Date.parse(start) - now), note: formatTime(start) };
  const leftMs = Date.parse(end) - now;
  return { label: t("Time left"), figure: formatSpan(leftMs), note: t("Ends {time}", { time: formatTime(end) }), isEnding: leftMs < lastMinutesMs };
}

export function ContestClock({ contest }: { contest: Contest }) {
  const { label, figure, note, isEnding } = displayOf(contest, useServerTime(contest));
  return (
    <div class={`card muted clock ${isEnding ? "ending" : ""}`} role="timer">
      <span>{label}</span> <strong>{figure}</strong> <small>{note}</small>
    </div>
  );
}
