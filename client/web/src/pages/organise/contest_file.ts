// Writes the contest file that the form describes. The server alone checks it. Each field is named
// as its key, and a key that has no field, or whose field is as it was, keeps its value.
import type { ContestKeys, Manifest } from "../../core/types";
import type { FormText } from "../../ui/form";

// Of the contest that the form was filled from; empty for a new one.
export type Keys = Partial<ContestKeys>;
export type TaskKeys = ContestKeys["tasks"][number];
export type TaskChoice = Pick<Manifest, "id" | "title" | "roles" | "options"> & { hasFreshCases: boolean };

// TOML reads these values as JSON writes them. An empty one is left to its default.
function lines(keys: object, prefix = ""): string {
  return Object.entries(keys)
    .filter(([, value]) => value !== undefined && value !== "")
    .map(([key, value]) => (value.constructor === Object ? lines(value, `${key}.`) : `${prefix}${key} = ${JSON.stringify(value).replaceAll("\x7f", "\\u007f")}\n`))
    .join("");
}

const numberIn = (text: string) => (text === "" ? undefined : Number(text));

function listIn(text: string, separator = /[\s,;]+/): string[] | undefined {
  const items = text.split(separator).filter((item) => item !== "");
  return items.length > 0 ? items : undefined;
}

const readers = {
  id: String,
  title: String,
  season: String,
  start: String,
  time_zone: String,
  duration: String,
  open_for: String,
  freeze: String,
  standings: String,
  scoring: String,
  penalty: numberIn,
  statements: String,
  // A group's name may have spaces.
  groups: (text: string) => listIn(text, /\s*[,;]\s*/),
  contestants: listIn,
};

export type PlainKey = keyof typeof readers;

// As its field shows it.
export function textOf(keys: Keys, key: PlainKey): string {
  const text = [keys[key] ?? []].flat().join(", ");
  return key === "start" ? text.slice(0, "2027-03-26 15:00".length).replace(" ", "T") : text;
}

function taskTable({ id, options }: TaskChoice, field: FormText, before?: TaskKeys): string {
  const own = (name: string) => field(`tasks.${id}.${name}`);
  const chosen = options.map(({ name, is_flag }) => [name, is_flag ? own(`options.${name}`) !== "" : numberIn(own(`options.${name}`))]);
  return `\n[[tasks]]\n${lines({
    ...before,
    id,
    attempts: numberIn(own("attempts")),
    accepts: listIn(own("accepts")),
    honour_system: own("honour_system") ? true : undefined,
    options: Object.fromEntries(chosen),
  })}`;
}

// With every language ticked it sets no limit, unless they are all that the contest listed.
function languageKeys(languages: string[], field: FormText, before?: string[]): object {
  const allowed = languages.filter((id) => field(`languages:${id}`));
  const isAsBefore = before?.length === allowed.length && before.every((id) => allowed.includes(id));
  const limit = allowed.length < languages.length ? allowed : undefined;
  return { languages: isAsBefore ? before : limit, time_factors: Object.fromEntries(allowed.map((id) => [id, numberIn(field(`time_factors:${id}`))])) };
}

export function contestFile(text: FormText, tasks: TaskChoice[], languages: string[], { tasks: tasksBefore, ...before }: Keys): string {
  const field = (name: string) => text(name).trim();
  const isAsBefore = (key: PlainKey) => field(key) === textOf(before, key) && (key !== "start" || field("time_zone") === before.time_zone);
  const changed = (Object.keys(readers) as PlainKey[]).filter((key) => !isAsBefore(key)).map((key) => [key, readers[key](field(key))]);
  const head = lines({ ...before, ...Object.fromEntries(changed), ...languageKeys(languages, field, before.languages) });
  const chosen = tasks.filter(({ id }) => field(`tasks.${id}.chosen`));
  return head + chosen.map((task) => taskTable(task, field, tasksBefore?.find(({ id }) => id === task.id))).join("");
}
