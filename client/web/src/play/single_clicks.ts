// A double click is one act. Its second click would repeat a move, or hit what the first has brought up.
import { useLayoutEffect } from "preact/hooks";

function dropRepeat(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

export function useSingleClicks(): void {
  useLayoutEffect(() => {
    document.addEventListener("click", dropRepeat, true);
    return () => document.removeEventListener("click", dropRepeat, true);
  }, []);
}
