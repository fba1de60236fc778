// A game ends when its page is left, so every way of leaving or ending it asks first.
import { useLayoutEffect } from "preact/hooks";

import { t } from "../core/i18n";

let isGuarded = false;

// It asks only while a game is open, and no more after a yes.
export function mayLeave(): boolean {
  isGuarded &&= !confirm(t("Leaving this page ends your game. Leave it?"));
  return !isGuarded;
}

export function useLeavingGuard(): void {
  useLayoutEffect(() => {
    const here = location.href;
    const listening = new AbortController();
    const { signal } = listening;
    const onClick = (event: MouseEvent) => {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      const opensTab = link?.target || event.ctrlKey || event.metaKey || event.shiftKey;
      if (link && !opensTab && link.href !== here && !mayLeave()) event.preventDefault();
    };
    // Back cannot be cancelled. It is undone before the router hears of it, by "hashchange".
    const onPopState = () => {
      if (location.href !== here && !mayLeave()) history.pushState(null, "", here);
    };
    addEventListener("click", onClick, { signal });
    addEventListener("popstate", onPopState, { signal });
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    isGuarded = true;
    return () => {
      listening.abort();
      isGuarded = false;
    };
  }, []);
}
