// Hooks that read from the server and act on it.
import { signal } from "@preact/signals";
import { useCallback, useEffect, useState } from "preact/hooks";

import { ApiError, get, getAsGuest, retryMs, unreachable } from "./api";

export interface Resource<T> {
  data?: T;
  error?: Error;
  reload: () => void;
}

const generation = signal(0);

// Every resource that is plain JSON is read again, even one that was refused. One with a reader of
// its own may be costly, and is left alone.
export function readAllAgain(): void {
  generation.value++;
}

// Reads `path`, and again every `refreshMs`, which may depend on what was read; 0 means never. While
// the server cannot be reached it keeps what it has, and keeps trying. A null path reads nothing.
export function useResource<T>(
  path: string | null,
  refreshMs: number | ((data: T) => number) = 0,
  read: (path: string) => Promise<T> = get,
): Resource<T> {
  const [state, setState] = useState<{ path?: string; data?: T; error?: Error }>({});
  const [round, setRound] = useState(0);
  const wanted = read === get || read === getAsGuest ? generation.value : 0;

  useEffect(() => {
    if (path === null) return;
    let isWanted = true;
    let timer = 0;
    const load = async () => {
      let delayMs = retryMs;
      try {
        const data = await read(path);
        delayMs = typeof refreshMs === "number" ? refreshMs : refreshMs(data);
        // What a page has built on data that is read once outlives a reading that brings no news.
        const isSame = (known: typeof state) => wanted > 0 && delayMs === 0 && known.path === path && JSON.stringify(known.data) === JSON.stringify(data);
        if (isWanted) setState((known) => (isSame(known) ? known : { path, data }));
      } catch (error) {
        if (error instanceof ApiError && error.code !== unreachable) {
          if (isWanted) setState({ path, error });
          if (error.code !== "unavailable") delayMs = 0;
        }
      }
      if (isWanted && delayMs > 0) timer = setTimeout(load, delayMs);
    };
    void load();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, round, wanted, read]);

  const reload = useCallback(() => setRound((count) => count + 1), []);
  return state.path === path ? { data: state.data, error: state.error, reload } : { reload };
}

export interface Action {
  isBusy: boolean;
  error?: Error;
  run: (work: () => Promise<unknown>) => void;
}

// For a button or a form: it runs one piece of work at a time, and keeps its failure to show.
export function useAction(): Action {
  const [state, setState] = useState<{ isBusy: boolean; error?: Error }>({ isBusy: false });
  const run = (work: () => Promise<unknown>) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: Error) => setState({ isBusy: false, error }),
    );
  };
  return { ...state, run };
}
