// What stands beside every game until it is over: the time left, and the way to give up.
import { t } from "../core/i18n";
import { useTicks } from "../core/ticks";
import { useLeavingGuard } from "./leaving";
import type { Deadlines, ResumableSocket } from "./resumable_socket";

const warningMs = 2 * 60_000;

// "9:05".
function formatMinutes(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function wordsFor(awaited: "classmate" | "move" | "end", time: string): [clock: string, warning: string] {
  if (awaited === "classmate") return [t("Time for a classmate to join: {time}", { time }), t("This code will soon stop working.")];
  if (awaited === "move") return [t("Time for the next move: {time}", { time }), t("Without a move, the game will soon be lost.")];
  return [t("Time for the whole game: {time}", { time }), t("The game will be lost unless it is finished soon.")];
}

function TimeLeft({ deadlines: { sessionEndsAt, moveEndsAt = Infinity }, isInviting }: { deadlines: Deadlines; isInviting?: boolean }) {
  useTicks(500);
  const inPlay = moveEndsAt < sessionEndsAt ? "move" : "end";
  const leftMs = Math.min(moveEndsAt, sessionEndsAt) - performance.now();
  const [clock, warning] = wordsFor(isInviting ? "classmate" : inPlay, formatMinutes(leftMs));
  return (
    <div class={leftMs < warningMs ? "notice bad play-time running-out" : "muted play-time"}>
      <strong role="alert">{leftMs < warningMs && warning}</strong>{" "}
      <span role="timer">{clock}</span>
    </div>
  );
}

export function OpenGame({ socket, isInviting }: { socket: ResumableSocket; isInviting?: boolean }) {
  useLeavingGuard();
  const deadlines = socket.deadlines.value;
  const giveUp = () => {
    if (confirm(t("Give up this game?"))) socket.resign();
  };
  return (
    <div class="spread">
      <button type="button" onClick={giveUp}>
        {t("Give up")}
      </button>
      {deadlines && <TimeLeft deadlines={deadlines} isInviting={isInviting} />}
    </div>
  );
}
