// The buttons, the slider and the keys that move through a replay.
import { useLayoutEffect } from "preact/hooks";

import { t } from "../core/i18n";
import type { Mistake } from "./moves";
import type { Playhead } from "./playhead";

const icons = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2 12 3.5 7.5 8l4.5 4.5-1.5 1.5-6-6z",
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  next: "M5.5 2 4 3.5 8.5 8 4 12.5 5.5 14l6-6z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function IconButton(props: { icon: keyof typeof icons; label: string; class?: string; onClick: () => void }) {
  return (
    <button class={`icon ${props.class ?? ""}`} aria-label={props.label} title={props.label} onClick={props.onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icons[props.icon]} />
      </svg>
    </button>
  );
}

// The keys work anywhere on the page, unless what has the focus has a use for them.
function useKeys({ last, goTo, moveBy, togglePlay }: Playhead, mistake?: Mistake) {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const isOn = (selector: string) => event.target instanceof Element && event.target.matches(selector);
      const actions: Record<string, (() => void) | false | undefined> = {
        ArrowLeft: () => moveBy(-1),
        ArrowRight: () => moveBy(1),
        ArrowUp: isOn("[role=listbox]") && (() => moveBy(-1)),
        ArrowDown: isOn("[role=listbox]") && (() => moveBy(1)),
        Home: () => goTo(0),
        End: () => goTo(last),
        " ": !isOn("button, summary, [type=checkbox]") && togglePlay,
        m: mistake && (() => goTo(mistake.step)),
      };
      const action = actions[event.key === "M" ? "m" : event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

export function Controls({ playhead, mistake }: { playhead: Playhead; mistake?: Mistake }) {
  const { step, last, isPlaying, goTo, moveBy, togglePlay } = playhead;
  useKeys(playhead, mistake);
  return (
    <div class="replay-controls">
      <div class="scrubber">
        {mistake && (
          <span class="scrubber-mark" style={{ "--place": mistake.step / Math.max(last, 1) }} aria-hidden="true">
            ▼
          </span>
        )}
        <input
          type="range"
          aria-label={t("Move")}
          min={1}
          max={last + 1}
          value={step + 1}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber - 1)}
        />
      </div>
      <div class="row">
        <IconButton icon="start" label={t("To the start")} onClick={() => goTo(0)} />
        <IconButton icon="back" label={t("Previous move")} onClick={() => moveBy(-1)} />
        <IconButton
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? t("Pause") : t("Play")}
          class="primary"
          onClick={togglePlay}
        />
        <IconButton icon="next" label={t("Next move")} onClick={() => moveBy(1)} />
        <IconButton icon="end" label={t("To the end")} onClick={() => goTo(last)} />
        {mistake && (
          <button class="to-mistake" onClick={() => goTo(mistake.step)}>
            {mistake.action}
          </button>
        )}
      </div>
    </div>
  );
}
