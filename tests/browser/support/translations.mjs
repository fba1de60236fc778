// Tests look texts up in the catalogues, so that correcting a translation breaks none.
import assert from "node:assert/strict";
import { join } from "node:path";

import { localesFolder, readCatalogue } from "../../../client/web/messages/catalogues.mjs";

export function said(language, message) {
  const [text] = readCatalogue(join(localesFolder, `${language}.po`)).translations[""][message].msgstr;
  assert(text && text !== message, `${language}.po does not translate "${message}"`);
  return text;
}

export async function reloadPreferring(page, languages) {
  await page.addInitScript((value) => Object.defineProperty(navigator, "languages", { value, configurable: true }), languages);
  await page.reload();
}
