// What makes an ICU message sound, and what makes one a translation of another.
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

function* elementsIn(elements) {
  for (const element of elements) {
    yield element;
    yield* elementsIn(element.children ?? Object.values(element.options ?? {}).flatMap(({ value }) => value));
  }
}

// Throws if the message is no ICU.
export function elementsOf(message, ignoreTag) {
  try {
    return [...elementsIn(parse(message, { ignoreTag }))].filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound);
  } catch (error) {
    const place = error.location ? ` at character ${error.location.start.offset + 1}` : "";
    throw new Error(`bad ICU${place}: ${error.message.toLowerCase().replaceAll("_", " ")}`, { cause: error });
  }
}

// In a message that has no tags, "<" is plain text.
export function hasTags(message) {
  try {
    return elementsOf(message, false).some(({ type }) => type === TYPE.tag);
  } catch {
    return false;
  }
}

function partsOf({ type, value, options }) {
  if (type === TYPE.tag) return [`<${value}>`];
  const choices = type === TYPE.select ? Object.keys(options) : [];
  return [`{${value}}`, ...choices.map((choice) => `the choice ${choice} of {${value}}`)];
}

function* pluralFaults({ value, options, pluralType }, language) {
  const { pluralCategories } = new Intl.PluralRules(language, { type: pluralType }).resolvedOptions();
  const lacking = pluralCategories.filter((category) => !(category in options));
  if (lacking.length > 0) yield `the plural of {${value}} lacks ${lacking.sort().join(", ")}`;
}

// What is wrong with `text` as the English `message` in that language. It may add a plural or drop
// one. With no language, any forms of a plural will do.
export function faultsOf(text, message, language) {
  try {
    const ignoreTag = !hasTags(message) && !hasTags(text);
    const elements = elementsOf(text, ignoreTag);
    const wanted = new Set(elementsOf(message, ignoreTag).flatMap(partsOf));
    const found = new Set(elements.flatMap(partsOf));
    return [
      ...[...wanted].filter((part) => !found.has(part)).map((part) => `it lacks ${part}`),
      ...[...found].filter((part) => !wanted.has(part)).map((part) => `the English does not have ${part}`),
      ...elements.filter(({ type }) => language && type === TYPE.plural).flatMap((plural) => [...pluralFaults(plural, language)]),
    ];
  } catch (error) {
    return [error.message];
  }
}
