// The catalogues: one gettext file in locales/ for each language but English, named by its tag.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

import { po } from "gettext-parser";

export const localesFolder = fileURLToPath(new URL("../locales", import.meta.url));

export const languageOf = (file) => basename(file, ".po");

export function catalogueFiles(folder = localesFolder) {
  return readdirSync(folder).filter((name) => name.endsWith(".po")).sort().map((name) => join(folder, name));
}

export function readCatalogue(file) {
  try {
    return po.parse(readUtf8(file), { validation: true });
  } catch (error) {
    throw new Error(`${file}: ${error.message}`, { cause: error });
  }
}

// Editors on Windows may start a file with a byte order mark, or save it in another encoding.
export function readUtf8(file) {
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new Error("the file is not UTF-8; save it as that");
  return new TextDecoder().decode(bytes);
}

// Gives the file an entry for each of `messages` and no other, and keeps what translators wrote.
// `fresh` has new translations, by message.
export function writeCatalogue(file, messages, fresh = new Map()) {
  const old = readCatalogue(file);
  const known = new Map(entriesOf(old).map((entry) => [entry.msgid, entry]));
  const entries = [...messages].map(([msgid, { files, notes }]) => {
    const { msgstr = [""], comments } = fresh.has(msgid) ? { msgstr: [fresh.get(msgid)] } : (known.get(msgid) ?? {});
    return [msgid, { msgid, msgstr, comments: { ...comments, reference: [...files].join(" "), extracted: notes.join("\n") } }];
  });
  const headers = { ...old.headers, Language: languageOf(file), "Content-Type": "text/plain; charset=utf-8" };
  const translations = { "": { "": old.translations[""]?.[""], ...Object.fromEntries(entries) } };
  writeFileSync(file, po.compile({ charset: "utf-8", headers, translations }, { foldLength: 0 }));
}

export function entriesOf(catalogue) {
  return Object.values(catalogue.translations[""] ?? {}).filter(({ msgid }) => msgid);
}

// To gettext, a fuzzy translation is a guess that nobody has confirmed.
export function isTranslated({ msgstr, comments }) {
  return Boolean(msgstr[0]?.trim()) && !comments?.flag?.includes("fuzzy");
}
