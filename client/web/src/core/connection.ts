// The links to the server that are down at the moment, by name.
import { Value } from "./value";

export const lostLinks = new Value<ReadonlySet<string>>(new Set());

export function noteLink(name: string, isLost: boolean): void {
  const names = new Set(lostLinks.get());
  if (names.has(name) === isLost) return;
  if (isLost) names.add(name);
  else names.delete(name);
  lostLinks.set(names);
}
