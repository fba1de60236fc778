// Reads typed calls, such as "forward 4" or "forward(4);", by the task's manifest. A typing
// mistake is caught here, because the judge would end the game for it.
import { t } from "../core/i18n";
import type { TaskFunction } from "../core/types";

interface Command {
  callee: TaskFunction;
  args: number[];
}

export function usage({ name, parameters }: TaskFunction): string {
  return [name, ...parameters.map((parameter) => parameter.name)].join(" ");
}

const folded = (name: string) => name.toLowerCase().replace(/[\s_]/g, "");

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, j) => j);
  for (const [i, letter] of [...from].entries()) {
    const next = [i + 1];
    for (const [j, other] of [...to].entries()) {
      const [replace = 0, remove = 0] = row.slice(j, j + 2);
      next.push(Math.min(replace + Number(letter !== other), remove + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[to.length] ?? 0;
}

function findCallee(name: string, callees: TaskFunction[]): TaskFunction {
  const within = (edits: number) => callees.find((callee) => editDistance(folded(name), folded(callee.name)) <= edits);
  const exact = within(0);
  if (exact) return exact;
  const near = within(1) ?? within(2);
  if (near) throw new Error(t("there is no command “{name}”. Did you mean {near}?", { name, near: near.name }));
  throw new Error(t("there is no command “{name}”. Use {commands}.", { name, commands: callees.map((callee) => callee.name).join(", ") }));
}

function readCommand(text: string, callees: TaskFunction[]): Command {
  const [, name = "", rest = ""] = /^([\p{L}_\s]*)(.*)$/u.exec(text) ?? [];
  const callee = findCallee(name.trim() || text, callees);
  const words = rest.replaceAll("−", "-").split(/[\s(),]+/).filter((word) => word !== "");
  if (words.length !== callee.parameters.length) {
    const values = { name: callee.name, count: callee.parameters.length, usage: usage(callee) };
    throw new Error(t("{name} takes {count, plural, one {# number} other {# numbers}}: {usage}", values));
  }
  const args = callee.parameters.map(({ name, min, max }, i) => {
    const word = words[i] ?? "";
    if (!/^[+-]?\d+$/.test(word)) throw new Error(t("{name} must be a whole number, not “{word}”", { name, word }));
    const value = Number(word);
    if (value < min || value > max) throw new Error(t("{name} must be from {min} to {max}, not {word}", { name, min, max, word }));
    return value;
  });
  return { callee, args };
}

// All of the commands, or an error for the first that is wrong.
export function readCommands(text: string, callees: TaskFunction[]): Command[] {
  return text.split("\n").flatMap((line, index) => {
    const statements = line.split(";").map((statement) => statement.trim());
    try {
      return statements.filter((statement) => statement !== "").map((statement) => readCommand(statement, callees));
    } catch (error) {
      throw new Error(t("Nothing was sent. Line {line}: {problem}", { line: index + 1, problem: (error as Error).message }), { cause: error });
    }
  });
}
