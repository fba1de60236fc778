// CodeMirror's own words, in the reader's language. It puts a value in place of "$".
import { t } from "../core/i18n";

/* eslint-disable parley/untranslated-text -- the keys are CodeMirror's */
export const phrases = () => ({
  Find: t("Text to find"),
  Replace: t("Replace with"),
  next: t("Next match"),
  previous: t("Previous match"),
  all: t("All matches"),
  "match case": t("Match case"),
  regexp: t("Regular expression"),
  "by word": t("Whole words"),
  replace: t("Replace this"),
  "replace all": t("Replace all"),
  close: t("Close the search"),
  "current match": t("Current match"),
  "on line": t("on line"),
  "replaced $ matches": t("Matches replaced: {count}", { count: "$" }),
  "replaced match on line $": t("Replaced on line {line}", { line: "$" }),
  "Control character": t("Control character"),
  "Selection deleted": t("Selection deleted"),
});
