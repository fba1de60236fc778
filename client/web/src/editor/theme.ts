// How code looks. The colours are the page's variables, so they follow light and dark.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlights = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: [tags.typeName, tags.className, tags.namespace], color: "var(--code-type)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], color: "var(--accent)" },
  { tag: [tags.string, tags.character], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape, tags.meta], color: "var(--partial)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const control = { border: "1px solid var(--strong-line)", borderRadius: "5px", background: "var(--surface)", color: "inherit", font: "inherit" };
const signInGutter = (sign: string, color: string) => ({ content: `"${sign}"`, position: "absolute", color, fontWeight: "bold" });

const look = EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit", background: "var(--surface)", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { overflow: "auto", font: "0.875rem/1.5 var(--mono)", fontVariantLigatures: "none" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { border: "none", background: "var(--page)", color: "var(--muted)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { background: "var(--code-line)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-soft)", outline: "1px solid var(--strong-line)" },
  ".cm-specialChar": { color: "var(--bad)" },
  ".cm-searchMatch": { background: "var(--partial-soft)" },
  ".cm-searchMatch-selected": { outline: "2px solid var(--partial)" },
  ".cm-panels, .cm-tooltip": { border: "1px solid var(--line)", background: "var(--sunken)", color: "var(--text)", fontSize: "0.85rem" },
  ".cm-button, .cm-button:active, .cm-textfield": control,
  ".cm-panel.cm-search [name=close]": { color: "inherit" },

  // CodeMirror draws these marks with data: pictures, which the server's policy refuses.
  ".cm-lintRange": { backgroundImage: "none", textDecoration: "underline wavy var(--mark)", textUnderlineOffset: "0.2em" },
  ".cm-lint-marker": { content: "normal", width: "0.7em", height: "0.7em", margin: "0.2em", background: "var(--mark)" },
  ".cm-lintRange-warning, .cm-lint-marker-warning": { "--mark": "var(--partial)" },
  ".cm-lintRange-error, .cm-lint-marker-error": { "--mark": "var(--bad)", borderRadius: "50%" },
  ".cm-tooltip-lint": { maxWidth: "32rem" },

  "&.cm-merge-b .cm-changedLine": { background: "var(--good-soft)" },
  ".cm-deletedChunk": { background: "var(--bad-soft)" },
  ".cm-changeGutter": { width: "1.2em", paddingLeft: "0.3em" },
  "&.cm-merge-b .cm-changedLineGutter, &.cm-merge-b .cm-deletedLineGutter": { background: "none" },
  ".cm-changedLineGutter::before": signInGutter("+", "var(--good)"),
  ".cm-deletedLineGutter::before": signInGutter("−", "var(--bad)"),
});

export const theme = [look, syntaxHighlighting(highlights)];
