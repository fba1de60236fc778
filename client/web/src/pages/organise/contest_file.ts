// Writes the contest file that the form describes. The server alone checks it.
import type { Manifest } from "../../core/types";
import type { FormText } from "../../ui/form";

type Keys = Record<string, string | number | boolean | string[] | undefined>;

// TOML reads these values as JSON writes them. An empty one is left to its default.
function lines(keys: Keys): string {
  return Object.entries(keys)
    .filter(([, value]) => value !== undefined && value !== "")
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");
}

const numberIn = (text: string) => (text === "" ? undefined : Number(text));
const listIn = (text: string) => (text === "" ? undefined : text.split(/[\s,;]+/).filter((item) => item !== ""));

function taskTable({ id, options }: Manifest, field: FormText): string {
  const own = (name: string) => field(`${id}.${name}`);
  const keys = lines({
    id,
    attempts: numberIn(own("attempts")),
    accepts: listIn(own("accepts")),
    honour_system: own("honour_system") ? true : undefined,
  });
  const chosen = options.map(({ name, is_flag }) => {
    const text = own(`options.${name}`);
    return lines({ [name]: is_flag ? text !== "" : numberIn(text) });
  });
  return `\n[[tasks]]\n${keys}${chosen.length > 0 ? `\n[tasks.options]\n${chosen.join("")}` : ""}`;
}

// With every language ticked, it sets no limit.
function languageLines(languages: string[], field: FormText): string {
  const allowed = languages.filter((id) => field(`languages:${id}`));
  const factors = allowed.map((id) => lines({ [`time_factors.${id}`]: numberIn(field(`time_factors:${id}`)) }));
  return lines({ languages: allowed.length < languages.length ? allowed : undefined }) + factors.join("");
}

export function contestFile(text: FormText, tasks: Manifest[], languages: string[]): string {
  const field = (name: string) => text(name).trim();
  const names = ["id", "title", "start", "time_zone", "duration", "freeze", "standings", "scoring", "statements"];
  const head = lines({
    ...Object.fromEntries(names.map((name) => [name, field(name)])),
    contestants: listIn(field("contestants")),
  });
  const chosen = tasks.filter(({ id }) => field(`${id}.chosen`));
  return head + languageLines(languages, field) + chosen.map((task) => taskTable(task, field)).join("");
}
