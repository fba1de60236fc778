// Finds which of some ICU messages an English text was made from, and with what values. Either all
// of the text fits, or nothing is found. The work is bounded, whatever the text.
import { IntlMessageFormat } from "intl-messageformat";

// By kind. An argument whose name ends in a kind's, as {foundToken} does, holds a message of that kind.
export type Grammar = Record<string, string[]>;

export interface Recognised {
  message: string;
  values: Record<string, string | number | Recognised>;
}

interface Slot {
  name: string;
  kind: string;
}

// One way to spell a message, which has more if it has plurals.
export interface Spelling {
  message: string;
  parts: (string | Slot)[];
}

type Element = ReturnType<IntlMessageFormat["getAst"]>[number];

const maxCharacters = 4000;
const maxTries = 3000;

const anything = /^[^]+$/;
const word = /^\S+$/;

// What the other kinds of argument may hold. A number must come out of formatting as it went in.
const shapes: Record<string, RegExp | undefined> = {
  number: /^(0|[1-9]\d{0,11})(\.\d{0,2}[1-9])?$/,
  time: /^\d{4}-\d\d-\d\dT[\d:.]{12}Z$/,
  span: /^\d+ (h|min|s)( \d+ (min|s))?$/,
  place: /^[^()]+:\d+$/,
  list: /^[^;]+$/,
  code: anything,
  file: anything,
  language: anything,
  name: anything,
  text: anything,
};

export const kindOf = (name: string) => name.replace(/^.*(?=[A-Z])/, "").toLowerCase();

function spell(elements: Element[], count = ""): Spelling["parts"][] {
  const choicesOf = (element: Element): Spelling["parts"][] => {
    if ("options" in element) return Object.values(element.options).flatMap((option) => spell(option.value, element.value));
    if (!("value" in element)) return [[{ name: count, kind: "number" }]];
    const isLiteral = element.type === 0;
    return [[isLiteral ? element.value : { name: element.value, kind: "style" in element ? "number" : kindOf(element.value) }]];
  };
  const append = (parts: Spelling["parts"], part: string | Slot) => {
    const last = parts[parts.length - 1];
    return typeof last === "string" && typeof part === "string" ? [...parts.slice(0, -1), last + part] : [...parts, part];
  };
  return elements.reduce<Spelling["parts"][]>(
    (starts, element) => starts.flatMap((start) => choicesOf(element).map((choice) => choice.reduce(append, start))),
    [[]],
  );
}

// Those with most fixed text come first, so that an argument does not swallow another's words.
export function spellingsOf(messages: string[]): Spelling[] {
  const fixed = ({ parts }: Spelling) => parts.filter((part) => typeof part === "string").join("").length;
  return messages
    .flatMap((message) => spell(new IntlMessageFormat(message, "en", undefined, { ignoreTag: true }).getAst()).map((parts) => ({ message, parts })))
    .sort((a, b) => fixed(b) - fixed(a));
}

export function recogniser(grammar: Grammar): (text: string, kind: string) => Recognised | undefined {
  const spellings = new Map<string, Spelling[]>();
  let tries = 0;

  function asKind(text: string, kind: string): Recognised | undefined {
    if (!spellings.has(kind)) spellings.set(kind, spellingsOf(grammar[kind] ?? []));
    for (const { message, parts } of spellings.get(kind) ?? []) {
      const last = parts[parts.length - 1];
      const values = (typeof last !== "string" || text.endsWith(last)) && asParts(text, parts, 0);
      if (values) return { message, values };
    }
  }

  function asValue(text: string, { kind }: Slot) {
    if (kind in grammar) return asKind(text, kind);
    if ((shapes[kind] ?? word).test(text)) return kind === "number" ? Number(text) : text;
  }

  function asParts(text: string, parts: Spelling["parts"], index: number): Recognised["values"] | undefined {
    const [part, next] = [parts[index], parts[index + 1]];
    if (part === undefined) return text === "" ? {} : undefined;
    if (typeof part === "string") return text.startsWith(part) ? asParts(text.slice(part.length), parts, index + 1) : undefined;
    const endAfter = (from: number) => (typeof next === "string" ? text.indexOf(next, from + 1) : from < text.length ? text.length : -1);
    for (let end = endAfter(0); end > 0 && ++tries <= maxTries; end = endAfter(end)) {
      const rest = asParts(text.slice(end), parts, index + 1);
      const value = rest && asValue(text.slice(0, end), part);
      if (value !== undefined && (rest?.[part.name] ?? value) === value) return { ...rest, [part.name]: value };
    }
  }

  return (text, kind) => {
    tries = 0;
    const found = text.length <= maxCharacters ? asKind(text, kind) : undefined;
    return tries <= maxTries ? found : undefined;
  };
}
