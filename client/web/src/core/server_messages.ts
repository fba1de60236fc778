// The server speaks English, and its stored results do too. Here its words become the reader's.
import { formatTime } from "./format";
import { language, t } from "./i18n";
import { kindOf, recogniser, type Recognised } from "./recogniser";
import { grammar, pageWordings } from "./server_sentences";
import { hasCalls } from "./tasks";
import type { Manifest } from "./types";

const recognise = recogniser(grammar);

function inReadersWords({ message, values }: Recognised): string {
  const shown = Object.entries(values).map(([name, value]) => {
    if (typeof value === "object") return [name, inReadersWords(value)];
    return [name, kindOf(name) === "time" ? formatTime(String(value)) : value];
  });
  return t(pageWordings.get(message) ?? message, Object.fromEntries(shown));
}

// Give it the whole text. What server_sentences.ts does not list is shown as it is.
export function fromServer(message: string): string {
  const found = recognise(message.trimEnd(), language() === "en" ? "reworded" : "sentence");
  return found ? inReadersWords(found) : message;
}

// A package's title is its author's.
export function taskTitle(task: Manifest): string {
  return hasCalls(task) ? fromServer(task.title) : task.title;
}
