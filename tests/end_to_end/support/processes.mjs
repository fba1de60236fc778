// What /proc tells of a process that a test has started. Any of them may end while it is read.
import { readdirSync, readFileSync } from "node:fs";

function unlessGone(read, otherwise) {
  try {
    return read();
  } catch (failure) {
    if (["ENOENT", "ESRCH"].includes(failure.code)) return otherwise;
    throw failure;
  }
}

const textOf = (pid, name) => unlessGone(() => readFileSync(`/proc/${pid}/${name}`, "utf8"), "");

export const entriesOf = (pid, folder) => unlessGone(() => readdirSync(`/proc/${pid}/${folder}`), []);

export const statusOf = (pid, field) => new RegExp(`^${field}:\\s*(\\S+)`, "m").exec(textOf(pid, "status"))?.[1];

export const isRunning = (pid) => !["Z", "X", undefined].includes(statusOf(pid, "State"));

export function descendantsOf(pid) {
  const children = entriesOf(pid, "task").flatMap((thread) => textOf(pid, `task/${thread}/children`).match(/\d+/g) ?? []);
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}
