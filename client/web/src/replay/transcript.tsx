// The list of moves. Only the rows in view exist, so that thousands cost no more than a few.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { t } from "../core/i18n";
import { describeMove, type Mistake } from "./moves";
import type { Playhead } from "./playhead";
import type { Move } from "./types";

const rowPx = 30;
const rowsInView = 17;
const spareRows = 10;

export function Transcript({ moves, playhead, mistake }: { moves: Move[]; playhead: Playhead; mistake?: Mistake }) {
  const { step, goTo } = playhead;
  const box = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);

  // Scrolls the list alone, and no further than it takes to show the move with its neighbours.
  useLayoutEffect(() => {
    const list = box.current;
    if (!list) return;
    list.scrollTop = Math.min((step - 2) * rowPx, Math.max(list.scrollTop, (step + 3) * rowPx - list.clientHeight));
    setScrollTop(list.scrollTop);
  }, [step]);

  const first = Math.max(0, Math.floor(scrollTop / rowPx) - spareRows);
  const rows = moves.slice(first, first + rowsInView + 2 * spareRows).map((move, offset) => {
    const index = first + offset;
    const isMistake = index === mistake?.step;
    return (
      <div
        key={index}
        id={`move-${index}`}
        role="option"
        class={`move ${move.type} ${index > step ? "muted" : ""} ${isMistake ? "mistake" : ""}`}
        style={{ top: `${index * rowPx}px`, height: `${rowPx}px` }}
        aria-selected={index === step}
        aria-posinset={index + 1}
        aria-setsize={moves.length}
        onClick={() => goTo(index)}
      >
        <span class="move-number">{index + 1}</span> <code>{describeMove(move)}</code>{" "}
        {isMistake && <span class="move-note">✕ {mistake.label}</span>}
      </div>
    );
  });

  return (
    <div
      ref={box}
      class="replay-moves"
      style={{ "--full-height": `${rowsInView * rowPx}px` }}
      role="listbox"
      aria-label={t("Transcript")}
      aria-activedescendant={`move-${step}`}
      tabIndex={0}
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <div role="presentation" style={{ height: `${moves.length * rowPx}px` }}>
        {rows}
      </div>
    </div>
  );
}
