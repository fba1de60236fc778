// `npm run messages`: keeps the catalogues in step with the sources. It works on src/ and locales/ of
// the folder that PARLEY_WEB names, or else of the client.
import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { catalogueFiles, entriesOf, isTranslated, languageOf, readCatalogue, readUtf8, writeCatalogue } from "./catalogues.mjs";
import { extract } from "./extract.mjs";
import { faultsOf } from "./icu.mjs";

const usage = `usage: npm run -s messages -- COMMAND
  update [LANGUAGE]    add new messages to every catalogue and drop unused ones; LANGUAGE starts a catalogue
  check                fail on a missing, unused or unsound translation
  missing LANGUAGE     list what has no translation, as lines of: key, tab, English
  fill LANGUAGE FILE   take translations from lines of: key, tab, translation`;

const web = process.env.PARLEY_WEB ?? fileURLToPath(new URL("..", import.meta.url));
const locales = join(web, "locales");
const { messages, faults: sourceFaults } = extract(join(web, "src"));

const keyOf = (message) => createHash("sha256").update(message).digest("hex").slice(0, 7);

// Browsers name their languages so, and Intl must know the plurals.
function checkTag(language) {
  if (!/^[a-z]{2,3}(-[A-Z]\w+)*$/.test(language) || language.includes("_") || Intl.PluralRules.supportedLocalesOf(language).length === 0) {
    throw new Error(`"${language}" is not the tag of a language, such as de or pt-BR`);
  }
}

function fileOf(language) {
  const file = join(locales, `${language}.po`);
  if (!existsSync(file)) throw new Error(`there is no ${file}; start it with: npm run messages -- update ${language}`);
  return file;
}

function missingFrom(file) {
  const translated = new Set(entriesOf(readCatalogue(file)).filter(isTranslated).map(({ msgid }) => msgid));
  return [...messages.keys()].filter((message) => !translated.has(message));
}

function faultsOfCatalogue(file) {
  const language = languageOf(file);
  checkTag(language);
  const faultsOfEntry = (entry) => {
    if (!messages.has(entry.msgid)) return ["no page uses it; run: npm run messages -- update"];
    return isTranslated(entry) ? faultsOf(entry.msgstr[0], entry.msgid, language) : [];
  };
  return [
    ...missingFrom(file).map((message) => [message, "it has no translation"]),
    ...entriesOf(readCatalogue(file)).flatMap((entry) => faultsOfEntry(entry).map((fault) => [entry.msgid, fault])),
  ].map(([message, fault]) => `${language}.po: ${JSON.stringify(message)}: ${fault}`);
}

// Each gives the faults that it found.
const commands = {
  update(language) {
    if (language) {
      checkTag(language);
      writeFileSync(join(locales, `${language}.po`), "", { flag: "a" });
    }
    for (const file of catalogueFiles(locales)) {
      writeCatalogue(file, messages);
      console.log(`${languageOf(file)}.po: ${missingFrom(file).length} of ${messages.size} messages have no translation`);
    }
    return sourceFaults;
  },

  check: () => [...sourceFaults, ...catalogueFiles(locales).flatMap(faultsOfCatalogue)],

  missing(language) {
    let lastFile;
    for (const message of missingFrom(fileOf(language))) {
      const { files: [file], notes } = messages.get(message);
      for (const comment of file === lastFile ? notes : [file, ...notes]) console.log(`# ${comment}`);
      console.log(`${keyOf(message)}\t${message.replaceAll("\n", "\\n")}`);
      lastFile = file;
    }
    return [];
  },

  // The sound lines are taken even if others are not.
  fill(language, table) {
    const byKey = new Map([...messages.keys()].map((message) => [keyOf(message), message]));
    const fresh = new Map();
    const faults = readUtf8(table).split(/\r\n?|\n/).flatMap((line, index) => {
      if (/^\s*(#|$)/.test(line)) return [];
      const [, key, typed] = /^\s*(\S+)\s*(.*?)\s*$/s.exec(line);
      const [message, text] = [byKey.get(key), typed.replaceAll("\\n", "\n")];
      const found = message ? faultsOf(text, message, language) : [`no message has the key ${key}`];
      if (found.length === 0 && text) fresh.set(message, text);
      return found.map((fault) => `${table}:${index + 1}: ${fault}`);
    });
    writeCatalogue(fileOf(language), messages, fresh);
    console.log(`${language}.po: ${fresh.size} taken, ${missingFrom(fileOf(language)).length} left`);
    return faults;
  },
};

function run([name, ...words]) {
  if (!Object.hasOwn(commands, name) || (name !== "update" && words.length !== commands[name].length)) return [usage];
  try {
    return commands[name](...words);
  } catch (error) {
    return [error.message];
  }
}

const faults = run(process.argv.slice(2));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
