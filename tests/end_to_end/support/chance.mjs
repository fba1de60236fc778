// Choices that a seed fixes.
import { createHash } from "node:crypto";

export function chanceFrom(seed) {
  let draws = 0;
  const below = (bound) => createHash("sha256").update(`${seed}/${draws++}`).digest().readUInt32BE() % bound;
  return { below, pick: (items) => items[below(items.length)] };
}
