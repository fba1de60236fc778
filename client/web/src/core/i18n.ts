// Text in the reader's language. A message is English, in ICU's format, and is also the key of its
// translations in locales/. It must be a string literal, for `npm run messages` to find it. A
// component that calls these functions while it renders is rendered again in a new language.
import { signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import type { ComponentChildren } from "preact";

export { fromServer } from "./server_messages";

type Values = Record<string, string | number>;
type RichValues = Record<string, ComponentChildren | ((text: ComponentChildren) => ComponentChildren)>;

export interface Translator {
  // The catalogue's name, such as "sk".
  language: string;
  // The language with the browser's region, such as "en-GB", for numbers and dates.
  locale: string;
  t: (message: string, values?: Values) => string;
  rich: (message: string, values: RichValues) => ComponentChildren;
}

export function translatorOf(language: string, catalogue = new Map<string, string>()): Translator {
  const locale = navigator.languages.find((tag) => `${tag}-`.startsWith(`${language}-`) && /^\w+(-\w+)?$/.test(tag)) ?? language;
  const formats = new Map<string, IntlMessageFormat>();
  const format = (message: string, values: RichValues | undefined, ignoreTag: boolean): ComponentChildren => {
    const key = `${ignoreTag} ${message}`;
    try {
      const known = formats.get(key) ?? new IntlMessageFormat(catalogue.get(message) ?? message, locale, undefined, { ignoreTag });
      formats.set(key, known);
      return known.format<ComponentChildren>(values as Record<string, ComponentChildren>);
    } catch (error) {
      // A mistyped translation must not take the page with it.
      if (!catalogue.delete(message)) throw error;
      formats.delete(key);
      return format(message, values, ignoreTag);
    }
  };
  return {
    language,
    locale,
    t: (message, values) => [format(message, values, true)].flat().join(""),
    rich: (message, values) => format(message, values, false),
  };
}

// core/language.ts sets it.
export const translator = signal(translatorOf("en"));

export const language = () => translator.value.language;
export const locale = () => translator.value.locale;

// t("{count, plural, one {# attempt} other {# attempts}} left", { count })
export const t: Translator["t"] = (message, values) => translator.value.t(message, values);

// rich("See <link>the standings</link>.", { link: (text) => <a href="…">{text}</a> })
export const rich: Translator["rich"] = (message, values) => translator.value.rich(message, values);
