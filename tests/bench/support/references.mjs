import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "../../end_to_end/support/programs.mjs";

export const folderOf = (task) => join(root, "client/solutions", task, "accepted");

// A reference solution with a comment of its own, so that it has to be compiled.
export function unseenReference(task, name) {
  const comment = /\.(py|pypy)$/.test(name) ? "#" : "//";
  return { name, text: `${readFileSync(join(folderOf(task), name), "utf8")}${comment} ${randomUUID()}\n` };
}
