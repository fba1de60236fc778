// The catalogues: one gettext file in locales/ for each language but English, named by its tag.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

import { po } from "gettext-parser";

export const localesFolder = fileURLToPath(new URL("locales", import.meta.url));

export const languageOf = (file) => basename(file, ".po");

export function catalogueFiles(folder = localesFolder) {
  return readdirSync(folder).filter((name) => name.endsWith(".po")).sort().map((name) => join(folder, name));
}

// Editors on Windows start a file with a byte order mark.
export function readCatalogue(file) {
  try {
    return po.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new Error(`${file}: ${error.message}`);
  }
}

export function entriesOf(catalogue) {
  return Object.values(catalogue.translations[""] ?? {}).filter(({ msgid }) => msgid);
}

// To gettext, a fuzzy translation is a guess that nobody has confirmed.
export function isTranslated({ msgstr, comments }) {
  return Boolean(msgstr[0]?.trim()) && !comments?.flag?.includes("fuzzy");
}
