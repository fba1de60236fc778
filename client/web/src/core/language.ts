// Which language the pages are in: the one that was chosen at this browser, or else the browser's own.
import { signal } from "@preact/signals";

import { translator, translatorOf, type Translator } from "./i18n";
import { storedSignal } from "./stored";

// The names of the files in locales/, which the bundler fills in.
declare const translatedLanguages: string[];

export const languages = ["en", ...translatedLanguages];

export const chosenLanguage = storedSignal<string | null>("language", null);

export const isCatalogueMissing = signal(false);

// As its speakers write it.
export function nameOfLanguage(language: string): string {
  const name = new Intl.DisplayNames([language], { type: "language" }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}

function closestTo(tag: string): string | undefined {
  const baseOf = (language: string) => language.split("-")[0];
  return languages.find((language) => language === tag) ?? languages.find((language) => baseOf(language) === baseOf(tag));
}

function wantedLanguage(): string {
  return [chosenLanguage.value ?? "", ...navigator.languages].map(closestTo).find(Boolean) ?? "en";
}

export async function loadTranslator(language: string): Promise<Translator> {
  if (language === "en") return translatorOf(language);
  return translatorOf(language, new Map((await import(`../../locales/${language}.po`)).default));
}

async function showWantedLanguage(): Promise<void> {
  const language = wantedLanguage();
  const loaded = await loadTranslator(language).catch(() => undefined);
  if (language !== wantedLanguage()) return;
  isCatalogueMissing.value = !loaded;
  if (!loaded) return;
  translator.value = loaded;
  document.documentElement.lang = language;
}

// Ends when the first language is ready, or has failed to load and left English.
export function followLanguage(): Promise<void> {
  return new Promise((resolve) => chosenLanguage.subscribe(() => void showWantedLanguage().then(resolve)));
}
