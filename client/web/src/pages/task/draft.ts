// The source that is being typed for a task. It lasts as long as the tab, or until logging out.
import { useEffect, useState } from "preact/hooks";

export interface Draft {
  text: string;
  language: string;
  hasOwnMain: boolean;
}

// Far above what the server takes, and within what a browser stores.
const maxKeptCharacters = 1_000_000;

export function useDraft(task: string): [Draft, (change: Partial<Draft>) => void] {
  const key = `parley:${location.pathname}:draft:${task}`;
  const [draft, setDraft] = useState<Draft>(
    () => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { text: "", language: "", hasOwnMain: false },
  );
  useEffect(() => {
    if (draft.text.length <= maxKeptCharacters) sessionStorage.setItem(key, JSON.stringify(draft));
  }, [key, draft]);
  return [draft, (change) => setDraft((current) => ({ ...current, ...change }))];
}
