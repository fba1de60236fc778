// Many small choices as one stop of the Tab key: the arrow keys, Home and End move among them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function useRovingFocus(count: number, rowLength: (group: Element) => number = () => 1) {
  const [current, setCurrent] = useState(0);
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<Element>) => {
    const row = rowLength(event.currentTarget);
    const targets: Record<string, number> = {
      ArrowRight: current + 1,
      ArrowLeft: current - 1,
      ArrowDown: current + row,
      ArrowUp: current - row,
      Home: 0,
      End: count - 1,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll<HTMLElement>("[tabindex]")[(target + count) % count]?.focus();
  };
  const choice = (index: number) => ({
    tabindex: index === Math.min(current, count - 1) ? 0 : -1,
    onFocus: () => setCurrent(index),
  });
  return { onKeyDown, choice };
}
