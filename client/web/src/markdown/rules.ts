// What statements add to Markdown: formulas between dollar signs, and footnotes.
import type { TokenizerExtension } from "marked";

import { standInMark } from "./formulas";

// The pattern's first group is the token's text. A second one is Markdown within the token.
function rule(name: "formula" | "footnote", level: "block" | "inline", pattern: RegExp): TokenizerExtension {
  return {
    name,
    level,
    start: (source) => (name === "formula" && level === "inline" ? source.indexOf("$") : undefined),
    tokenizer(source) {
      const [raw, text, inner] = pattern.exec(source) ?? [];
      return raw ? { type: name, raw, text, tokens: inner === undefined ? undefined : this.lexer.inline(inner) } : undefined;
    },
  };
}

export const rules = [
  // The stand-ins that formulas.ts leaves.
  rule("formula", "block", new RegExp(String.raw`^\$\$${standInMark}\d+\$\$ *(?:\n+|$)`)),
  rule("formula", "inline", new RegExp(String.raw`^(?:\$\$${standInMark}\d+\$\$|\$${standInMark}\d+\$)`)),
  // [^1] in a line, and a paragraph that starts with [^1]:, which stays where it is.
  rule("footnote", "inline", /^\[\^([^\s\]]{1,50})\]/),
  rule("footnote", "block", /^\[\^([^\s\]]{1,50})\]:(.*(?:\n(?!\[\^).+)*)/),
];
