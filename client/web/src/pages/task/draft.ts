// What is being written for a task, as one tab has it. It is stored at each change. Two tabs never
// write over each other: the store holds each one's version, the latest first, until she picks one.
import { signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { DraftStore } from "./draft_store";

export class Draft {
  // Undefined until something is written.
  readonly text = signal<string | undefined>(undefined);
  readonly otherVersions = signal<string[]>([]);
  readonly isStored = signal(true);
  private stored?: string;

  constructor(
    private readonly store: DraftStore,
    private readonly name: string,
  ) {
    this.text.value = this.stored = store.read(name)[0];
    this.lookForOthers();
  }

  lookForOthers(): string[] {
    return (this.otherVersions.value = this.store.read(this.name).filter((text) => text !== this.stored && text.trim() !== ""));
  }

  // `dropped` is another version that is no longer wanted.
  write(text: string, dropped?: string): void {
    const others = this.lookForOthers().filter((other) => other !== text && other !== dropped);
    this.text.value = text;
    this.isStored.value = this.store.write(this.name, [text, ...others]);
    if (!this.isStored.value) return;
    this.stored = text;
    this.otherVersions.value = others;
  }
}

// Gives the task's draft in a language.
export function useDrafts(store: DraftStore, task: string): (language: string) => Draft {
  const drafts = useMemo(() => new Map<string, Draft>(), [store, task]);
  useEffect(() => {
    const look = () => drafts.forEach((draft) => draft.lookForOthers());
    // A page that the Back button revives has missed the storage events.
    const events = ["storage", "pageshow"];
    for (const event of events) addEventListener(event, look);
    return () => events.forEach((event) => removeEventListener(event, look));
  }, [drafts]);
  return (language) => {
    const draft = drafts.get(language) ?? new Draft(store, `source:${task}:${language}`);
    drafts.set(language, draft);
    return draft;
  };
}

// A choice that is remembered under each of `names`, and read from the first that has one.
export function useChoice(store: DraftStore, ...names: string[]): [string | undefined, (choice: string) => void] {
  const [choice, setChoice] = useState(() => names.flatMap(store.read)[0]);
  const choose = (next: string) => {
    for (const name of names) store.write(name, [next]);
    setChoice(next);
  };
  return [choice, choose];
}
