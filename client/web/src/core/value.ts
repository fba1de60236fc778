// A Value is state that lives outside any component. Those that use it are drawn again as it changes.
import { useEffect, useReducer } from "preact/hooks";

export class Value<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: T) {}

  get(): T {
    return this.current;
  }

  set(next: T): void {
    this.current = next;
    for (const listener of [...this.listeners]) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useValue<T>(value: Value<T>): T {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const shown = value.get();
  useEffect(() => {
    if (value.get() !== shown) redraw(undefined);
    return value.listen(() => redraw(undefined));
  }, [value]);
  return shown;
}
