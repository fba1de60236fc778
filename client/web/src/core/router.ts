// The address after the "#", as decoded segments.
import { Value } from "./value";

function readPath(): string[] {
  const segments = location.hash.split("/").slice(1).filter((segment) => segment !== "");
  try {
    return segments.map(decodeURIComponent);
  } catch {
    return segments;
  }
}

export const path = new Value(readPath());
addEventListener("hashchange", () => path.set(readPath()));

export function href(...segments: string[]): string {
  return `#/${segments.map(encodeURIComponent).join("/")}`;
}

export function navigate(...segments: string[]): void {
  location.hash = href(...segments);
}
